import { allocated, core, exchange, heap, passDoubles, withCopy } from '../core/core.js';
import { DEFAULT_LAYOUT, MATRIX_LAYOUT } from '../core/layout.js';
import { Lifetime } from '../core/lifetime.js';
import { StoreSource } from '../core/source.js';
import { Store } from '../core/store.js';
import { askTransforms } from './transforms.js';

/** @import { Grid } from './cell-grid.js' */
/** @import { CellKinds } from './cell-kinds.js' */
/** @import { TransformCallback } from './transforms.js' */

/** @typedef {{frustum: number[], cells: number[]}} View the core's `grid_view`, in two parts */

/** From the core's `plan_status`. */
const PLAN_READY = 1;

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
    passDoubles(view.frustum);
    heap.u32.set(view.cells, exchange / 4 + view.frustum.length * 2);
    const fromScratch = Number(kinds.epoch !== this.#epoch);
    allocated(
      method,
      core.ib_grouping_begin(this.#address, grid.open(method), exchange, fromScratch),
    );
    // A callback may dispose of the grid, so it is opened each time.
    const plan = () => core.ib_grouping_plan(this.#address, grid.open(method), kinds.address);
    while (allocated(method, plan()) !== PLAN_READY) kinds.learn(method);

    const commit = (/** @type {number} */ matrices) =>
      allocated(method, core.ib_grouping_commit(this.#address, kinds.address, matrices));
    const matrices =
      this.#getTransform && askTransforms(method, this.#address, grid, this.#getTransform);
    if (matrices?.length) withCopy(method, matrices, commit);
    else commit(0);
    this.#epoch = kinds.epoch;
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
