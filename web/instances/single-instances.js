import {
  checkChoice,
  checkFloat,
  checkIndex,
  checkInteger,
  checkKind,
  checkLayers,
  checkUint32,
  checkVector,
  isIndex,
  isObject,
  isUint32,
  wrongType,
  wrongValue,
} from '../core/check.js';
import { allocated, core, exchange, heap, succeeded } from '../core/core.js';
import { BASE_KEYS, ROTATION_KEYS } from '../core/layout.js';
import { internalsOf } from '../core/source.js';
import { COLOR, IB_OK, ROTATION, SCALE } from '../generated/boundary.js';
import { compose, decompose, place } from './matrices.js';
import { decodeRow, normalise } from './rows.js';
import { SpatialQueries } from './spatial-queries.js';

/** @import { Matrix, Vector } from '../core/check.js' */
/** @import { BuiltInColumn, Field, NameAmong } from '../core/layout.js' */
/** @import { Instance } from './rows.js' */

// V8 inlines a function into the caller's loop only if it is short, and only so many of them. It
// boxes the numbers passed to all others, which takes longer than a setter's whole work. So each
// setter has a brief test, and what that doubts goes to the full one. The helpers are constants of
// this module, which, unlike functions and imports, cost nothing to call once inlined.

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
 * To call whenever anything else has changed the store's count or capacity, or has disposed of it.
 * @type {(buffer: SingleInstances) => void}
 */
export let noteResize;

/**
 * The part of InstanceBuffer that reads and writes one instance at a time.
 * @template {string} [TAttribute=string]
 * @extends {SpatialQueries<TAttribute | BuiltInColumn>}
 */
export class SingleInstances extends SpatialQueries {
  #store = internalsOf(this).store;
  #layout = internalsOf(this).layout;

  // A call into wasm costs more than a record's few floats, so single records are read and written
  // from here, through copies of the store's fields. Disposal zeroes the count and the capacity,
  // which sends every such call to the checks.
  #stride = this.#store.stride;
  #count = 0;
  #capacity = 0;
  #start = 0;
  #countAt = this.#store.countAt;
  /**
   * The attribute last set, and copies of its fields for the brief test.
   * @type {Field | undefined}
   */
  #attribute;
  #attributeName = '';
  #attributeOffset = 0;
  /** Its size, or -1 if it holds integers. */
  #attributeFloats = -1;

  static {
    noteResize = (buffer) => buffer.#copyFields();
  }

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
   * Checks the arguments of a setter, where its own brief test has doubts.
   * @param {string} method
   * @param {string[]} keys of the values, which follow the index
   * @param {ArrayLike<any>} args
   */
  #checkFully(method, keys, args) {
    this.#check(method, args[0]);
    keys.forEach((key, k) => {
      if (key !== 'a' || args[k + 1] !== undefined) checkFloat(method, key, args[k + 1]);
    });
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
    allocated(method, Number(core.ib_add_instance(address, exchange, 0) === IB_OK));
    this.#copyFields();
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
      this.#checkFully('InstanceBuffer.setTransform', POSITION_KEYS, arguments);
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
      this.#checkFully('InstanceBuffer.setScale', SCALE_KEYS, arguments);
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
      this.#checkFully('InstanceBuffer.setColor', COLOR_KEYS, arguments);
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
      return this.#setAnyRotation(arguments);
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

  /** @param {ArrayLike<number>} args those of `setRotation` */
  #setAnyRotation(args) {
    const method = 'InstanceBuffer.setRotation';
    this.#checkFully(method, ROTATION_KEYS, args);
    const [index, ...values] = Array.from(args);
    const q = new Float64Array(values.slice(0, 4));
    if (!this.#layout.rotated)
      throw new TypeError(`${method}: the buffer was not made with {rotation: true}`);
    if (!normalise(q, 0))
      throw wrongValue(method, 'the rotation', 'a quaternion that is not zero', q);
    heap.f32.set(q, this.#touchRotation(index));
  }

  /**
   * Sets one of your own fields, with all its values: one after another, or in one array.
   * @template {string} TGiven
   * @param {number} index
   * @param {NameAmong<TAttribute, TGiven>} name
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
    this.#check(method, index);
    compose(method, this.#start + index * this.#stride, this.#layout.rotated, out);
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
    succeeded(method, core.ib_set_layers(address, index, checkLayers(method, 'mask', mask)));
  }

  /** @param {number} index */
  getLayers(index) {
    core.ib_get_layers(this.#check('InstanceBuffer.getLayers', index), index, exchange);
    return heap.u32[exchange / 4];
  }

  /**
   * Says which of several meshes an instance is.
   * @param {number} index
   * @param {number} kind 0 to 65535
   */
  setKind(index, kind) {
    const method = 'InstanceBuffer.setKind';
    const address = this.#check(method, index);
    succeeded(method, core.ib_set_kind(address, index, checkKind(method, 'kind', kind)));
  }

  /** @param {number} index */
  getKind(index) {
    core.ib_get_kind(this.#check('InstanceBuffer.getKind', index), index, exchange);
    return heap.u32[exchange / 4];
  }
}
