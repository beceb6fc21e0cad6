/** Checks packed arrays of values, and writes them into records. */
import {
  checkArray,
  checkChoice,
  checkFinite,
  checkFloat,
  checkRecord,
  checkUint32,
  copyChecked,
  isFloat,
  isTypedArray,
  wrongValue,
} from '../base/check.js';
import { core, heap, withBlock } from '../core/core.js';
import { columnNamed, RGB, ROTATION_KEYS } from '../core/layout.js';
import { reserveSideColumns, SIDE_COLUMNS, writeSideColumns } from '../core/side-columns.js';
import { sendPieces } from '../core/transfer.js';
import { COLOR, PLACEMENT_FLOATS, ROTATION, SCALE } from '../generated/boundary.js';
import { decomposeAll } from './matrices.js';
import { checkOrigin, NO_ORIGIN, normalise } from './rows.js';

/** @import { Vector } from '../base/check.js' */
/** @import { Field, Layout } from '../core/layout.js' */
/** @import { Store } from '../core/store.js' */

/**
 * Checked values for consecutive instances, none of them in the heap.
 * @typedef {object} CheckedColumns
 * @property {number} count
 * @property {{field: Field, values: Float32Array | Uint32Array}[]} fields
 * @property {Float32Array | Float64Array} [matrices]
 * @property {Record<string, ArrayBufferView>} sides by the name of a side column
 * @property {number[]} origin still to be subtracted from the matrices
 */

/** @param {unknown} values */
const isBytes = (values) =>
  isTypedArray(values, 'Uint8Array') || isTypedArray(values, 'Uint8ClampedArray');

/**
 * An array of that type as it is, or copied if it is in the heap, where a write could reach it.
 * @param {any} values
 * @param {string} type
 */
function asIs(values, type) {
  return isTypedArray(values, type) && (values.buffer === heap.u8.buffer ? values.slice() : values);
}

/**
 * @param {string} method
 * @param {string} label
 * @param {ArrayLike<any>} values
 * @param {number[]} shifts subtracted from each group of values
 * @param {number} divisor
 */
function toFloats(method, label, values, shifts, divisor) {
  const floats = new Float32Array(values.length);
  for (let i = 0, k = 0; i < floats.length; i++, k = k + 1 < shifts.length ? k + 1 : 0) {
    const value = values[i];
    const shifted = typeof value === 'number' ? (value - shifts[k]) / divisor : value;
    floats[i] = isFloat(shifted) ? shifted : checkFloat(method, `${label}[${i}]`, shifted);
  }
  return floats;
}

/**
 * @param {string} method
 * @param {string} label
 * @param {Field} field
 * @param {ArrayLike<any>} values
 * @param {number[]} origin
 * @returns {Float32Array | Uint32Array}
 */
function encodeField(method, label, { offset, size, type, name }, values, origin) {
  if (type === 'uint32') {
    return (
      asIs(values, 'Uint32Array') ||
      copyChecked(method, label, values, new Uint32Array(values.length), checkUint32)
    );
  }
  const shifts = offset < SCALE ? origin.slice(offset, offset + size) : [0];
  const raw = !shifts.some(Boolean) && asIs(values, 'Float32Array');
  if (raw) return raw;
  const isByteColor = offset >= COLOR && offset < ROTATION && isBytes(values);
  if (name !== 'rotation') return toFloats(method, label, values, shifts, isByteColor ? 255 : 1);
  const numbers = copyChecked(method, label, values, new Float64Array(values.length), checkFloat);
  for (let at = 0; at < numbers.length; at += 4) {
    if (!normalise(numbers, at)) {
      throw wrongValue(
        method,
        `row ${at / 4} of ${label}`,
        'a quaternion that is not zero',
        [0, 0, 0, 0],
      );
    }
  }
  return new Float32Array(numbers);
}

/**
 * @param {string} method
 * @param {string} label
 * @param {CheckedColumns} checked
 * @param {string | Field} column a field, or else `matrix` or a side column's name
 * @param {ArrayLike<any>} values
 */
function addColumn(method, label, checked, column, values) {
  const { length } = values;
  if (typeof column === 'object') {
    checked.fields.push({
      field: column,
      values: encodeField(method, label, column, values, checked.origin),
    });
  } else if (column in SIDE_COLUMNS) {
    const { Type, check } = SIDE_COLUMNS[column];
    checked.sides[column] =
      asIs(values, Type.name) || copyChecked(method, label, values, new Type(length), check);
  } else {
    checked.matrices =
      asIs(values, 'Float32Array') ||
      asIs(values, 'Float64Array') ||
      copyChecked(method, label, values, new Float64Array(length), checkFinite);
  }
}

/** @param {string | Field} column */
const sizeOf = (column) =>
  typeof column === 'object' ? column.size : column in SIDE_COLUMNS ? 1 : 16;

/**
 * The arguments of `setColumn`.
 * @param {string} method
 * @param {Layout} layout
 * @param {string} name
 * @param {unknown} values
 * @param {number} room how many instances there are to write to
 */
