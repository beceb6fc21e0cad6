import { allocated, core, exchange, heap, passDoubles, withBlock } from '../core/core.js';
import { Layout } from '../core/layout.js';
import { Lifetime } from '../base/lifetime.js';
import { StoreSource } from '../core/source.js';
import { Store } from '../core/store.js';
import {
  GRID_VIEW,
  NO_GROUP,
  PLAN_READY,
  WITH_CELL,
  WITH_COLOR,
  WITH_MATRIX,
} from '../generated/boundary.js';
import { addressOf, versionOf } from '../lists/occluders.js';
import { bySmallestCell } from './cell-palette.js';
import { askTransforms } from './transforms.js';

/** @import { Occluders } from '../lists/occluders.js' */
/** @import { Grid } from './grid-state.js' */
/** @import { CellPalette, KeyMeshes } from './cell-palette.js' */
/** @import { TransformCallback } from './transforms.js' */

/**
 * A `grid_view`.
 * @typedef {object} GroupingView
 * @property {number[]} viewProjection
 * @property {number} margin
 * @property {number[]} volume
 * @property {Occluders | null} [occluders]
 * @property {number[]} [occluderMatrix] from their space to clip space
 */
/** @typedef {{flags: number, layout: Layout, getTransform?: TransformCallback}} RecordFormat */

/**
 * The grouping of each group, which must outlive it.
 * @type {WeakMap<object, Grouping>}
 */
const groupingsOfGroups = new WeakMap();

/**
 * @param {TransformCallback | undefined} getTransform
 * @param {boolean} colored
 * @param {boolean} withCell
 * @returns {RecordFormat}
 */
export function recordFormat(getTransform, colored, withCell) {
  const fields = Object.entries({
    ...(getTransform ? { matrix: 16 } : { position: 3, scale: 3 }),
    ...((colored || !getTransform) && { color: 4 }),
    ...(withCell && { cell: 1 }),
  });
  const flags =
    (getTransform ? WITH_MATRIX : 0) | (colored ? WITH_COLOR : 0) | (withCell ? WITH_CELL : 0);
  return { flags, layout: new Layout(/** @type {[string, number][]} */ (fields)), getTransform };
}

/** The groups of one render call, which the same call of the next frame takes over. */
export class Grouping {
  #address;
  #lifetime;
  #palette;
  #format;
  #epoch = -1;
  #updating = false;
  /**
   * Those that callbacks invalidated, since the core takes none in the middle of an update.
   * @type {number[][]}
   */
  #staleBoxes = [];
  /** @type {StoreSource[]} */
  #groups = [];
  #filled = { draws: /** @type {KeyMeshes[]} */ ([]), revision: -1, regroupings: -1 };

  /**
   * @param {string} method
   * @param {CellPalette} palette
   * @param {RecordFormat} format
   */
  constructor(method, palette, format) {
    this.#palette = palette;
    this.#format = format;
    this.#address = allocated(method, core.ib_grouping_new(format.flags));
    this.#lifetime = new Lifetime(
      'InstancedRenderContext',
      core.ib_grouping_free,
      this.#address,
    ).ownedBy(this);
    this.#lifetime.endWith(palette.lifetime);
  }

  /**
   * Has the next update ask again for the matrices of the cells that a box touches.
   * @param {number[]} box
   */
  invalidate(box) {
    if (this.#updating) this.#staleBoxes.push(box);
    else core.ib_grouping_invalidate(this.#address, passDoubles(box));
  }

  /**
   * Brings the groups up to date. If it throws, they are as they were.
   * @param {string} method
   * @param {Grid} grid
   * @param {GroupingView} view
   */
  update(method, grid, view) {
    const [address, palette] = [this.#address, this.#palette];
    for (const box of this.#staleBoxes.splice(0)) this.invalidate(box);
    this.#updating = true;
    try {
      allocated(
        method,
        core.ib_grouping_begin(
          address,
          grid.open(method),
          passView(method, view),
          palette.epoch !== this.#epoch,
        ),
      );
      // A callback may dispose of the grid, so it is opened each time.
      const plan = () => core.ib_grouping_plan(address, grid.open(method), palette.address);
      while (allocated(method, plan()) !== PLAN_READY) palette.learn(method);
      this.#commit(method, grid);
    } catch (error) {
      core.ib_grouping_abandon(address);
      throw error;
    } finally {
      this.#updating = false;
    }
    this.#epoch = palette.epoch;
  }

  /**
   * @param {string} method
   * @param {Grid} grid
   */
  #commit(method, grid) {
    const { getTransform } = this.#format;
    const added = allocated(method, core.ib_grouping_reserve(this.#address) + 1) - 1;
    if (!getTransform || !added)
      return core.ib_grouping_commit(this.#address, this.#palette.address, 0);
    withBlock(method, 64 * added, (matrices) => {
      askTransforms(method, this.#address, grid, getTransform, matrices);
      core.ib_grouping_commit(this.#address, this.#palette.address, matrices);
    });
  }

  /** The draws whose groups have cells, in order. */
  filledDraws() {
    const [{ revision }, regroupings] = [
      this.#palette,
      core.ib_grouping_regroupings(this.#address),
    ];
    if (revision !== this.#filled.revision || regroupings !== this.#filled.regroupings) {
      const draws = [];
      let group = NO_GROUP;
      while ((group = core.ib_grouping_next_filled(this.#address, group)) !== NO_GROUP)
        draws.push(this.#palette.drawsByGroup[group]);
      this.#filled = { draws: draws.sort(bySmallestCell), revision, regroupings };
    }
    return this.#filled.draws;
  }

  /**
   * Undefined if that group has never had a cell.
   * @param {number} number
   */
  group(number) {
    const address = !this.#groups[number] && core.ib_grouping_group(this.#address, number);
    if (address) {
      const group = new StoreSource(
        'group',
        new Store(address, this.#lifetime, this.#format.layout),
      );
      groupingsOfGroups.set(group, this);
      this.#groups[number] = group;
    }
    return /** @type {StoreSource | undefined} */ (this.#groups[number]);
  }

  dispose() {
    this.#lifetime.end();
  }
}

/** @type {(method: string, view: GroupingView) => number} */
function passView(
  method,
  { viewProjection, margin, volume, occluders, occluderMatrix = viewProjection },
) {
  const address = occluders && addressOf(occluders);
  const image = address
    ? allocated(method, core.ib_occluders_image(address, passDoubles(occluderMatrix)))
    : 0;
  const version = occluders ? versionOf(occluders) : 0;
  heap.u8.fill(0, exchange, exchange + GRID_VIEW.bytes);
  passDoubles(viewProjection, GRID_VIEW.view_projection);
  passDoubles([margin], GRID_VIEW.margin);
  passDoubles(volume, GRID_VIEW.volume);
  passDoubles([version], GRID_VIEW.occluders_version);
  heap.u32[(exchange + GRID_VIEW.occluders) / 4] = image;
  return exchange;
}
