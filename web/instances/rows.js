/** Turns rows into checked records, and records back into rows. Neither makes garbage. */
import {
  checkAttached,
  checkFloat,
  checkRecord,
  checkUint32,
  checkVector,
  isFloat,
  isObject,
  isTypedArray,
  isUint32,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { allocated, heap, stableBytes } from '../core/core.js';
import { ROW_KEYS } from '../core/layout.js';
import { SIDE_COLUMNS } from '../core/side-columns.js';
import { ROTATION } from '../generated/boundary.js';
import { decompose, place } from './matrices.js';

/** @import { Vector } from '../base/check.js' */
/** @import { BaseKey, Field, Layout, RotationKey } from '../core/layout.js' */
/** @import { SideValues } from '../core/side-columns.js' */

/**
 * The quaternion and the user's attributes are there where the layout has them.
 * @typedef {Record<BaseKey, number> & Partial<Record<RotationKey, number>> & Record<string, any>} Instance
 */
/** @typedef {Iterable<Partial<Instance>> | Float32Array} Rows */

/**
 * What the rows of one call share.
 * @typedef {object} Encoding
 * @property {string} method
 * @property {Layout} layout
 * @property {number[]} origin
 * @property {Record<string, number[]>} sides each side column so far, once a row has a value for it
 */

export const NO_ORIGIN = [0, 0, 0];

/**
 * The `origin` among a call's options, which is its only one.
 * @param {string} method
 * @param {{origin?: Vector}} options
 */
export function checkOrigin(method, options) {
  const { origin } = checkRecord(method, 'options', options, ['origin']);
  return origin === undefined ? NO_ORIGIN : checkVector(method, 'origin', origin, 3, checkFloat);
}

/**
 * Scales the quaternion at `at` to length 1, or returns false if it is zero. One that is so already,
 * as nearly as floats can be, keeps its bits: an instance read and written back does not drift.
 * @param {Float64Array} q
 * @param {number} at
 */
export function normalise(q, at) {
  const x = q[at];
  const y = q[at + 1];
  const z = q[at + 2];
  const w = q[at + 3];
  const squared = x * x + y * y + z * z + w * w;
  const length = squared > 1e-300 ? Math.sqrt(squared) : Math.hypot(x, y, z, w);
  if (length && Math.abs(length - 1) >= 2 ** -24) for (let k = 0; k < 4; k++) q[at + k] /= length;
  return length > 0;
}

/** A quaternion on its way into a record. Numbers passed to a function would be boxed. */
const quaternion = new Float64Array(4);

/** Records on their way into a buffer, as floats and as integers. */
class Staging {
  /** @param {number} length */
  constructor(length) {
    this.floats = new Float32Array(length);
    this.words = new Uint32Array(this.floats.buffer);
  }
}

/**
 * Kept for the next call, since fresh memory is slower than all the rest; weakly, since it may be
 * large. A call takes it, because its rows may make another.
 * @type {WeakRef<Staging> | undefined}
 */
let spareStaging;
const LEAST_STAGING = 1024;

/** @type {(method: string, index: number, offset: number, values: unknown[]) => void} */
function checkKeys(method, index, offset, values) {
  values.forEach((value, k) =>
    checkFloat(method, `${ROW_KEYS[offset + k]} of row ${index}`, value),
  );
}

/** @type {(method: string, row: any, index: number, floats: Float32Array, at: number) => void} */
function encodeBase(method, row, index, floats, at) {
  // Named reads are several times quicker than computed ones.
  const { x = 0, y = 0, z = 0, sx = 1, sy = 1, sz = 1, r = 1, g = 1, b = 1, a = 1 } = row;
  if (
    typeof x !== 'number' ||
    typeof y !== 'number' ||
    typeof z !== 'number' ||
    typeof sx !== 'number' ||
    typeof sy !== 'number' ||
    typeof sz !== 'number' ||
    typeof r !== 'number' ||
    typeof g !== 'number' ||
    typeof b !== 'number' ||
    typeof a !== 'number' ||
    !(
      x * x + y * y + z * z + (sx * sx + sy * sy + sz * sz) + (r * r + g * g + b * b + a * a) <
      1e76
    )
  ) {
    checkKeys(method, index, 0, [x, y, z, sx, sy, sz, r, g, b, a]);
  }
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = sx;
  floats[at + 4] = sy;
  floats[at + 5] = sz;
  floats[at + 6] = r;
  floats[at + 7] = g;
  floats[at + 8] = b;
  floats[at + 9] = a;
}

/** @type {typeof encodeBase} */
function encodeRotation(method, row, index, floats, at) {
  const { qx = 0, qy = 0, qz = 0, qw = 1 } = row;
  if (!(isFloat(qx) && isFloat(qy) && isFloat(qz) && isFloat(qw)))
    checkKeys(method, index, ROTATION, [qx, qy, qz, qw]);
  quaternion[0] = qx;
  quaternion[1] = qy;
  quaternion[2] = qz;
  quaternion[3] = qw;
  if (!normalise(quaternion, 0)) {
    throw wrongValue(method, `the rotation of row ${index}`, 'a quaternion that is not zero', [
      qx,
      qy,
      qz,
      qw,
    ]);
  }
  for (let k = 0; k < 4; k++) floats[at + ROTATION + k] = quaternion[k];
}

/** @type {(method: string, row: any, index: number, field: Field, staging: Staging, at: number) => void} */
function encodeAttribute(method, row, index, { name, size, offset, type }, staging, at) {
  const value = row[name];
  const integers = type === 'uint32';
  const shaped = size === 1 || value === undefined || (isObject(value) && value.length === size);
  let k = 0;
  for (; shaped && k < size; k++) {
    const item = value === undefined ? 0 : size === 1 ? value : value[k];
    if (integers && isUint32(item)) staging.words[at + offset + k] = item;
    else if (!integers && isFloat(item)) staging.floats[at + offset + k] = item;
    else break;
  }
  if (k === size) return;
  const [label, check] = [`${name} of row ${index}`, integers ? checkUint32 : checkFloat];
  const values =
    size === 1 ? [check(method, label, value)] : checkVector(method, label, value, size, check);
  (integers ? staging.words : staging.floats).set(values, at + offset);
}

/**
 * Takes a row's `kind` or `layers`, unless an attribute has that name. Any value but a number is the
 * caller's own, as in `kind: 'oak'`.
 * @type {(encoding: Encoding, name: string, value: number, index: number) => void}
 */
function encodeSide({ method, layout, sides }, name, value, index) {
  const { check, initial } = SIDE_COLUMNS[name];
  if (value === initial || layout.fieldNamed.has(name)) return;
  check(method, `${name} of row ${index}`, value);
  const values = (sides[name] ??= []);
  while (values.length < index) values.push(initial);
  values.push(value);
}

/**
 * What few rows need. It stands apart so that V8 can inline the rest into the loop over the rows.
 * @type {(encoding: Encoding, row: any, index: number, floats: Float32Array, at: number) => void}
 */
function encodeExtras(encoding, row, index, floats, at) {
  const { method, layout, origin } = encoding;
  const { matrix, kind, layers } = row;
  if (!layout.rotated && (row.qx || row.qy || row.qz))
    throw new RangeError(
      `${method}: row ${index} turns, but the buffer was not made with {rotation: true}`,
    );
  const byMatrix = matrix !== undefined;
  if (byMatrix && placesItself(row))
    throw new RangeError(`${method}: row ${index} has both a matrix and a key such as x, sx or qx`);
  if (byMatrix) place(decompose(method, matrix, layout.rotated, index), floats, at, layout.rotated);
  for (let axis = 0; origin !== NO_ORIGIN && axis < 3; axis++) {
    const given = byMatrix ? (matrix.elements ?? matrix)[12 + axis] : row[ROW_KEYS[axis]];
    if (given === undefined) continue;
    const shifted = given - origin[axis];
    if (!isFloat(shifted))
      checkFloat(method, `${ROW_KEYS[axis]} of row ${index}, less origin`, shifted);
    floats[at + axis] = shifted;
  }
  if (typeof kind === 'number') encodeSide(encoding, 'kind', kind, index);
  if (typeof layers === 'number') encodeSide(encoding, 'layers', layers, index);
}

/** @type {(encoding: Encoding, row: any, index: number, staging: Staging) => void} */
function encodeRow(encoding, row, index, staging) {
  const { method, layout, origin } = encoding;
  const { stride, rotated, custom } = layout;
  if (!isObject(row) || Array.isArray(row) || ArrayBuffer.isView(row)) {
    throw wrongType(method, `row ${index}`, 'an object such as {x, y, z}', row);
  }
  if ('position' in row || 'scale' in row || 'color' in row || 'rotation' in row)
    throw misnamedKey(method, row, index);
  if (
    'quaternion' in row &&
    !('qw' in row || 'matrix' in row || layout.fieldNamed.has('quaternion'))
  )
    throw misnamedKey(method, row, index);
  const at = index * stride;
  encodeBase(method, row, index, staging.floats, at);
  if (rotated) encodeRotation(method, row, index, staging.floats, at);
  const hasExtras =
    row.matrix !== undefined ||
    (row.kind ?? row.layers) !== undefined ||
    (!rotated && (row.qx || row.qy || row.qz));
  if (hasExtras || origin !== NO_ORIGIN) encodeExtras(encoding, row, index, staging.floats, at);
  for (let k = 0; k < custom.length; k++)
    encodeAttribute(method, row, index, custom[k], staging, at);
}

/** @type {(method: string, row: object, index: number) => Error} */
function misnamedKey(method, row, index) {
  const key = ['position', 'scale', 'color', 'rotation', 'quaternion'].find((name) => name in row);
  return new TypeError(
    `${method}: row ${index} has "${key}"; its keys are ${ROW_KEYS.join(' ')} matrix`,
  );
}

/** @param {any} row */
function placesItself({ x, y, z, sx, sy, sz, qx, qy, qz, qw }) {
  return (x ?? y ?? z ?? sx ?? sy ?? sz ?? qx ?? qy ?? qz ?? qw) !== undefined;
}

/**
 * The bytes of whole records, off the heap and good until the next call, and their layers and kinds.
 * The buffer is not touched until all rows have passed, so an iterator may call the library.
 * @param {string} method
 * @param {Layout} layout
 * @param {any} rows
 * @returns {{records: Uint8Array, sides: SideValues}}
 */
export function encodeRows(method, layout, rows, origin = NO_ORIGIN) {
  const { stride } = layout;
  if (isTypedArray(rows, 'Float32Array')) {
    checkAttached(method, 'rows', rows.buffer);
    if (rows.length % stride)
      throw wrongValue(method, 'rows.length', `a multiple of ${stride}`, rows.length);
    const moves = origin.some(Boolean);
    const floats = moves ? rows.slice() : rows;
    for (let at = 0; moves && at < floats.length; at += stride) {
      for (let axis = 0; axis < 3; axis++) floats[at + axis] -= origin[axis];
    }
    return { records: stableBytes(floats), sides: {} };
  }
  if (!isObject(rows) || !(Symbol.iterator in rows) || ArrayBuffer.isView(rows)) {
    throw wrongType(method, 'rows', 'an iterable of objects or a Float32Array', rows);
  }

  const [spareReference, spare] = [spareStaging, spareStaging?.deref()];
  spareStaging = undefined;
  const expected = Array.isArray(rows) ? rows.length * stride : 0;
  let staging = spare ?? new Staging(LEAST_STAGING);
  /** @type {Encoding} */
  const encoding = { method, layout, origin, sides: {} };
  let count = 0;
  for (const row of /** @type {Iterable<unknown>} */ (rows)) {
    const { words } = staging;
    if ((count + 1) * stride > words.length) {
      const length = expected > words.length ? expected : 2 * words.length;
      allocated(method, Number(words.byteLength < 2 ** 31 && expected <= 2 ** 29));
      (staging = new Staging(length)).words.set(words);
    }
    encodeRow(encoding, row, count++, staging);
  }
  spareStaging = staging === spare ? spareReference : new WeakRef(staging);
  /** @type {SideValues} */
  const sides = {};
  for (const name in encoding.sides) {
    const { Type, initial } = SIDE_COLUMNS[name];
    const values = (sides[name] = new Type(count).fill(initial));
    values.set(encoding.sides[name]);
  }
  return { records: new Uint8Array(staging.floats.buffer, 0, count * stride * 4), sides };
}

/**
 * @param {Layout} layout
 * @param {number} at in `heap.f32`
 * @param {any} out
 * @returns {Instance}
 */
export function decodeRow({ rotated, custom }, at, out) {
  const floats = heap.f32;
  out.x = floats[at];
  out.y = floats[at + 1];
  out.z = floats[at + 2];
  out.sx = floats[at + 3];
  out.sy = floats[at + 4];
  out.sz = floats[at + 5];
  out.r = floats[at + 6];
  out.g = floats[at + 7];
  out.b = floats[at + 8];
  out.a = floats[at + 9];
  if (rotated) {
    out.qx = floats[at + 10];
    out.qy = floats[at + 11];
    out.qz = floats[at + 12];
    out.qw = floats[at + 13];
  }
  for (let k = 0; k < custom.length; k++) decodeAttribute(custom[k], at, out);
  return out;
}

/**
 * A typed array in `out` is filled. A plain one may be from an earlier call, and have been kept.
 * @param {Field} field
 * @param {number} at
 * @param {any} out
 */
function decodeAttribute({ name, size, offset, type }, at, out) {
  const integers = type === 'uint32';
  const start = at + offset;
  if (size === 1) {
    out[name] = integers ? heap.u32[start] : heap.f32[start];
    return;
  }
  let values = out[name];
  const fits = values instanceof (integers ? Uint32Array : Float32Array) && values.length === size;
  if (!fits) values = out[name] = new Array(size);
  for (let k = 0; k < size; k++) values[k] = integers ? heap.u32[start + k] : heap.f32[start + k];
}
