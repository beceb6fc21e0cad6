import {
  checkArray,
  checkBox,
  checkBytes,
  checkChoice,
  checkDistance,
  checkFloat,
  checkIndex,
  checkInteger,
  checkKind,
  checkLayers,
  checkNumber,
  checkRecord,
  checkUint32,
  checkVector,
  isIndex,
  isObject,
  isUint32,
  NO_OPTIONS,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { DISPOSE, Lifetime } from '../base/lifetime.js';
import {
  allocated,
  checkStatus,
  construct,
  core,
  exchange,
  heap,
  loadCore,
  passIntegers,
  stableBytes,
  withCopy,
  wordAt,
} from '../core/core.js';
import { BASE_KEYS, checkLayout, ROTATION_KEYS } from '../core/layout.js';
import { reserveSideColumns, SIDE_COLUMNS, writeSideColumns } from '../core/side-columns.js';
import { storeOf, StoreSource } from '../core/source.js';
import { lend, Store, ViewCache } from '../core/store.js';
import { withReader } from '../core/streams.js';
import { COLOR, IB_EVERY_INSTANCE, IB_OPTIONS, ROTATION, SCALE } from '../generated/boundary.js';
import { BoundsTracker } from './bounds-tracker.js';
import { checkColumn, checkColumns, writeColumns } from './columns.js';
import { copyMatrixOut, decompose, place } from './matrices.js';
import { checkMeshes } from './mesh-bounds.js';
import * as motion from './motion.js';
import * as queries from './queries.js';
import { checkOrigin, decodeRow, encodeRows, normalise } from './rows.js';
import { describeFields, hasHeader, readLayout, serialize } from './saving.js';

/** @import { Box, Matrix, Vector } from '../base/check.js' */
/** @import { AttributeOptions, BaseKey, BuiltInColumn, ColumnPart, Field } from '../core/layout.js' */
/** @import { SideValues } from '../core/side-columns.js' */
/** @import { MeshBounds } from './mesh-bounds.js' */
/** @import { Rate } from './motion.js' */
/** @import { Value } from './values.js' */
/** @import { Hit, QueryOptions, RayOptions } from './queries.js' */
/** @import { Instance, Rows } from './rows.js' */

/** @typedef {BuiltInColumn | ColumnPart} WritableColumn */

/**
 * @template {string} [TAttribute=string]
 * @typedef {object} BufferOptions
 * @property {number} [capacity] instances to make room for
 * @property {boolean} [rotation] whether records have a quaternion
 * @property {Record<string, AttributeOptions> & {[name in TAttribute]?: AttributeOptions}} [attributes] your own fields
 */

/** @typedef {{origin?: Vector}} OriginOptions `origin` is subtracted from positions, in double precision */

const OPTION_NAMES = ['capacity', 'rotation', 'attributes'];

// V8 inlines a function into the caller's loop only if it is short, and only so many of them. It
// boxes the numbers passed to all others, which takes longer than a setter's whole work. So each
// setter has a quick check, and arguments that fail it go to `#checkFully`. The helpers are constants
// of this module, which, unlike functions and imports, cost nothing to call once inlined.

/** @type {(index: unknown, count: number, a: unknown, b: unknown, c: unknown) => boolean} */
const surelyFit = (index, count, a, b, c) =>
  typeof index === 'number' &&
  index >>> 0 === index &&
  index < count &&
  typeof a === 'number' &&
  typeof b === 'number' &&
  typeof c === 'number' &&
  a * a + b * b + c * c < 1e76;

/** @type {(value: unknown) => boolean} */
const isSmall = (value) => typeof value === 'number' && value * value < 1e76;

/** @type {(at: number, a: number, b: number, c: number) => void} */
const writeThree = (at, a, b, c) => {
  const { f32 } = heap;
  f32[at + 2] = c;
  f32[at + 1] = b;
  f32[at] = a;
};

/** @type {(a: unknown, b: unknown, c: unknown, d: unknown) => boolean} */
const areUint32 = (a, b, c, d) => isUint32(a) && isUint32(b) && isUint32(c) && isUint32(d);

/** @type {(words: Float32Array | Uint32Array, at: number, size: number, ...values: any[]) => void} */
const writeUpToFour = (words, at, size, a, b, c, d) => {
  words[at] = a;
  if (size > 1) words[at + 1] = b;
  if (size > 2) words[at + 2] = c;
  if (size > 3) words[at + 3] = d;
};

const POSITION_KEYS = ['x', 'y', 'z'];
const SCALE_KEYS = ['sx', 'sy', 'sz'];
const COLOR_KEYS = ['r', 'g', 'b', 'a'];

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
 * A dense, ordered, growing array of instance records in wasm memory.
 * @template {string} [TAttribute=string] the names of its attributes; with `string`, any name compiles
 * @extends {StoreSource<TAttribute | BuiltInColumn>}
 */
export class InstanceBuffer extends StoreSource {
  #store = storeOf(this);
  #layout = this.#store.layout;
  #packed = new ViewCache();
  #bounds = new BoundsTracker();

  // A call into wasm costs more than a record's few floats, so single records are read and written
  // from here, through copies of the store's fields. Disposal zeroes the count and the capacity,
  // which sends every such call to the checks.
  #stride = this.#store.stride;
  #count = 0;
  #capacity = 0;
  #start = 0;
  #countAt = this.#store.countAt;
  /**
   * The attribute last set, and copies of its fields for the quick check.
   * @type {Field | undefined}
   */
  #attribute;
  #attributeName = '';
  #attributeOffset = 0;
  /** Its size, or -1 if it holds integers. */
  #attributeFloats = -1;

  /** @param {BufferOptions<TAttribute>} [options] */
  constructor(options = {}) {
    const method = 'new InstanceBuffer';
    const { capacity, layout } = checkOptions(method, options);
    loadCore();
    passIntegers([capacity], IB_OPTIONS.capacity);
    passIntegers([Number(layout.rotated)], IB_OPTIONS.rotation);
    passIntegers([layout.extraFloats], IB_OPTIONS.extra_floats);
    const address = construct(method, (out) => core.ib_new(exchange, out));
    const lifetime = new Lifetime('InstanceBuffer', core.ib_free, address);
    super('InstanceBuffer', new Store(address, lifetime, layout));
    lifetime.ownedBy(this);
    this.#store.onResize = () => this.#copyFields();
    this.#copyFields();
  }

  /**
   * A view of exactly the live records, for reading: `ib_pack`'s pointer and length.
   * @param {ArrayLike<TAttribute | WritableColumn>} [fields] only these fields or single keys, side by side
   */
  pack(fields = undefined) {
    if (fields !== undefined) return super.pack(fields);
    const records = core.ib_pack(this.#store.open('InstanceBuffer.pack'), exchange);
    return this.#packed.get(this, records >>> 2, wordAt(exchange));
  }

  // Saving and loading.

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
    if (hasHeader(records))
      throw new RangeError(`${method}: the bytes are from serialize(), and so need deserialize()`);
    const stride = layout.stride * 4;
    if (records.length % stride) {
      throw wrongValue(method, 'bytes.byteLength', `a multiple of ${stride}`, records.length);
    }
    /** @type {InstanceBuffer<any>} */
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
    const saved = stableBytes(checkBytes(method, bytes));
    const buffer = new InstanceBuffer(readLayout(method, saved).options);
    try {
      buffer.#load(method, saved);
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
    this.#store.checked(method);
    const saved = stableBytes(checkBytes(method, bytes));
    const [theirs, ours] = [readLayout(method, saved).layout, this.#layout].map(({ fields }) =>
      describeFields(fields.slice(3)),
    );
    if (theirs !== ours) {
      // Damage to a name would look like another layout.
      checkStatus(method, withReader(saved, core.ib_check_saved));
      throw new RangeError(
        `${method}: the bytes have another layout, with ${theirs} and not ${ours}`,
      );
    }
    this.#load(method, saved);
  }

  /** @type {(method: string, saved: Uint8Array) => void} */
  #load(method, saved) {
    const store = this.#store;
    const buffer = store.open(method);
    store.loadWatchers?.forEach((watch) => watch(method, false));
    checkStatus(
      method,
      withReader(saved, (reader) => core.ib_restore_from(buffer, reader)),
    );
    store.loadWatchers?.forEach((watch) => watch(method, true));
    this.#copyFields();
    store.loads++;
  }

  /** Bytes that describe themselves: the layout, records, layers, kinds and ids, and a model's clock and playback. */
  serialize() {
    return serialize('InstanceBuffer.serialize', this.#store);
  }

  /** A copy of the records, with no header. */
  toBytes() {
    const { start, count, stride } = this.#store.checked('InstanceBuffer.toBytes');
    return heap.u8.slice(start * 4, (start + count * stride) * 4);
  }

  // Many instances at once.

  /**
   * Takes the status of a call that may have changed the count or the capacity.
   * @type {(method: string, status: number) => void}
   */
  #resized(method, status) {
    checkStatus(method, status);
    this.#copyFields();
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
    this.#copyFields();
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
    this.#copyFields();
    withReader(records, (reader) =>
      core.ib_store_read_records(store.open(method), count, reader, 0),
    );
    writeSideColumns(method, store, sides, 0);
    for (const name in SIDE_COLUMNS) {
      if (!sides[name]) core.ib_side_drop(store.open(method), SIDE_COLUMNS[name].id);
    }
  }

  /**
   * Appends from packed arrays, and returns the first new index.
   * @param {{[name in TAttribute | WritableColumn]?: ArrayLike<number>}} columns by
   *   column name, or by single key such as `x`
   * @param {OriginOptions} [options]
   */
  addColumns(columns, options = {}) {
    const method = 'InstanceBuffer.addColumns';
    const batch = checkColumns(method, this.#layout, columns, options);
    const first = this.#store.checked(method).count;
    return writeColumns(method, this.#store, batch, () => {
      this.#resize(method, first + batch.count);
      return first;
    });
  }

  /**
   * Appends instances whose values are drawn from ranges, and returns the first new index.
   * @param {number} count
   * @param {{[name in TAttribute | WritableColumn]?: Value | 'random'}} [values] by the keys of
   *   `addColumns`. Only `rotation` may be `'random'`
   * @param {{seed?: number}} [options] without a seed, each call draws other values
   */
  emit(count, values = NO_OPTIONS, options = NO_OPTIONS) {
    return motion.emit('InstanceBuffer.emit', this.#store, count, values, options);
  }

  /**
   * Grows each field by its rate times `seconds`, in the order given. Returns how many instances went.
   * @param {number} seconds
   * @param {{[name in TAttribute | WritableColumn]?: Rate<TAttribute | WritableColumn>}} rates that of
   *   `rotation` is an angular velocity
   * @param {{removeAtZero?: TAttribute | BaseKey}} [options] instances go, as by `swapRemove`, if that
   *   float is then 0 or less
   */
  integrate(seconds, rates, options = NO_OPTIONS) {
    return motion.integrate('InstanceBuffer.integrate', this.#store, seconds, rates, options);
  }

  /**
   * Writes one field of consecutive instances from a tightly packed array.
   * @param {TAttribute | WritableColumn} name as `addColumns` takes it, but `color` is always RGBA
   * @param {ArrayLike<number>} values
   */
  setColumn(name, values, first = 0) {
    const method = 'InstanceBuffer.setColumn';
    const { count } = this.#store.checked(method);
    checkInteger(method, 'first', first, 0, count);
    const batch = checkColumn(method, this.#layout, name, values, count - first);
    // An array-like's getters are the caller's code, and may have changed this buffer.
    this.#checkRange(method, first, batch.count);
    writeColumns(method, this.#store, batch, () => first);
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
    if (length) checkStatus(method, core.ib_edit(store.open(method), first, length, exchange));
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
    this.#resized(method, core.ib_resize(this.#store.open(method), count));
  }

  /**
   * Keeps the order.
   * @param {number} first
   * @param {number} count
   */
  removeRange(first, count) {
    const method = 'InstanceBuffer.removeRange';
    this.#checkRange(method, first, count);
    this.#resized(method, core.ib_remove_range(this.#store.open(method), first, count));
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
      this.#resized(method, core.ib_remove_many(store.open(method), address, doomed.length)),
    );
  }

  /** Keeps the capacity. */
  clear() {
    this.#resize('InstanceBuffer.clear', 0);
  }

  /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
  sortSpatially() {
    const method = 'InstanceBuffer.sortSpatially';
    this.#resized(method, core.ib_sort_spatially(this.#store.open(method)));
  }

  // One instance at a time.

  #copyFields() {
    const store = this.#store;
    const { alive } = store.lifetime;
    this.#count = alive ? store.count : 0;
    this.#capacity = alive ? store.capacity : 0;
    this.#start = alive ? store.start : 0;
  }

  /**
   * Marks a record as changed, and returns where it is in `heap.f32`.
   * @param {number} index
   */
  #touch(index) {
    this.#store.touch(index);
    return this.#start + index * this.#stride;
  }

  /**
   * The same for a change that the spatial index must follow.
   * @param {number} index
   */
  #touchMoved(index) {
    this.#store.touchMoved(index);
    return this.#start + index * this.#stride;
  }

  /**
   * Throws unless this buffer is alive and has that instance; returns the buffer's address.
   * @param {string} method
   * @param {number} index
   */
  #check(method, index) {
    if (!isIndex(index, this.#count)) {
      checkIndex(method, 'index', index, this.#store.checked(method).count);
    }
    return this.#store.open(method);
  }

  /**
   * Checks the arguments of a setter, that have failed its quick check.
   * @param {string} method
   * @param {string[]} keys of the values
   * @param {number} index
   * @param {...unknown} values
   */
  #checkFully(method, keys, index, ...values) {
    this.#check(method, index);
    keys.forEach((key, k) => checkFloat(method, key, values[k]));
  }

  /**
   * Appends an instance, and returns its index.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  addInstance(x, y, z, sx = 1, sy = 1, sz = 1, r = 1, g = 1, b = 1, a = 1) {
    if (
      typeof x === 'number' &&
      typeof y === 'number' &&
      typeof z === 'number' &&
      typeof sx === 'number' &&
      typeof sy === 'number' &&
      typeof sz === 'number' &&
      typeof r === 'number' &&
      typeof g === 'number' &&
      typeof b === 'number' &&
      typeof a === 'number' &&
      x * x + y * y + z * z + (sx * sx + sy * sy + sz * sz) + (r * r + g * g + b * b + a * a) <
        1e76 &&
      this.#count < this.#capacity
    ) {
      return this.#addInPlace(x, y, z, sx, sy, sz, r, g, b, a);
    }
    return this.#addInCore(x, y, z, sx, sy, sz, r, g, b, a);
  }

  /** @type {(...values: number[]) => number} */
  #addInPlace(x, y, z, sx, sy, sz, r, g, b, a) {
    const index = this.#count;
    const at = this.#touchMoved(index);
    const { f32 } = heap;
    f32[at] = x;
    f32[at + 1] = y;
    f32[at + 2] = z;
    f32[at + 3] = sx;
    f32[at + 4] = sy;
    f32[at + 5] = sz;
    f32[at + 6] = r;
    f32[at + 7] = g;
    f32[at + 8] = b;
    f32[at + 9] = a;
    if (this.#stride > 10) this.#resetExtras(at);
    heap.u32[this.#countAt] = this.#count = index + 1;
    return index;
  }

  /** @param {number} at */
  #resetExtras(at) {
    for (let k = ROTATION; k < this.#stride; k++) heap.f32[at + k] = 0;
    if (this.#layout.rotated) heap.f32[at + ROTATION + 3] = 1;
  }

  /** @param {...number} values */
  #addInCore(...values) {
    const method = 'InstanceBuffer.addInstance';
    const address = this.#store.open(method);
    values.forEach((value, k) => checkFloat(method, BASE_KEYS[k], value));
    heap.f32.set(values, exchange / 4);
    this.#resized(method, core.ib_add_instance(address, exchange, 0));
    return this.#count - 1;
  }

  /**
   * @param {number} index
   * @param {object} [out] filled in and returned, to save making an object
   * @returns {Instance}
   */
  getInstance(index, out = {}) {
    const method = 'InstanceBuffer.getInstance';
    this.#check(method, index);
    if (!isObject(out)) throw wrongType(method, 'out', 'an object', out);
    return decodeRow(this.#layout, this.#start + index * this.#stride, out);
  }

  /**
   * Sets the position only.
   * @param {number} index
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  setTransform(index, x, y, z) {
    if (!surelyFit(index, this.#count, x, y, z)) {
      this.#checkFully('InstanceBuffer.setTransform', POSITION_KEYS, index, x, y, z);
    }
    writeThree(this.#touchMoved(index), x, y, z);
  }

  /**
   * Zero and negative scales are allowed.
   * @param {number} index
   * @param {number} sx
   * @param {number} sy
   * @param {number} sz
   */
  setScale(index, sx, sy, sz) {
    if (!surelyFit(index, this.#count, sx, sy, sz)) {
      this.#checkFully('InstanceBuffer.setScale', SCALE_KEYS, index, sx, sy, sz);
    }
    writeThree(this.#touchMoved(index) + SCALE, sx, sy, sz);
  }

  /**
   * Colours are not clamped.
   * @param {number} index
   * @param {number} r
   * @param {number} g
   * @param {number} b
   */
  setColor(index, r, g, b, a = 1) {
    if (!(surelyFit(index, this.#count, r, g, b) && isSmall(a))) {
      this.#checkFully('InstanceBuffer.setColor', COLOR_KEYS, index, r, g, b, a);
    }
    const at = this.#touch(index) + COLOR;
    writeThree(at, r, g, b);
    heap.f32[at + 3] = a;
  }

  /**
   * Normalises the quaternion. The buffer must have been made with `rotation: true`.
   * @param {number} index
   * @param {number} qx
   * @param {number} qy
   * @param {number} qz
   * @param {number} qw
   */
  setRotation(index, qx, qy, qz, qw) {
    const squared =
      typeof qx === 'number' &&
      typeof qy === 'number' &&
      typeof qz === 'number' &&
      typeof qw === 'number'
        ? qx * qx + qy * qy + qz * qz + qw * qw
        : 0;
    if (!(squared > 1e-76 && squared < 1e76 && this.#layout.rotated && isIndex(index, this.#count)))
      return this.#setAnyRotation(index, qx, qy, qz, qw);
    // As in `normalise`, one that is as near to length 1 as floats can be keeps its bits.
    const scale = squared > 1 - 2 ** -23 && squared < 1 + 2 ** -23 ? 1 : 1 / Math.sqrt(squared);
    // In a loop that also moves each instance, this leaves less to inline.
    if (!this.#store.isAllMoved(index)) this.#touchRotation(index);
    const at = this.#start + index * this.#stride + ROTATION;
    const { f32 } = heap;
    f32[at + 3] = qw * scale;
    f32[at + 2] = qz * scale;
    f32[at + 1] = qy * scale;
    f32[at] = qx * scale;
  }

  /**
   * To call before the quaternion is written. Returns where it is.
   * @param {number} index
   */
  #touchRotation(index) {
    this.#store.touchPlaced(index);
    const at = this.#start + index * this.#stride + ROTATION;
    // The spatial index ignores rotations, but has left out an instance whose rotation was zero or
    // not finite, and then so is this sum.
    const { f32 } = heap;
    const sum = f32[at + 3] + f32[at + 2] + f32[at + 1] + f32[at];
    if (!sum || sum * 0 !== 0) this.#touchMoved(index);
    return at;
  }

  /** @type {(index: number, ...values: number[]) => void} */
  #setAnyRotation(index, ...values) {
    const method = 'InstanceBuffer.setRotation';
    this.#checkFully(method, ROTATION_KEYS, index, ...values);
    const q = new Float64Array(values);
    if (!this.#layout.rotated)
      throw new TypeError(`${method}: the buffer was not made with {rotation: true}`);
    if (!normalise(q, 0))
      throw wrongValue(method, 'the rotation', 'a quaternion that is not zero', q);
    heap.f32.set(q, this.#touchRotation(index));
  }

  /**
   * Sets one of your own fields, with all its values: one after another, or in one array.
   * @param {number} index
   * @param {TAttribute} name
   * @param {...(number | Vector)} values
   */
  setAttribute(index, name, ...values) {
    // With only these reads of `values`, V8 need not make the array.
    const size = values.length;
    const a = values[0];
    const b = size > 1 ? values[1] : 0;
    const c = size > 2 ? values[2] : 0;
    const d = size > 3 ? values[3] : 0;
    if (name !== this.#attributeName) this.#findAttribute(name);
    if (size === this.#attributeFloats && surelyFit(index, this.#count, a, b, c) && isSmall(d)) {
      writeUpToFour(heap.f32, this.#touch(index) + this.#attributeOffset, size, a, b, c, d);
    } else {
      this.#setAnyAttribute(index, name, size, a, b, c, d);
    }
  }

  /** @param {string} name */
  #findAttribute(name) {
    const { custom, customNames } = this.#layout;
    let place = customNames.indexOf(name);
    if (place < 0) {
      const method = 'InstanceBuffer.setAttribute';
      this.#store.checked(method);
      place = checkChoice(method, 'name', name, customNames);
    }
    const { size, offset, type } = (this.#attribute = custom[place]);
    this.#attributeName = name;
    this.#attributeOffset = offset;
    this.#attributeFloats = type === 'uint32' ? -1 : size;
    return custom[place];
  }

  /**
   * For integers, values in an array, and whatever must be refused.
   * @type {(index: number, name: string, given: number, ...firstFour: any[]) => void}
   */
  #setAnyAttribute(index, name, given, a, b, c, d) {
    const { size, offset, type } =
      name === this.#attribute?.name ? this.#attribute : this.#findAttribute(name);
    const integers = type === 'uint32';
    if (!(integers && given === size && isIndex(index, this.#count) && areUint32(a, b, c, d))) {
      const method = 'InstanceBuffer.setAttribute';
      const listed = Object.assign([a, b, c, d], { length: given });
      const values = given === 1 && isObject(a) ? a : listed;
      this.#check(method, index);
      [a, b, c, d] = checkVector(method, name, values, size, integers ? checkUint32 : checkFloat);
      // An array-like's getters are the caller's code, and may have changed this buffer.
      this.#check(method, index);
    }
    writeUpToFour(integers ? heap.u32 : heap.f32, this.#touch(index) + offset, size, a, b, c, d);
  }

  /**
   * Sets the position, scale and rotation. A matrix that shears or projects throws.
   * @param {number} index
   * @param {Matrix} matrix
   */
  setMatrix(index, matrix) {
    const method = 'InstanceBuffer.setMatrix';
    const { rotated } = this.#layout;
    const placement = decompose(method, matrix, rotated);
    if (!isIndex(index, this.#count)) this.#check(method, index);
    place(placement, heap.f32, this.#touchMoved(index), rotated);
  }

  /**
   * @template {Matrix} [T=Float32Array]
   * @param {number} index
   * @param {T} [out] filled in and returned
   * @returns {T}
   */
  getMatrix(index, out = /** @type {any} */ (new Float32Array(16))) {
    const method = 'InstanceBuffer.getMatrix';
    core.ib_get_matrix(this.#check(method, index), index, exchange);
    copyMatrixOut(method, out);
    return out;
  }

  /**
   * Keeps the order.
   * @param {number} index
   */
  remove(index) {
    core.ib_remove(this.#check('InstanceBuffer.remove', index), index);
    this.#count--;
  }

  /**
   * In constant time: the last instance takes the place.
   * @param {number} index
   */
  swapRemove(index) {
    core.ib_swap_remove(this.#check('InstanceBuffer.swapRemove', index), index);
    this.#count--;
  }

  /**
   * A number that follows this instance through every removal and reordering.
   * @param {number} index
   */
  idAt(index) {
    const method = 'InstanceBuffer.idAt';
    // The public calls take ids as 64-bit integers, and a BigInt would take most of the time.
    return allocated(method, core.ib_buffer_id_at(this.#check(method, index), index));
  }

  /**
   * Where the instance with this id is, or -1 for good once it has gone.
   * @param {number} id
   */
  indexOf(id) {
    const method = 'InstanceBuffer.indexOf';
    checkInteger(method, 'id', id, 2 ** 32, Number.MAX_SAFE_INTEGER);
    return core.ib_buffer_index_of(this.#store.open(method), id);
  }

  /**
   * Draw lists and rays see an instance if their `layerMask` shares a bit with its mask.
   * @param {number} index
   * @param {number} mask 0 to 255
   */
  setLayers(index, mask) {
    const method = 'InstanceBuffer.setLayers';
    const address = this.#check(method, index);
    checkStatus(method, core.ib_set_layers(address, index, checkLayers(method, 'mask', mask)));
  }

  /** @param {number} index */
  getLayers(index) {
    core.ib_get_layers(this.#check('InstanceBuffer.getLayers', index), index, exchange);
    return wordAt(exchange);
  }

  /**
   * Says which of several meshes an instance is.
   * @param {number} index
   * @param {number} kind 0 to 65535
   */
  setKind(index, kind) {
    const method = 'InstanceBuffer.setKind';
    const address = this.#check(method, index);
    checkStatus(method, core.ib_set_kind(address, index, checkKind(method, 'kind', kind)));
  }

  /** @param {number} index */
  getKind(index) {
    core.ib_get_kind(this.#check('InstanceBuffer.getKind', index), index, exchange);
    return wordAt(exchange);
  }

  // Queries.

  /**
   * The smallest box around the mesh box of every instance, or with `layerMask` of those that it
   * sees. Null if there is none.
   * @param {MeshBounds} meshBounds
   * @param {{layerMask?: number}} [options]
   * @returns {{min: number[], max: number[]} | null}
   */
  bounds(meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.bounds';
    const meshes = checkMeshes(method, meshBounds);
    const { layerMask } = checkRecord(method, 'options', options, ['layerMask']);
    const mask =
      layerMask === undefined ? IB_EVERY_INSTANCE : checkLayers(method, 'layerMask', layerMask);
    const box = this.#bounds.measure(method, this.#store.checked(method), meshes, mask);
    return box && { min: box.slice(0, 3), max: box.slice(3) };
  }

  /**
   * The nearest oriented mesh box that the ray meets. The distance is in world units.
   * @param {Vector} origin
   * @param {Vector} direction
   * @param {MeshBounds} meshBounds
   * @param {RayOptions} [options]
   * @returns {Hit | null}
   */
  raycast(origin, direction, meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.raycast';
    const query = queries.checkRayQuery(method, origin, direction, meshBounds, options);
    return queries.findFirstOnRay(method, this.#store, query);
  }

  /**
   * Every such hit: nearest first, and ties by index.
   * @param {Vector} origin
   * @param {Vector} direction
   * @param {MeshBounds} meshBounds
   * @param {RayOptions} [options]
   */
  raycastAll(origin, direction, meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.raycastAll';
    const query = queries.checkRayQuery(method, origin, direction, meshBounds, options);
    return queries.findAllOnRay(method, this.#store, query);
  }

  /**
   * The ascending indices of what touches a closed box, whose sides may be infinite.
   * @param {Box} box
   * @param {QueryOptions} [options]
   */
  queryBox(box, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.queryBox';
    const sides = checkBox(method, 'box', box, checkNumber);
    return queries.findInBox(method, this.#store, sides, queries.checkRegionQuery(method, options));
  }

  /**
   * The ascending indices of what touches a closed sphere.
   * @param {Vector} center
   * @param {number} radius
   * @param {QueryOptions} [options]
   */
  querySphere(center, radius, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.querySphere';
    const point = checkVector(method, 'center', center, 3);
    checkDistance(method, 'radius', radius);
    const query = queries.checkRegionQuery(method, options);
    return queries.findInSphere(method, this.#store, point, radius, query);
  }

  /**
   * The ascending indices of what a view sees. With `polygon`, which is x and y for each corner in
   * normalised device coordinates, only the spheres whose centres appear inside it, or the boxes
   * that touch it.
   * @param {Matrix} viewProjection
   * @param {QueryOptions & {polygon?: ArrayLike<number>}} [options]
   */
  queryFrustum(viewProjection, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.queryFrustum';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    const query = queries.checkRegionQuery(method, options, queries.FRUSTUM_KEYS);
    const polygon = queries.checkPolygon(method, options.polygon);
    return queries.findInFrustum(method, this.#store, matrix, polygon, query);
  }

  /**
   * The indices of the instances whose positions are nearest: nearest first, and ties by index.
   * @param {Vector} point
   * @param {RayOptions & {count?: number}} [options]
   */
  nearest(point, options = NO_OPTIONS) {
    return queries.findNearest('InstanceBuffer.nearest', this.#store, point, options);
  }

  /** Frees the memory at once. */
  dispose() {
    this.#store.lifetime.end();
    this.#copyFields();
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
  storeOf(instances).checked(method);
  return instances;
}