export function checkColumn(method, layout, name, values, room) {
  checkChoice(method, 'name', name, layout.writableColumns);
  const column = columnNamed(layout, name);
  const size = sizeOf(column);
  const array = checkArray(method, 'values', values);
  const { length } = array;
  if (length % size || length > room * size) {
    throw wrongValue(method, 'values.length', `a multiple of ${size} up to ${room * size}`, length);
  }
  /** @type {CheckedColumns} */
  const checked = { count: length / size, fields: [], sides: {}, origin: NO_ORIGIN };
  addColumn(method, 'values', checked, column, array);
  return checked;
}

/**
 * Throws if two of the columns set the same value.
 * @param {string} method
 * @param {{name: string, column: string | Field}[]} given
 */
export function checkDisjoint(method, given) {
  /** @type {string[]} */
  const setters = [];
  for (const { name, column } of given) {
    if (typeof column === 'string' && column in SIDE_COLUMNS) continue;
    const words =
      typeof column === 'object'
        ? Array.from({ length: column.size }, (_, k) => column.offset + k)
        : [...Array(COLOR).keys(), -1];
    // The quaternion counts as word -1, since without one its words are the caller's attributes.
    for (const word of name === 'rotation' ? [-1] : words) {
      if (setters[word + 1]) {
        const hint = word === COLOR + 3 ? '; use rgb for a colour without its alpha' : '';
        throw new RangeError(
          `${method}: ${setters[word + 1]} and ${name} set the same values${hint}`,
        );
      }
      setters[word + 1] = name;
    }
  }
}

/**
 * A quaternion is normalised whole, so its single keys become one column.
 * @param {string} method
 * @param {Map<string, ArrayLike<any>>} arrays
 */
function joinRotationKeys(method, arrays) {
  const keys = ROTATION_KEYS.filter((key) => arrays.has(key));
  if (!keys.length) return;
  if (arrays.has('rotation'))
    throw new RangeError(`${method}: rotation and ${keys[0]} set the same values`);
  const parts = ROTATION_KEYS.map((key) => arrays.get(key));
  const { length } = /** @type {ArrayLike<any>} */ (arrays.get(keys[0]));
  const joined = new Float64Array(4 * length);
  parts.forEach((part, k) => {
    const key = ROTATION_KEYS[k];
    if (part && part.length !== length)
      throw wrongValue(method, `${key}.length`, `${length}, as ${keys[0]} has`, part.length);
    const values = part && copyChecked(method, key, part, new Float64Array(length), checkFloat);
    for (let i = 0; i < length; i++) joined[4 * i + k] = values ? values[i] : Number(k === 3);
    arrays.delete(key);
  });
  arrays.set('rotation', joined);
}

/**
 * The arguments of `addColumns`.
 * @param {string} method
 * @param {Layout} layout
 * @param {Record<string, any>} columns
 * @param {{origin?: Vector}} options
 */
export function checkColumns(method, layout, columns, options) {
  const origin = checkOrigin(method, options);
  checkRecord(method, 'columns', columns, layout.writableColumns);
  const arrays = new Map(
    Object.entries(columns).map(([name, values]) => [name, checkArray(method, name, values)]),
  );
  joinRotationKeys(method, arrays);
  const given = Array.from(arrays, ([name, values]) => ({
    name,
    values,
    column: columnNamed(layout, name),
  }));

  const ruler = given.find(({ name }) => name !== 'color');
  if (given.length && !ruler) {
    throw new RangeError(`${method}: color needs another column beside it, to tell RGB from RGBA`);
  }
  const count = ruler ? Math.floor(ruler.values.length / sizeOf(ruler.column)) : 0;
  for (const each of given) {
    const { name, values } = each;
    if (name === 'color' && values.length === 3 * count) each.column = RGB;
    const size = sizeOf(each.column);
    if (values.length === size * count) continue;
    const expected =
      each === ruler
        ? `a multiple of ${size}`
        : `${name === 'color' ? '3 or 4' : size} for each of the ${count} in ${ruler?.name}`;
    throw wrongValue(method, `${name}.length`, expected, values.length);
  }
  checkDisjoint(method, given);

  /** @type {CheckedColumns} */
  const checked = { count, fields: [], sides: {}, origin };
  for (const { name, values, column } of given) addColumn(method, name, checked, column, values);
  return checked;
}

/**
 * Writes the columns and marks the records that they change, or throws and changes nothing.
 * @param {string} method
 * @param {Store} store
 * @param {CheckedColumns} checked
 * @param {() => number} findFirst runs once all else has passed, and returns the first index
 */
export function writeColumns(method, store, checked, findFirst) {
  const { count, fields, matrices, sides, origin } = checked;
  const { rotated } = store.layout;
  const write = (/** @type {number} */ placements) => {
    if (matrices) decomposeAll(method, matrices, origin, rotated, placements);
    reserveSideColumns(method, store, sides);
    const first = findFirst();
    const address = store.open(method);
    for (const { field, values } of fields) {
      const { offset, size, type } = field;
      const moves = offset < COLOR || (rotated && offset >= ROTATION && offset < ROTATION + 4);
      sendPieces(values, type === 'uint32' ? 'u32' : 'f32', size, (from, row, many) =>
        core.ib_store_overwrite(address, first + row, many, offset, size, from, size, moves),
      );
    }
    if (matrices) core.ib_write_placements(address, first, count, placements, rotated);
    writeSideColumns(method, store, sides, first);
    return first;
  };
  return matrices ? withBlock(method, count * PLACEMENT_FLOATS * 4, write) : write(0);
}
