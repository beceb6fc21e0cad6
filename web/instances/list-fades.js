import { core } from '../core/core.js';
import { INDEX_LAYOUT } from '../core/layout.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { Store } from '../core/store.js';
import { DRAW_LIST } from '../generated/boundary.js';
import { addressOf } from './draw-list.js';
import { Level } from './level.js';

/** @import { DrawList } from './draw-list.js' */

/** A source whose records are the fade words of a list's fading instances, which lead that list. */
export class ListFades extends StoreSource {
  /**
   * @param {DrawList} list
   * @param {number} levelCount
   */
  constructor(list, levelCount) {
    const address = addressOf(list);
    const { lifetime } = internalsOf(list).store;
    super('DrawList', INDEX_LAYOUT, () => new Store(address + DRAW_LIST.fades, lifetime));
    /** The instances that are fading at each level. */
    this.levels = Array.from(
      { length: levelCount },
      (_, level) => new Level(list, () => core.ib_draw_list_level(address, levelCount + level)),
    );
  }
}
