import { checkInteger } from '../base/check.js';
import { lifetimes } from '../base/lifetime.js';
import { packerOf } from './packer.js';
import { readColumn } from './read-column.js';
import { ViewCache } from './store.js';

/** @import { ColumnPart, DrawInfo } from './layout.js' */
/** @import { Column } from './read-column.js' */
/** @import { Store } from './store.js' */

/**
 * All that it takes to keep a copy of some records on a GPU.
 * @typedef {object} Source
 * @property {number} count
 * @property {number} version
 * @property {() => Float32Array} pack
 * @property {() => DrawInfo} drawInfo
 * @property {(version: number) => Uint32Array} changesSince
 */

/**
 * The store behind each of the library's own sources.
 * @type {WeakMap<object, Store>}
 */
export const stores = new WeakMap();

/** @param {StoreSource} source */
export const storeOf = (source) => /** @type {Store} */ (stores.get(source));

/**
 * @param {any} value
 * @returns {value is Source}
 */
export function isSource(value) {
  return (
    typeof value?.pack === 'function' &&
    typeof value.drawInfo === 'function' &&
    typeof value.changesSince === 'function'
  );
}

/**
 * The members that buffers, lists, levels and a grid's groups share.
 * @template {string} [TColumn=string] the names that `getColumn` takes
 */
export class StoreSource {
  #name;
  #store;
  #packed = new ViewCache();

  /**
   * @internal
   * @param {string} name of the class, for errors
   * @param {Store} store
   */
  constructor(name, store) {
    this.#name = name;
    this.#store = store;
    stores.set(this, store);
    lifetimes.set(this, store.lifetime);
  }

  /** @param {string} member */
  #checked(member) {
    const store = this.#store;
    return store.lifetime.alive ? store : store.checked(`${this.#name}.${member}`);
  }

  /** How many records there are. */
  get count() {
    return this.#checked('count').count;
  }

  /** Rises with every change, and never wraps. */
  get version() {
    return this.#checked('version').version;
  }

  /**
   * A view of exactly the live records, for reading.
   * @param {ArrayLike<TColumn | ColumnPart>} [fields] only these, side by side
   */
  pack(fields = undefined) {
    const store = this.#checked('pack');
    const packer = fields === undefined ? fields : packerOf(`${this.#name}.pack`, store, fields);
    const start = packer ? packer.pack(`${this.#name}.pack`) : store.start;
    return this.#packed.get(this, start, store.count * (packer ?? store).layout.stride);
  }

  /**
   * The layout of a record, in bytes, as `vertexAttribPointer` takes it.
   * @param {ArrayLike<TColumn | ColumnPart>} [fields] as for `pack`
   */
  drawInfo(fields = undefined) {
    const store = this.#checked('drawInfo');
    const packer = fields === undefined ? store : packerOf(`${this.#name}.drawInfo`, store, fields);
    return packer.layout.drawInfo(this.count);
  }

  /**
   * A packed copy of one field of consecutive records.
   * @param {TColumn} name as in `drawInfo()`, or `matrix`; for a buffer also `layers` or `kind`
   * @param {number} [count] by default, all from `first` on
   * @param {Column} [out] filled from its start and returned, to save making an array
   */
  getColumn(name, first = 0, count = undefined, out = undefined) {
    const store = this.#checked('getColumn');
    const names =
      this.#name === 'InstanceBuffer' ? store.layout.bufferColumns : store.layout.columns;
    const source = { store, start: this.pack().byteOffset, total: this.count, names };
    return readColumn(`${this.#name}.getColumn`, source, name, first, count, out);
  }

  /**
   * Sorted, disjoint `first, count` pairs that cover every record changed since `version` was read.
   * @param {number} version
   */
  changesSince(version) {
    const store = this.#checked('changesSince');
    checkInteger(`${this.#name}.changesSince`, 'version', version, 0, store.version);
    return store.changes(version, 0, store.count);
  }
}
