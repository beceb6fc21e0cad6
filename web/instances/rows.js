/** Turns rows, columns and quaternions into checked floats, and records back into rows. */
import {
  checkArray,
  checkAttached,
  checkFloat,
  checkVector,
  copyChecked,
  isFloat,
  isObject,
  isTypedArray,
  wrongType,
  wrongValue,
} from '../core/check.js';
import { allocated, stableBytes } from '../core/core.js';
import { BASE_KEYS, ROTATION_KEYS } from '../core/layout.js';
import { ROTATION } from '../generated/boundary.js';

/** @import { Field, Layout } from '../core/layout.js' */

/**
 * The quaternion and the user's attributes are there where the layout has them.
 * @typedef {Record<'x' | 'y' | 'z' | 'sx' | 'sy' | 'sz' | 'r' | 'g' | 'b' | 'a', number> &
 *   Partial<Record<'qx' | 'qy' | 'qz' | 'qw', number>> & Record<string, any>} Instance
 */
/** @typedef {Iterable<Partial<Instance>> | Float32Array} Rows */

/** What a new instance holds, up to the end of the rotation. */
const DEFAULTS = [0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1];
const KEYS = [...BASE_KEYS, ...ROTATION_KEYS];

/**
 * Whether the quaternion at `at` is finite and not zero.
 * @param {Float32Array} q
 * @param {number} at
 */
export function isValidRotation(q, at) {
  const squared = q[at] ** 2 + q[at + 1] ** 2 + q[at + 2] ** 2 + q[at + 3] ** 2;
  return squared > 0 && squared < Infinity;
}

/**
 * Scales the quaternion at `at` to length 1. One that is so already, as nearly as floats can be,
 * keeps its bits: an instance read and written back does not drift.
 * @param {string} method
 * @param {string} name
 * @param {{[index: number]: number}} q
 * @param {number} at
 */
export function normalise(method, name, q, at) {
  const [x, y, z, w] = [q[at], q[at + 1], q[at + 2], q[at + 3]];
  const squared = x * x + y * y + z * z + w * w;
  const length = squared > 1e-300 ? Math.sqrt(squared) : Math.hypot(x, y, z, w);
  if (!length) throw wrongValue(method, name, 'a quaternion that is not zero', [x, y, z, w]);
  if (Math.abs(length - 1) < 2 ** -24) return;
  for (let k = 0; k < 4; k++) q[at + k] /= length;
}

/**
 * @param {string} method
 * @param {Layout} layout
 * @param {any} row
 * @param {number} index
 * @param {number[]} record
 */
function encodeRow(method, layout, row, index, record) {
  if (!isObject(row) || Array.isArray(row) || ArrayBuffer.isView(row)) {
    throw wrongType(method, `row ${index}`, 'an object such as {x, y, z}', row);
  }
  if ('position' in row || 'scale' in row || 'color' in row || 'rotation' in row) {
    const key = ['position', 'scale', 'color', 'rotation'].find((name) => name in row);
    throw new TypeError(`${method}: row ${index} has "${key}"; its keys are ${KEYS.join(' ')}`);
  }
  // Named reads are several times quicker than computed ones.
  const values = [row.x, row.y, row.z, row.sx, row.sy, row.sz, row.r, row.g, row.b, row.a];
  if (layout.rotated) values.push(row.qx, row.qy, row.qz, row.qw);
  for (let k = 0; k < values.length; k++) {
    const value = values[k] === undefined ? DEFAULTS[k] : values[k];
    record[k] = isFloat(value) ? value : checkFloat(method, `${KEYS[k]} of row ${index}`, value);
  }
  if (layout.rotated) normalise(method, `the rotation of row ${index}`, record, ROTATION);

  for (const { name, size, offset } of layout.custom) {
    const value = row[name];
    const label = `${name} of row ${index}`;
    if (value === undefined) record.fill(0, offset, offset + size);
    else if (size === 1) record[offset] = checkFloat(method, label, value);
    else record.splice(offset, size, ...checkVector(method, label, value, size, checkFloat));
  }
}

/**
 * The bytes of whole records, off the heap. The buffer is not touched until all rows have passed,
 * and an iterator may call the library as it likes.
 * @param {string} method
 * @param {Layout} layout
 * @param {any} rows
 */
export function encodeRows(method, layout, rows) {
  const { stride } = layout;
  if (isTypedArray(rows, 'Float32Array')) {
    checkAttached(method, 'rows', rows.buffer);
    if (rows.length % stride === 0) return stableBytes(rows);
    throw wrongValue(method, 'rows.length', `a multiple of ${stride}`, rows.length);
  }
  if (!isObject(rows) || !(Symbol.iterator in rows) || ArrayBuffer.isView(rows)) {
    throw wrongType(method, 'rows', 'an iterable of objects or a Float32Array', rows);
  }

  const record = new Array(stride).fill(0);
  let floats = new Float32Array(16 * stride);
  let count = 0;
  for (const row of /** @type {Iterable<unknown>} */ (rows)) {
    encodeRow(method, layout, row, count, record);
    if (count * stride === floats.length) {
      allocated(method, Number(floats.byteLength < 2 ** 31));
      const full = floats;
      floats = new Float32Array(2 * full.length);
      floats.set(full);
    }
    for (let k = 0, at = stride * count++; k < stride; k++) floats[at + k] = record[k];
  }
  return new Uint8Array(floats.buffer, 0, count * stride * 4);
}

/**
 * The bits of one field's values, off the heap.
 * @param {string} method
 * @param {Field} field
 * @param {unknown} values
 * @param {number} room how many instances there are to write to
 */
export function encodeColumn(method, { name, size }, values, room) {
  const column = checkArray(method, 'values', values);
  const { length } = column;
  if (length % size || length > room * size) {
    throw wrongValue(method, 'values.length', `a multiple of ${size} up to ${room * size}`, length);
  }
  if (isTypedArray(column, 'Float32Array')) {
    const bytes = stableBytes(/** @type {Float32Array} */ (column));
    return new Uint32Array(bytes.buffer, bytes.byteOffset, length);
  }
  const numbers = copyChecked(method, 'values', column, new Float64Array(length), checkFloat);
  for (let at = 0; name === 'rotation' && at < length; at += 4) {
    normalise(method, `row ${at / 4} of values`, numbers, at);
  }
  return new Uint32Array(new Float32Array(numbers).buffer);
}

/**
 * @param {Layout} layout
 * @param {Float32Array} floats
 * @param {number} at
 * @param {any} out
 * @returns {Instance}
 */
export function decodeRow(layout, floats, at, out) {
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
  for (let k = 0; layout.rotated && k < 4; k++) out[ROTATION_KEYS[k]] = floats[at + ROTATION + k];
  for (const { name, size, offset } of layout.custom) {
    const start = at + offset;
    out[name] = size === 1 ? floats[start] : Array.from(floats.subarray(start, start + size));
  }
  return out;
}
