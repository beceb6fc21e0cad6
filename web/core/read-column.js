import {
  checkAttached,
  checkChoice,
  checkInteger,
  isTypedArray,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { core, heap } from './core.js';
import { readSideColumn, SIDE_COLUMNS } from './side-columns.js';
import { receivePieces } from './transfer.js';

/** @import { Store } from './store.js' */

/** @typedef {Float32Array | Uint32Array | Uint16Array | Uint8Array} Column */

/**
 * @typedef {object} ColumnSource
 * @property {Store} store
 * @property {number} start the address of its first record
 * @property {number} total how many it has
 * @property {string[]} names of its columns
 */

/**
 * `getColumn`, for every kind of source.
 * @param {string} method
 * @param {ColumnSource} source
 * @param {string} name
 * @param {number} first
 * @param {number | undefined} count
 * @param {Column | undefined} out
 * @returns {Column}
 */
export function readColumn(method, { store, start, total, names }, name, first, count, out) {
  checkChoice(method, 'name', name, names);
  checkInteger(method, 'first', first, 0, total);
  const rows =
    count === undefined ? total - first : checkInteger(method, 'count', count, 0, total - first);
  const { layout } = store;
  const field = layout.fieldNamed.get(name);
  const side = field ? undefined : SIDE_COLUMNS[name];
  const size = field?.size ?? (side ? 1 : 16);
  /** @type {new (length: number) => Column} */
  const Type = side?.Type ?? (field?.type === 'uint32' ? Uint32Array : Float32Array);
  const length = rows * size;
  if (out !== undefined) {
    if (!isTypedArray(out, Type.name)) throw wrongType(method, 'out', `a ${Type.name}`, out);
    checkAttached(method, 'out', out.buffer);
    if (out.length < length)
      throw wrongValue(method, 'out.length', `at least ${length}`, out.length);
  }

  // A view of the heap may overlap the records that are yet to be read.
  const direct = out && out.buffer !== heap.u8.buffer;
  const column = out && direct ? out.subarray(0, length) : new Type(length);
  const { stride, rotated } = layout;
  const recordAt = (/** @type {number} */ row) => start + (first + row) * stride * 4;
  if (field) {
    receivePieces(column, field.type === 'uint32' ? 'u32' : 'f32', size, (to, row, many) =>
      core.ib_copy_strided(to, size, recordAt(row) + field.offset * 4, stride, size, many),
    );
  } else if (side) {
    readSideColumn(method, store, side, first, column);
  } else {
    receivePieces(column, 'f32', size, (to, row, many) =>
      core.ib_matrices_compose(to, recordAt(row), many, stride, rotated),
    );
  }
  if (out && !direct) out.set(column);
  return out ?? column;
}
