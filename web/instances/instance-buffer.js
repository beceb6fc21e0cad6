import {
  checkArray,
  checkAttached,
  checkBox,
  checkChoice,
  checkFloat,
  checkIndex,
  checkInteger,
  checkLayers,
  checkRecord,
  checkVector,
  copyChecked,
  isFloat,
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
} from '../core/core.js';
import { BASE_KEYS, checkLayout, ROTATION_KEYS } from '../core/layout.js';
import { COLOR, IB_OK, IB_OPTIONS, ROTATION, SCALE } from '../generated/boundary.js';
import { Lifetime } from '../core/lifetime.js';
import { decodeRow, encodeColumn, encodeRows, isValidRotation, normalise } from './rows.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { BoundsCache, pickNearest } from './spatial-queries.js';
import { lend, Store } from '../core/store.js';

/** @import { Box } from '../core/check.js' */
/** @import { Instance, Rows } from './rows.js' */
/** @import { RayOptions } from './spatial-queries.js' */

/**
 * @typedef {object} BufferOptions
 * @property {number} [capacity] instances to make room for
 * @property {boolean} [rotation] whether records have a quaternion
 * @property {Record<string, number>} [attributes] the size of each of your own fields, 1 to 4
 */

/**
 * @param {string} method
 * @param {BufferOptions} options
 */
function checkOptions(method, options) {
  checkRecord(method, 'options', options, ['capacity', 'rotation', 'attributes']);
  const { capacity = 0, rotation = false, attributes = {} } = options;
  const layout = checkLayout(method, rotation, attributes);
  checkInteger(method, 'capacity', capacity, 0, Math.floor(2 ** 29 / layout.stride));
  return { capacity, layout };
}

// Constants of this module, unlike functions and imports, cost nothing to call once inlined.

/** @type {(index: unknown, count: number, a: unknown, b: unknown, c: unknown) => boolean} */
const surelyFit = (index, count, a, b, c) =>
  typeof index === 'number' &&
  index >>> 0 === index &&
  index < count &&
  typeof a === 'number' &&
  typeof b === 'number' &&
  typeof c === 'number' &&
  a * a + b * b + c * c < 1e76;

/** @type {(at: number, a: number, b: number, c: number) => void} */
const writeThree = (at, a, b, c) => {
  const { f32 } = heap;
  f32[at + 2] = c;
  f32[at + 1] = b;
  f32[at] = a;
};

/** A dense, ordered, growing array of instance records in wasm memory. */
export class InstanceBuffer extends StoreSource {
  #store = internalsOf(this).store;
  #layout = internalsOf(this).layout;
  #bounds = new BoundsCache();

  // A call into wasm costs more than a record's few floats, so single records are read and written
  // from here, through copies of the store's fields. Disposal zeroes the count and the capacity,
  // which sends every such call to the checks.
  #stride = this.#store.stride;
  #count = 0;
  #capacity = 0;
  #start = 0;
  #countAt = this.#store.countAt;

