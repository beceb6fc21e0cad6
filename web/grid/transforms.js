import { checkFloat, checkVector, isFloat } from '../core/check.js';
import { core, heap } from '../core/core.js';

/** @import { Grid } from './cell-grid.js' */

/**
 * `position` and `matrix` are used again for the next cell.
 * @callback TransformCallback
 * @param {number[]} position the cell's centre in the world
 * @param {number} cell
 * @param {number[]} matrix set to that translation and the cell's size
 * @returns {ArrayLike<number> | void} 16 numbers to use instead
 */

/** A `row_change` in 32-bit words: x, y and z; the removed and added bits; 16 values; a pointer. */
const [BITS, VALUES, CHANGE_WORDS] = [3, 4, 13];

/**
 * The x, y, z and value of each cell that a plan adds.
 * @param {number} grouping
 */
function addedCells(grouping) {
  const { u32 } = heap;
  const plan = core.ib_grouping_changes(grouping) / 4;
  const cells = [];
  for (let row = 0, at = u32[plan] / 4; row < u32[plan + 1]; row++, at += CHANGE_WORDS) {
    for (let x = 0, added = u32[at + BITS] >>> 16; added; x++, added >>= 1) {
      const value = (u32[at + VALUES + (x >> 1)] >>> (16 * (x & 1))) & 0xffff;
      if (added & 1) cells.push((u32[at] | 0) + x, u32[at + 1] | 0, u32[at + 2] | 0, value);
    }
  }
  return cells;
}

/**
 * A matrix for each cell that a plan adds.
 * @param {string} method
 * @param {number} grouping
 * @param {Grid} grid
 * @param {TransformCallback} getTransform
 */
export function askTransforms(method, grouping, { origin, cellSize }, getTransform) {
  const cells = addedCells(grouping);
  const matrices = new Float32Array(cells.length * 4);
  const position = [0, 0, 0];
  const matrix = new Array(16);
  for (let at = 0; at < cells.length; at += 4) {
    for (let k = 0; k < 16; k++) matrix[k] = k === 15 ? 1 : 0;
    for (let axis = 0; axis < 3; axis++) {
      matrix[12 + axis] = position[axis] = origin[axis] + (cells[at + axis] + 0.5) * cellSize[axis];
      matrix[5 * axis] = cellSize[axis];
    }
    const returned = getTransform(position, cells[at + 3], matrix);
    const answer = returned === undefined ? matrix : returned;
    for (let k = 0; k < 16; k++) {
      if (answer?.length !== 16 || !isFloat(answer[k])) {
        const name = `the answer of getTransform at (${cells.slice(at, at + 3).join(', ')})`;
        checkVector(method, name, answer, 16, checkFloat);
      }
      matrices[4 * at + k] = answer[k];
    }
  }
  return matrices;
}
