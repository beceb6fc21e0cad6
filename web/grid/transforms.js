import { checkFloat, checkVector, isFloat } from '../base/check.js';
import { core, heap } from '../core/core.js';
import { ROW_CHANGE, VECTOR } from '../generated/boundary.js';

/** @import { Matrix } from '../base/check.js' */
/** @import { Grid } from './grid-state.js' */

/**
 * `position` and `matrix` are used again for the next cell.
 * @callback TransformCallback
 * @param {number[]} position the cell's centre in the world
 * @param {number} cell
 * @param {number[]} matrix set to that translation and the cell's size
 * @returns {Matrix | void} 16 numbers to use instead
 */

/** Asks for one cell's matrix after another. */
export class TransformAsker {
  #position = [0, 0, 0];
  #matrix = new Array(16);
  /** The checked answer. */
  floats = new Float32Array(16);

  /**
   * @param {string} method
   * @param {Grid} grid
   * @param {TransformCallback} getTransform
   */
  constructor(method, grid, getTransform) {
    this.method = method;
    this.grid = grid;
    this.getTransform = getTransform;
  }

  /**
   * @param {number[]} at
   * @param {number} cell
   */
  ask(at, cell) {
    const { method, grid, getTransform } = this;
    const [position, matrix] = [this.#position, this.#matrix];
    for (let k = 0; k < 16; k++) matrix[k] = k === 15 ? 1 : 0;
    for (let axis = 0; axis < 3; axis++) {
      matrix[12 + axis] = position[axis] =
        grid.origin[axis] + (at[axis] + 0.5) * grid.cellSize[axis];
      matrix[5 * axis] = grid.cellSize[axis];
    }
    const x = position[0];
    const y = position[1];
    const z = position[2];
    const returned = getTransform(position, cell, matrix);
    const movedPosition = position[0] !== x || position[1] !== y || position[2] !== z;
    if (movedPosition && !returned && matrix[12] === x && matrix[13] === y && matrix[14] === z)
      throw new RangeError(
        `${method}: getTransform changed position, which is only for reading; change matrix[12] to matrix[14]`,
      );
    /** @type {any} */
    const given = returned === undefined ? matrix : returned;
    const answer = given?.length === undefined ? (given?.elements ?? given) : given;
    for (let k = 0; k < 16; k++) {
      if (answer?.length !== 16 || !isFloat(answer[k])) {
        checkVector(
          method,
          `the answer of getTransform at (${at.join(', ')})`,
          answer,
          16,
          checkFloat,
        );
      }
      this.floats[k] = answer[k];
    }
    return this.floats;
  }
}

/**
 * Writes a matrix to a block for each cell that a plan adds. A callback may grow the heap, so no view
 * of it is kept.
 * @param {string} method
 * @param {number} grouping
 * @param {Grid} grid
 * @param {TransformCallback} getTransform
 * @param {number} block
 */
export function askTransforms(method, grouping, grid, getTransform, block) {
  const asker = new TransformAsker(method, grid, getTransform);
  const half = (/** @type {number} */ address) => heap.u8[address] | (heap.u8[address + 1] << 8);
  const plan = core.ib_grouping_changes(grouping);
  const at = [0, 0, 0];
  let row = heap.u32[(plan + VECTOR.items) / 4];
  for (let left = heap.u32[(plan + VECTOR.count) / 4]; left; left--, row += ROW_CHANGE.bytes) {
    for (let axis = 0; axis < 3; axis++)
      at[axis] = heap.u32[(row + ROW_CHANGE.start) / 4 + axis] | 0;
    for (let x = 0, added = half(row + ROW_CHANGE.added); added; x++, at[0]++, added >>= 1) {
      if (!(added & 1)) continue;
      const floats = asker.ask(at, half(row + ROW_CHANGE.values + 2 * x));
      heap.f32.set(floats, block / 4);
      block += floats.byteLength;
    }
  }
}
