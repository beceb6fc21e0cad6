/** Turns matrices into placements: an instance's position, scale and quaternion, in ten floats. */
import { checkVector, isObject, wrongType, wrongValue, checkArray } from '../base/check.js';
import { core, exchange, heap } from '../core/core.js';
import { sendPieces } from '../core/transfer.js';
import {
  MATRIX_FAULTS,
  MATRIX_NOT_FINITE,
  MATRIX_PROJECTS,
  MATRIX_SHEARS,
  MATRIX_TURNS,
  PLACEMENT_FLOATS,
  PLACEMENT_ROTATION,
  ROTATION,
} from '../generated/boundary.js';

/** @import { Matrix } from '../base/check.js' */

/** @type {Record<number, string>} */
const FAULTS = {
  [MATRIX_NOT_FINITE]: 'is not finite as 32-bit floats',
  [MATRIX_PROJECTS]: 'projects: its last row must be 0, 0, 0, 1',
  [MATRIX_SHEARS]: 'shears, which an instance cannot',
  [MATRIX_TURNS]: 'turns, but the buffer was not made with {rotation: true}',
};

const MATRIX_BYTES = 16 * 4;
const numbers = new Float32Array(16);

/**
 * Copies a placement into a record.
 * @param {number} from in `heap.f32`
 * @param {Float32Array} floats
 * @param {number} at
 * @param {boolean} rotated
 */
export function place(from, floats, at, rotated) {
  const { f32 } = heap;
  for (let k = 0; k < PLACEMENT_ROTATION; k++) floats[at + k] = f32[from + k];
  for (let k = 0; rotated && k < 4; k++)
    floats[at + ROTATION + k] = f32[from + PLACEMENT_ROTATION + k];
}

/**
 * Returns where the placement is in `heap.f32`, until the next call into the core.
 * @param {string} method
 * @param {any} matrix
 * @param {boolean} rotated
 * @param {number} [row] whose matrix it is
 */
export function decompose(method, matrix, rotated, row) {
  const elements = matrix?.elements ?? matrix;
  // Not straight into the heap, since a getter among them may call the library.
  let sound = isObject(elements) && elements.length === 16;
  for (let k = 0; sound && k < 16; k++) {
    const value = elements[k];
    if (typeof value === 'number') numbers[k] = value;
    else sound = false;
  }
  heap.f32.set(numbers, exchange / 4);
  const placement = exchange + MATRIX_BYTES;
  const fault = sound
    ? core.ib_matrices_decompose(placement, exchange, 1, rotated)
    : MATRIX_NOT_FINITE;
  if (!fault) return placement / 4;
  const name = row === undefined ? 'matrix' : `matrix of row ${row}`;
  checkVector(method, name, matrix, 16);
  throw new RangeError(`${method}: the ${name} ${FAULTS[fault]}`);
}

/**
 * Writes a placement for each matrix to a block of the heap.
 * @param {string} method
 * @param {Float32Array | Float64Array} matrices
 * @param {number[]} origin subtracted from each position
 * @param {boolean} rotated
 * @param {number} block
 */
export function decomposeAll(method, matrices, origin, rotated, block) {
  const moves = origin.some(Boolean);
  sendPieces(matrices, 'f32', 16, (address, first, count) => {
    for (let k = 12; moves && k < 16 * count; k += 16) {
      for (let axis = 0; axis < 3; axis++) {
        heap.f32[address / 4 + k + axis] = matrices[16 * first + k + axis] - origin[axis];
      }
    }
    const fault = core.ib_matrices_decompose(
      block + first * PLACEMENT_FLOATS * 4,
      address,
      count,
      rotated,
    );
    if (!fault) return;
    const number = first + Math.floor(fault / MATRIX_FAULTS);
    throw new RangeError(`${method}: matrix ${number} ${FAULTS[fault % MATRIX_FAULTS]}`);
  });
}

/**
 * Copies the matrix that the core has left in the exchange.
 * @param {string} method
 * @param {Matrix} out
 */
export function copyMatrixOut(method, out) {
  if (!isObject(out)) throw wrongType(method, 'out', 'a matrix', out);
  /** @type {any} */
  const elements = checkArray(method, 'out', 'elements' in out ? out.elements : out);
  if (elements.length !== 16) throw wrongValue(method, 'out', '16 numbers', elements);
  if (elements[Symbol.toStringTag]?.startsWith('Float') === false) {
    throw wrongType(method, 'out', 'an array that can hold fractions', elements);
  }
  for (let k = 0; k < 16; k++) elements[k] = heap.f32[exchange / 4 + k];
}
