/** @import { DrawList } from './draw-list.js' */
/** A source whose records are the fade words of a list's fading instances, which lead that list. */
export class ListFades extends StoreSource<string> {
    /**
     * @param {DrawList} list
     * @param {number} levelCount
     */
    constructor(list: DrawList, levelCount: number);
    /** The instances that are fading at each level. */
    levels: Level[];
}
import { StoreSource } from '../core/source.js';
import { Level } from './level.js';
import type { DrawList } from './draw-list.js';
