import {
  checkArray,
  checkBytes,
  checkIndex,
  checkInteger,
  checkRecord,
  isIndex,
  isObject,
  wrongType,
  wrongValue,
} from '../core/check.js';
import {
  allocated,
  core,
  exchange,
  heap,
  loadCore,
  passIntegers,
  stableBytes,
  withCopy,
  succeeded,
} from '../core/core.js';
import { checkLayout } from '../core/layout.js';
import { DISPOSE, Lifetime } from '../core/lifetime.js';
import { reserveSideColumns, SIDE_COLUMNS, writeSideColumns } from '../core/side-columns.js';
import { internalsOf } from '../core/source.js';
import { lend, Store } from '../core/store.js';
import { IB_OK, IB_OPTIONS, ROTATION } from '../generated/boundary.js';
import { checkColumn, checkColumns, writeColumns } from './columns.js';
import { replaceRecords } from './replace-records.js';
import { checkOrigin, encodeRows } from './rows.js';
import { loadSaved, readSaved, writeSaved } from './saving.js';
import { noteResize, SingleInstances } from './single-instances.js';

/** @import { Vector } from '../core/check.js' */
/** @import { AttributeOptions, BuiltInColumn, Layout, NameAmong } from '../core/layout.js' */
/** @import { SideValues } from '../core/side-columns.js' */
/** @import { BaseKey, RotationKey, Rows } from './rows.js' */

/**
 * @template {string} [TAttribute=string]
 * @typedef {object} BufferOptions
 * @property {number} [capacity] instances to make room for
 * @property {boolean} [rotation] whether records have a quaternion
 * @property {Record<string, AttributeOptions> & {[name in TAttribute]?: AttributeOptions}} [attributes] your own fields
 */

/** @typedef {{origin?: Vector}} OriginOptions `origin` is subtracted from positions, in double precision */

const OPTION_NAMES = ['capacity', 'rotation', 'attributes'];

/** @param {Layout} [layout] */
const describeLayout = (layout) =>
  JSON.stringify(layout?.fields.slice(3).map(({ name, size, type }) => ({ name, size, type })));

/**
 * @param {string} method
 * @param {BufferOptions} options
 */
function checkOptions(method, options) {
  checkRecord(method, 'options', options, OPTION_NAMES);
  const { capacity = 0, rotation = false, attributes = {} } = options;
  const layout = checkLayout(method, rotation, attributes);
  checkInteger(method, 'capacity', capacity, 0, Math.floor(2 ** 29 / layout.stride));
  return { capacity, layout };
}

/**
 * A dense, ordered, growing array of instance records in wasm memory. This class has the calls on
 * many instances at once, and inherits those on one and the queries.
 * @template {string} [TAttribute=string] the names of its attributes; with `string`, any name compiles
 * @extends {SingleInstances<TAttribute>}
 */
export class InstanceBuffer extends SingleInstances {
  #store = internalsOf(this).store;
  #layout = internalsOf(this).layout;

  /** @param {BufferOptions<TAttribute>} [options] */
  constructor(options = {}) {
    const method = 'new InstanceBuffer';
    const { capacity, layout } = checkOptions(method, options);
    super('InstanceBuffer', layout, (self) => {
      loadCore();
      const extraFloats = layout.stride - ROTATION - (layout.rotated ? 4 : 0);
      passIntegers([capacity], IB_OPTIONS.capacity);
      passIntegers([Number(layout.rotated)], IB_OPTIONS.rotation);
      passIntegers([extraFloats], IB_OPTIONS.extra_floats);
      const out = exchange + IB_OPTIONS.bytes;
      allocated(method, Number(core.ib_new(exchange, out) === IB_OK));
      const address = heap.u32[out / 4];
      return new Store(address, new Lifetime(self, 'InstanceBuffer', core.ib_free, address));
    });
    noteResize(this);
  }

  /**
   * The inverse of `toBytes()`. The bytes have no header, so give the layout that they were made with.
   * @template {string} [TAttribute=string]
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   * @param {BufferOptions<TAttribute>} [options]
   * @returns {InstanceBuffer<TAttribute>}
   */
  static fromBytes(bytes, options = {}) {
    const method = 'InstanceBuffer.fromBytes';
    const { capacity, layout } = checkOptions(method, options);
    const records = stableBytes(checkBytes(method, bytes));
    if (/^IWIB[^\0]\0{3}$/.test(String.fromCharCode(...records.subarray(0, 8))))
      throw new RangeError(`${method}: the bytes are from serialize(), and so need deserialize()`);
    const stride = layout.stride * 4;
    if (records.length % stride) {
      throw wrongValue(method, 'bytes.byteLength', `a multiple of ${stride}`, records.length);
    }
    const buffer = new InstanceBuffer({
      ...options,
      capacity: Math.max(capacity, records.length / stride),
    });
    buffer.#append(method, records);
    return buffer;
  }