  /** @param {BufferOptions} [options] */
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
    this.#copyFields();
  }

  /**
   * The inverse of `toBytes()`. The bytes have no header, so give the layout that they were made with.
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   * @param {BufferOptions} [options]
   */
  static fromBytes(bytes, options = {}) {
    const method = 'InstanceBuffer.fromBytes';
    const { capacity, layout } = checkOptions(method, options);
    const isView = ArrayBuffer.isView(bytes);
    if (!isView && !Object.prototype.toString.call(bytes).endsWith('ArrayBuffer]')) {
      throw wrongType(method, 'bytes', 'an ArrayBuffer or a view of one', bytes);
    }
    checkAttached(method, 'bytes', isView ? bytes.buffer : bytes);
    const stride = layout.stride * 4;
    if (bytes.byteLength % stride) {
      throw wrongValue(method, 'bytes.byteLength', `a multiple of ${stride}`, bytes.byteLength);
    }
    const records = stableBytes(isView ? bytes : new Uint8Array(bytes));
    const count = records.length / stride;
    const buffer = new InstanceBuffer({ ...options, capacity: Math.max(capacity, count) });
    buffer.#splice(method, 0, records);
    return buffer;
  }

  #copyFields() {
    const { count, capacity, start } = this.#store;
    this.#count = count;
    this.#capacity = capacity;
    this.#start = start;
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
   * Checks the arguments of a setter, where its own brief test has doubts.
   * @param {string} method
   * @param {number} index
   * @param {number} offset of the field
   * @param {unknown[]} values
   */
  #checkFully(method, index, offset, values) {
    this.#check(method, index);
    values.forEach((value, k) => checkFloat(method, BASE_KEYS[offset + k], value));
  }

  /**
   * Keeps the first `kept` records, and appends these.
   * @param {string} method
   * @param {number} kept
   * @param {Uint8Array} records
   */
  #splice(method, kept, records) {
    const address = this.#store.open(method);
    allocated(method, core.ib_store_splice(address, kept, records.length / 4 / this.#stride));
    this.#copyFields();
    heap.u8.set(records, (this.#start + kept * this.#stride) * 4);
  }

  /**
   * Appends an instance, and returns its index.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  addInstance(x, y, z, sx = 1, sy = 1, sz = 1, r = 1, g = 1, b = 1, a = 1) {
    // V8 inlines only short functions, and boxes the numbers passed to others, which takes longer
    // than all the rest. So this test is brief, and what it doubts goes to the full one.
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
    allocated(method, Number(core.ib_add_instance(address, exchange, 0) === IB_OK));
    this.#copyFields();
    return this.#count - 1;
  }

  /**
   * Appends rows or whole records, and returns the first new index.
   * @param {Rows} rows
   */
  addInstances(rows) {
    const method = 'InstanceBuffer.addInstances';
    const records = encodeRows(method, this.#layout, rows);
    const first = this.#count;
    this.#splice(method, first, records);
    return first;
  }

  /**
   * Replaces everything with rows or whole records.
   * @param {Rows} rows
   */
  batchUpdate(rows) {
    const method = 'InstanceBuffer.batchUpdate';
    this.#splice(method, 0, encodeRows(method, this.#layout, rows));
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
    return decodeRow(this.#layout, heap.f32, this.#start + index * this.#stride, out);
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
      this.#checkFully('InstanceBuffer.setTransform', index, 0, [x, y, z]);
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
      this.#checkFully('InstanceBuffer.setScale', index, SCALE, [sx, sy, sz]);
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
    if (!(surelyFit(index, this.#count, r, g, b) && isFloat(a))) {
      this.#checkFully('InstanceBuffer.setColor', index, COLOR, [r, g, b, a]);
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
    const method = 'InstanceBuffer.setRotation';
    this.#check(method, index);
    if (!this.#layout.rotated) {
      throw new TypeError(`${method}: the buffer was not made with {rotation: true}`);
    }
    const q = [qx, qy, qz, qw];
    for (let k = 0; k < 4; k++) checkFloat(method, ROTATION_KEYS[k], q[k]);
    normalise(method, 'the rotation', q, 0);
    const at = this.#touch(index) + ROTATION;
    // The spatial index ignores rotations, but has left out an instance whose rotation was invalid.
    if (!isValidRotation(heap.f32, at)) this.#touchMoved(index);
    for (let k = 0; k < 4; k++) heap.f32[at + k] = q[k];
  }

  /**
   * Sets one of your own fields, with all its values.
   * @param {number} index
   * @param {string} name
   * @param {...number} values
   */
  setAttribute(index, name, ...values) {
    const method = 'InstanceBuffer.setAttribute';
    this.#check(method, index);
    const { custom, customNames } = this.#layout;
    const { size, offset } = custom[checkChoice(method, 'name', name, customNames)];
    if (values.length !== size || !values.every(isFloat)) {
      checkVector(method, name, values, size, checkFloat);
    }
    const at = this.#touch(index) + offset;
    for (let k = 0; k < size; k++) heap.f32[at + k] = values[k];
  }

  /**
   * Writes one field of consecutive instances from a tightly packed array.
   * @param {string} name as in `drawInfo()`
   * @param {ArrayLike<number>} values
   */
  setColumn(name, values, first = 0) {
    const method = 'InstanceBuffer.setColumn';
    const { fields, names, stride } = this.#layout;
    const field = fields[checkChoice(method, 'name', name, names)];
    checkInteger(method, 'first', first, 0, this.#store.checked(method).count);
    const bits = encodeColumn(method, field, values, this.#count - first);
    const { size } = field;
    const { u32 } = heap;
    const moved = name === 'position' || name === 'scale' || name === 'rotation';
    let to = this.#touchRange(method, first, bits.length / size, moved) + field.offset;
    for (let from = 0; from < bits.length; from += size, to += stride) {
      u32[to] = bits[from];
      if (size > 1) u32[to + 1] = bits[from + 1];
      if (size > 2) u32[to + 2] = bits[from + 2];
      if (size > 3) u32[to + 3] = bits[from + 3];
    }
  }

  /**
   * A writable view of records, which are counted as changed. Finish writing before anything else
   * reads this buffer, and call it again for each round of writes.
   * @param {number} [count] by default, all from `first` on
   */
  edit(first = 0, count = undefined) {
    const method = 'InstanceBuffer.edit';
    checkInteger(method, 'first', first, 0, this.#store.checked(method).count);
    if (count === undefined) count = this.#count - first;
    const start = this.#touchRange(method, first, count, true);
    return lend(heap.f32.subarray(start, start + count * this.#stride), this);
  }

  /**
   * @param {string} method
   * @param {number} first
   * @param {number} count
   * @param {boolean} moved whether the spatial index must look at them
   */
  #touchRange(method, first, count, moved) {
    const store = this.#store.checked(method);
    checkInteger(method, 'count', count, 0, store.count - first);
    if (count) core.ib_changes_mark(store.open(method), first, count, moved);
    return this.#start + first * this.#stride;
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
   * In one pass, keeping the order. The indices may come in any order, and may repeat.
   * @param {ArrayLike<number> | Iterable<number>} indices
   */
  removeMany(indices) {
    const method = 'InstanceBuffer.removeMany';
    const iterated = isObject(indices) && !('length' in indices) && Symbol.iterator in indices;
    const list = checkArray(method, 'indices', iterated ? Array.from(indices) : indices);
    const { count } = this.#store.checked(method);
    const doomed = copyChecked(method, 'indices', list, new Uint32Array(list.length), (...args) =>
      checkIndex(...args, count),
    );
    // An array-like's getters are the caller's code, and may have changed this buffer.
    if (this.#store.checked(method).count !== count)
      throw new Error(`${method}: the count changed`);
    withCopy(method, doomed, (address) =>
      allocated(
        method,
        core.ib_store_remove_many(this.#store.open(method), address, doomed.length),
      ),
    );
    this.#copyFields();
  }

  /** Keeps the capacity. */
  clear() {
    core.ib_clear(this.#store.open('InstanceBuffer.clear'));
    this.#count = 0;
  }

  /** A copy of the records, with no header. */
  toBytes() {
    const { start, count, stride } = this.#store.checked('InstanceBuffer.toBytes');
    return heap.u8.slice(start * 4, (start + count * stride) * 4);
  }

  /**
   * A number that follows this instance through every removal and reordering.
   * @param {number} index
   */
  idAt(index) {
    const method = 'InstanceBuffer.idAt';
    return allocated(method, core.ib_id_at(this.#check(method, index), index));
  }

  /**
   * Where the instance with this id is, or -1 for good once it has gone.
   * @param {number} id
   */
  indexOf(id) {
    const method = 'InstanceBuffer.indexOf';
    checkInteger(method, 'id', id, 2 ** 32, Number.MAX_SAFE_INTEGER);
    return core.ib_index_of(this.#store.open(method), id);
  }

  /**
   * Draw lists and rays see an instance if their `layerMask` shares a bit with its mask.
   * @param {number} index
   * @param {number} mask 0 to 255
   */
  setLayers(index, mask) {
    const method = 'InstanceBuffer.setLayers';
    const address = this.#check(method, index);
    allocated(method, core.ib_set_layers(address, index, checkLayers(method, 'mask', mask)));
  }

  /** @param {number} index */
  getLayers(index) {
    return core.ib_get_layers(this.#check('InstanceBuffer.getLayers', index), index);
  }

  /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
  sortSpatially() {
    const method = 'InstanceBuffer.sortSpatially';
    allocated(method, core.ib_sort_spatially(this.#store.open(method)));
    this.#copyFields();
  }

  /**
   * The smallest box around every instance's mesh box, or null if there is none.
   * @param {Box} meshBounds
   */
  bounds(meshBounds) {
    const method = 'InstanceBuffer.bounds';
    const mesh = checkBox(method, 'meshBounds', meshBounds);
    return this.#bounds.get(method, this.#store, mesh);
  }

  /**
   * The nearest oriented mesh box that the ray meets. The distance is in world units.
   * @param {ArrayLike<number>} origin
   * @param {ArrayLike<number>} direction
   * @param {Box} meshBounds
   * @param {RayOptions} [options]
   */
  raycast(origin, direction, meshBounds, options = {}) {
    const method = 'InstanceBuffer.raycast';
    return pickNearest(method, this.#store, origin, direction, meshBounds, options);
  }

  /** Frees the memory at once. */
  dispose() {
    this.#store.lifetime.end();
    this.#count = this.#capacity = 0;
  }

  [Symbol.dispose]() {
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
