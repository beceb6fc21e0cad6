import { checkFloat, checkVector, isFloat } from '../core/check.js';
import { core, heap } from '../core/core.js';
import { ROW_CHANGE, VECTOR } from '../generated/boundary.js';

/** @import { Matrix } from '../core/check.js' */
/** @import { Grid } from './cell-grid.js' */

/**
 * `position` and `matrix` are used again for the next cell.
 * @callback TransformCallback
 * @param {number[]} position the cell's centre in the world
 * @param {number} cell
 * @param {number[]} matrix set to that translation and the cell's size
 * @returns {Matrix | void} 16 numbers to use instead
 */

/**
 * The x, y, z and value of each cell that a plan adds.
 * @param {number} grouping
 */
function addedCells(grouping) {
  const { u32 } = heap;
  const u16 = new Uint16Array(u32.buffer);
  const plan = core.ib_grouping_changes(grouping);
  const cells = [];
  let row = u32[(plan + VECTOR.items) / 4];
  for (let left = u32[(plan + VECTOR.count) / 4]; left; left--, row += ROW_CHANGE.bytes) {
    const start = (row + ROW_CHANGE.start) / 4;
    for (let x = 0, added = u16[(row + ROW_CHANGE.added) / 2]; added; x++, added >>= 1) {
      const value = u16[(row + ROW_CHANGE.values) / 2 + x];
      if (added & 1)
        cells.push((u32[start] | 0) + x, u32[start + 1] | 0, u32[start + 2] | 0, value);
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
    /** @type {any} */
    const given = returned === undefined ? matrix : returned;
    const answer = given?.length === undefined ? (given?.elements ?? given) : given;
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