  /**
   * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw.
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   */
  static deserialize(bytes) {
    const method = 'InstanceBuffer.deserialize';
    const saved = readSaved(method, stableBytes(checkBytes(method, bytes)));
    const buffer = new InstanceBuffer(saved.options);
    try {
      loadSaved(method, buffer.#store, saved);
      noteResize(buffer);
    } catch (error) {
      buffer.dispose();
      throw error;
    }
    return buffer;
  }

  /**
   * Loads the bytes of `serialize()` in place, so that lists and meshes of this buffer live on. They
   * must have its layout.
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   */
  restore(bytes) {
    const method = 'InstanceBuffer.restore';
    const store = this.#store.checked(method);
    const saved = readSaved(method, stableBytes(checkBytes(method, bytes)));
    const [theirs, ours] = [saved.layout, this.#layout].map(describeLayout);
    if (theirs !== ours)
      throw new RangeError(
        `${method}: the bytes have another layout, with ${theirs} and not ${ours}`,
      );
    loadSaved(method, store, saved);
    noteResize(this);
  }

  /** Bytes that describe themselves: the layout, records, layers, kinds and ids. */
  serialize() {
    return writeSaved('InstanceBuffer.serialize', internalsOf(this));
  }

  /** A copy of the records, with no header. */
  toBytes() {
    const { start, count, stride } = this.#store.checked('InstanceBuffer.toBytes');
    return heap.u8.slice(start * 4, (start + count * stride) * 4);
  }

  /**
   * Returns the first new index.
   * @param {string} method
   * @param {Uint8Array} records
   * @param {SideValues} sides
   */
  #append(method, records, sides = {}) {
    const store = this.#store.checked(method);
    const { count, stride } = store;
    reserveSideColumns(method, store, sides);
    allocated(method, core.ib_store_splice(store.open(method), count, records.length / 4 / stride));
    noteResize(this);
    heap.u8.set(records, (store.start + count * stride) * 4);
    writeSideColumns(method, store, sides, count);
    return count;
  }

  /**
   * Appends rows or whole records, and returns the first new index.
   * @param {Rows} rows
   * @param {OriginOptions} [options]
   * @returns {number}
   */
  addInstances(rows, options = {}) {
    const method = 'InstanceBuffer.addInstances';
    const { records, sides } = encodeRows(method, this.#layout, rows, checkOrigin(method, options));
    return this.#append(method, records, sides);
  }

  /**
   * Replaces everything with rows or whole records.
   * @param {Rows} rows
   * @param {OriginOptions} [options]
   */
  batchUpdate(rows, options = {}) {
    const method = 'InstanceBuffer.batchUpdate';
    const { records, sides } = encodeRows(method, this.#layout, rows, checkOrigin(method, options));
    const store = this.#store.checked(method);
    const { count, stride } = store;
    reserveSideColumns(method, store, sides);
    allocated(method, core.ib_store_start_over(store.open(method), records.length / 4 / stride));
    noteResize(this);
    replaceRecords(method, store, records, count);
    writeSideColumns(method, store, sides, 0);
    for (const name in SIDE_COLUMNS) {
      if (!sides[name]) core.ib_side_drop(store.open(method), SIDE_COLUMNS[name].id);
    }
  }

  /**
   * Appends from packed arrays, and returns the first new index.
   * @param {{[name in TAttribute | BuiltInColumn | BaseKey | RotationKey]?: ArrayLike<number>}} columns by
   *   column name, or by single key such as `x`
   * @param {OriginOptions} [options]
   */
  addColumns(columns, options = {}) {
    const method = 'InstanceBuffer.addColumns';
    const batch = checkColumns(method, this.#layout, columns, options);
    const first = this.#store.checked(method).count;
    return writeColumns(method, internalsOf(this), batch, () => {
      this.#resize(method, first + batch.count);
      return first;
    });
  }

  /**
   * Writes one field of consecutive instances from a tightly packed array.
   * @template {string} TGiven
   * @param {NameAmong<TAttribute | BuiltInColumn, TGiven>} name as in `drawInfo()`, or `matrix`, `layers` or `kind`
   * @param {ArrayLike<number>} values
   */
  setColumn(name, values, first = 0) {
    const method = 'InstanceBuffer.setColumn';
    const { count } = this.#store.checked(method);
    checkInteger(method, 'first', first, 0, count);
    const batch = checkColumn(method, this.#layout, name, values, count - first);
    // An array-like's getters are the caller's code, and may have changed this buffer.
    this.#checkRange(method, first, batch.count);
    writeColumns(method, internalsOf(this), batch, () => first);
  }

  /**
   * A writable view of records, which are counted as changed. Finish writing before anything else
   * reads this buffer, and call it again for each round of writes.
   * @param {number} [count] by default, all from `first` on
   */
  edit(first = 0, count = undefined) {
    const method = 'InstanceBuffer.edit';
    const store = this.#store.checked(method);
    checkInteger(method, 'first', first, 0, store.count);
    const length = this.#checkRange(
      method,
      first,
      count === undefined ? store.count - first : count,
    );
    if (length) core.ib_changes_mark(store.open(method), first, length, true);
    const start = store.start + first * store.stride;
    return lend(heap.f32.subarray(start, start + length * store.stride), this);
  }

  /**
   * Returns `count`.
   * @param {string} method
   * @param {number} first
   * @param {number} count
   */
  #checkRange(method, first, count) {
    const total = this.#store.checked(method).count;
    checkInteger(method, 'first', first, 0, total);
    return checkInteger(method, 'count', count, 0, total - first);
  }

  /**
   * Drops instances from the end, or appends default ones.
   * @param {number} count
   */
  resize(count) {
    const method = 'InstanceBuffer.resize';
    this.#resize(method, checkInteger(method, 'count', count, 0, 2 ** 29));
  }

  /**
   * @param {string} method
   * @param {number} count
   */
  #resize(method, count) {
    succeeded(method, core.ib_resize(this.#store.open(method), count));
    noteResize(this);
  }

  /**
   * Keeps the order.
   * @param {number} first
   * @param {number} count
   */
  removeRange(first, count) {
    const method = 'InstanceBuffer.removeRange';
    this.#checkRange(method, first, count);
    core.ib_store_remove_range(this.#store.open(method), first, count);
    noteResize(this);
  }

  /**
   * In one pass, keeping the order. The indices may come in any order, and may repeat.
   * @param {ArrayLike<number> | Iterable<number>} indices
   */
  removeMany(indices) {
    const method = 'InstanceBuffer.removeMany';
    const iterated = isObject(indices) && !('length' in indices) && Symbol.iterator in indices;
    const list = checkArray(method, 'indices', iterated ? Array.from(indices) : indices);
    const store = this.#store.checked(method);
    const { count } = store;
    const doomed = new Uint32Array(list.length);
    for (let i = 0; i < doomed.length; i++) {
      const index = list[i];
      doomed[i] = isIndex(index, count) ? index : checkIndex(method, `indices[${i}]`, index, count);
    }
    // An array-like's getters are the caller's code, and may have changed this buffer.
    if (store.checked(method).count !== count) throw new Error(`${method}: the count changed`);
    withCopy(method, doomed, (address) =>
      allocated(method, core.ib_store_remove_many(store.open(method), address, doomed.length)),
    );
    noteResize(this);
  }

  /** Keeps the capacity. */
  clear() {
    this.#resize('InstanceBuffer.clear', 0);
  }

  /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
  sortSpatially() {
    const method = 'InstanceBuffer.sortSpatially';
    succeeded(method, core.ib_sort_spatially(this.#store.open(method)));
    noteResize(this);
  }

  /** Frees the memory at once. */
  dispose() {
    this.#store.lifetime.end();
    noteResize(this);
  }

  [DISPOSE]() {
    this.dispose();
  }
}

/**
 * Returns `instances` if it is a live InstanceBuffer, and throws otherwise.
 * @param {string} method
 * @param {InstanceBuffer} instances
 */
export function checkBuffer(method, instances) {
  if (!(instances instanceof InstanceBuffer)) {
    throw wrongType(method, 'instances', 'an InstanceBuffer', instances);
  }
  internalsOf(instances).store.checked(method);
  return instances;
}
