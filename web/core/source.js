import { checkInteger } from './check.js';
import { lifetimes } from './lifetime.js';
import { readColumn } from './read-column.js';
import { ViewCache } from './store.js';

/** @import { DrawInfo, Layout, NameAmong } from './layout.js' */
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
 * What is behind each of the library's own sources.
 * @type {WeakMap<object, {store: Store, layout: Layout}>}
 */
export const sourceInternals = new WeakMap();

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
 * A source that is the whole of a record store.
 * @template {string} [TColumn=string] the names that `getColumn` takes
 */
export class StoreSource {
  #name;
  #store;
  #layout;
  #packed = new ViewCache();

  /**
   * @param {string} name
   * @param {Layout} layout
   * @param {(self: object) => Store} makeStore
   */
  constructor(name, layout, makeStore) {
    this.#name = name;
    this.#layout = layout;
    this.#store = makeStore(this);
    sourceInternals.set(this, { store: this.#store, layout });
    lifetimes.set(this, this.#store.lifetime);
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

  /** A view of exactly the live records, for reading. */
  pack() {
    const { start, count, stride } = this.#checked('pack');
    return this.#packed.get(this, start, count * stride);
  }

  /** The layout of a record, in bytes, as `vertexAttribPointer` takes it. */
  drawInfo() {
    return this.#layout.drawInfo(this.#checked('drawInfo').count);
  }

  /**
   * A packed copy of one field of consecutive records.
   * @template {string} TGiven
   * @param {NameAmong<TColumn, TGiven>} name as in `drawInfo()`, or `matrix`; for a buffer also `layers` or `kind`
   * @param {number} [count] by default, all from `first` on
   * @param {Column} [out] filled from its start and returned, to save making an array
   */
  getColumn(name, first = 0, count = undefined, out = undefined) {
    const [store, layout] = [this.#checked('getColumn'), this.#layout];
    const names = this.#name === 'InstanceBuffer' ? layout.bufferColumns : layout.columns;
    const source = { store, layout, start: 0, total: store.count, names };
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

/**
 * @param {StoreSource} source
 * @returns {{store: Store, layout: Layout}}
 */
export function internalsOf(source) {
  return /** @type {any} */ (sourceInternals.get(source));
}
