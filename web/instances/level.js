import { checkInteger } from '../core/check.js';
import { heap } from '../core/core.js';
import { lifetimes } from '../core/lifetime.js';
import { readColumn } from '../core/read-column.js';
import { internalsOf } from '../core/source.js';
import { lend, ViewCache } from '../core/store.js';
import { LEVEL_RANGE } from '../generated/boundary.js';

/** @import { Column } from '../core/read-column.js' */
/** @import { DrawList } from './draw-list.js' */

/**
 * The list that each level is a part of.
 * @type {WeakMap<object, DrawList>}
 */
export const listsOfLevels = new WeakMap();

/** One level of detail of a DrawList, or one kind in it: a source that is a range of the list's records. */
export class Level {
  #list;
  #store;
  #layout;
  /** Gives the address of its `level_range`. */
  #range;
  #packed = new ViewCache();

  /**
   * @param {DrawList} list
   * @param {() => number} range
   */
  constructor(list, range) {
    this.#list = list;
    ({ store: this.#store, layout: this.#layout } = internalsOf(list));
    this.#range = range;
    listsOfLevels.set(this, list);
    lifetimes.set(this, this.#store.lifetime);
  }

  /** The place of its first record in the list. */
  get first() {
    this.#store.checked('level.first');
    return heap.u32[(this.#range() + LEVEL_RANGE.first) / 4];
  }

  get count() {
    this.#store.checked('level.count');
    return heap.u32[(this.#range() + LEVEL_RANGE.count) / 4];
  }

  get version() {
    return this.#store.checked('level.version').version;
  }

  pack() {
    const { start, stride } = this.#store.checked('level.pack');
    return this.#packed.get(this, start + this.first * stride, this.count * stride);
  }

  /** A view of each of its instances' index in the buffer. */
  indices() {
    this.#store.checked('level.indices');
    return lend(this.#list.indices().subarray(this.first, this.first + this.count), this);
  }

  /**
   * A packed copy of one field of consecutive records.
   * @param {string} name as in `drawInfo()`, or `matrix`
   * @param {number} [count] by default, all from `first` on
   * @param {Column} [out] filled from its start and returned, to save making an array
   */
  getColumn(name, first = 0, count = undefined, out = undefined) {
    const method = 'level.getColumn';
    const [store, layout] = [this.#store.checked(method), this.#layout];
    const source = { store, layout, start: this.first, total: this.count, names: layout.columns };
    return readColumn(method, source, name, first, count, out);
  }

  drawInfo() {
    this.#store.checked('level.drawInfo');
    return this.#layout.drawInfo(this.count);
  }

  /** @param {number} version */
  changesSince(version) {
    const method = 'level.changesSince';
    const store = this.#store.checked(method);
    checkInteger(method, 'version', version, 0, store.version);
    // Once the range has moved, even unchanged records are in new places.
    const moved = heap.f64[(this.#range() + LEVEL_RANGE.version) / 8] > version;
    return store.changes(moved ? 0 : version, this.first, this.count);
  }
}
