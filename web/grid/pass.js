import { checkFloat, checkVector, isFloat } from '../check.js';
import { allocated, core, exchange, heap, passDoubles, withCopy } from '../core.js';
import { DEFAULT_LAYOUT, MATRIX_LAYOUT } from '../layout.js';
import { Lifetime } from '../lifetime.js';
import { StoreSource } from '../source.js';
import { Store } from '../store.js';

/** @import { CellKinds } from './cell-kinds.js' */

/**
 * `position` and `matrix` are used again for the next cell.
 * @callback TransformCallback
 * @param {number[]} position the cell's centre in the world
 * @param {number} cell
 * @param {number[]} matrix set to that translation and the cell's size
 * @returns {ArrayLike<number> | void} 16 numbers to use instead
 */

/** @typedef {{open: (method: string) => number, origin: number[], cellSize: number[]}} Grid */
/** @typedef {{frustum: number[], cells: number[]}} View the core's `grid_view`, in two parts */

/** From the core's `plan_status`. */
const PLAN_READY = 1;
/** A `cell_change` is x, y, z, the value and a row. */
const CHANGE_WORDS = 5;

/**
 * The pass of each group, which must outlive it.
 * @type {WeakMap<object, Pass>}
 */
const passesOfGroups = new WeakMap();

/** The groups of one render call, which the same call of the next frame takes over. */
export class Pass {
  #address;
  #lifetime;
  #kinds;
  #getTransform;
  #epoch = -1;
  /** @type {StoreSource[]} */
  #groups = [];

  /**
   * @param {string} method
   * @param {CellKinds} kinds
   * @param {TransformCallback | undefined} getTransform
   */
  constructor(method, kinds, getTransform) {
    this.#kinds = kinds;
    this.#getTransform = getTransform;
    this.#address = allocated(method, core.ib_grouping_new(getTransform ? 1 : 0));
    this.#lifetime = new Lifetime(
      this,
      'InstancedRenderContext',
      core.ib_grouping_free,
      this.#address,
    );
    this.#lifetime.endWith(kinds.lifetime);
  }

  /**
   * Brings the groups up to date. If it throws, they are as they were.
   * @param {string} method
   * @param {Grid} grid
   * @param {View} view
   */
  update(method, grid, view) {
    const kinds = this.#kinds;
    while (this.#plan(method, grid, view) !== PLAN_READY) kinds.learn(method);
    const commit = (/** @type {number} */ matrices) =>
      allocated(method, core.ib_grouping_commit(this.#address, kinds.address, matrices));
    const matrices = this.#getTransform && this.#askTransforms(method, grid, this.#getTransform);
    if (matrices?.length) withCopy(method, matrices, commit);
    else commit(0);
    this.#epoch = kinds.epoch;
  }

  /**
   * @param {string} method
   * @param {Grid} grid
   * @param {View} view
   */
  #plan(method, grid, view) {
    const { address, epoch } = this.#kinds;
    passDoubles(view.frustum);
    heap.u32.set(view.cells, exchange / 4 + view.frustum.length * 2);
    const afresh = Number(epoch !== this.#epoch);
    return allocated(
      method,
      core.ib_grouping_plan(this.#address, grid.open(method), address, exchange, afresh),
    );
  }

  /**
   * A matrix for each cell that the plan adds.
   * @param {string} method
   * @param {Grid} grid
   * @param {TransformCallback} getTransform
   */
  #askTransforms(method, { origin, cellSize }, getTransform) {
    const plan = core.ib_grouping_changes(this.#address) / 4;
    const start = heap.u32[plan] / 4;
    const count = heap.u32[plan + 1];
    const matrices = new Float32Array(count * 16);
    const position = [0, 0, 0];
    const matrix = new Array(16).fill(0);
    let used = 0;
    for (let at = start; at < start + count * CHANGE_WORDS; at += CHANGE_WORDS) {
      const cell = heap.u32[at + 3];
      if (!cell) continue;
      for (let k = 0; k < 16; k++) matrix[k] = k === 15 ? 1 : 0;
      for (let axis = 0; axis < 3; axis++) {
        position[axis] = origin[axis] + ((heap.u32[at + axis] | 0) + 0.5) * cellSize[axis];
        matrix[12 + axis] = position[axis];
        matrix[5 * axis] = cellSize[axis];
      }
      const returned = getTransform(position, cell, matrix);
      const answer = returned === undefined ? matrix : returned;
      let sound = answer?.length === 16;
      for (let k = 0; sound && k < 16; k++) {
        sound = isFloat(answer[k]);
        if (sound) matrices[used++] = answer[k];
      }
      if (!sound) {
        const place = new Int32Array(heap.u32.buffer, at * 4, 3).join(', ');
        checkVector(
          method,
          `getTransform's matrix for the cell at (${place})`,
          answer,
          16,
          checkFloat,
        );
      }
    }
    return matrices.subarray(0, used);
  }

  /**
   * Undefined if that group has never had a cell.
   * @param {number} number
   */
  group(number) {
    const address = !this.#groups[number] && core.ib_grouping_group(this.#address, number);
    if (address) {
      const layout = this.#getTransform ? MATRIX_LAYOUT : DEFAULT_LAYOUT;
      const group = new StoreSource('group', layout, () => new Store(address, this.#lifetime));
      passesOfGroups.set(group, this);
      this.#groups[number] = group;
    }
    return /** @type {StoreSource | undefined} */ (this.#groups[number]);
  }
}
