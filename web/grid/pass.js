import { allocated, core, exchange, passDoubles, passIntegers, withCopy } from '../core/core.js';
import { DEFAULT_LAYOUT, MATRIX_LAYOUT } from '../core/layout.js';
import { Lifetime } from '../core/lifetime.js';
import { StoreSource } from '../core/source.js';
import { Store } from '../core/store.js';
import { GRID_VIEW, PLAN_READY } from '../generated/boundary.js';
import { askTransforms } from './transforms.js';

/** @import { Grid } from './cell-grid.js' */
/** @import { CellKinds } from './cell-kinds.js' */
/** @import { TransformCallback } from './transforms.js' */

/** @typedef {{viewProjection: number[], margin: number, cells: number[]}} View a `grid_view` */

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
    this.#address = allocated(method, core.ib_grouping_new(Boolean(getTransform)));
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
    passDoubles(view.viewProjection, GRID_VIEW.view_projection);
    passDoubles([view.margin], GRID_VIEW.margin);
    passIntegers(view.cells, GRID_VIEW.cells);
    const fromScratch = kinds.epoch !== this.#epoch;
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
