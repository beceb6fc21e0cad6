/** Reads what rays and moving boxes hit, and finds out which values stop a box. */
import { checkBoolean } from '../base/check.js';
import {
  allocated,
  checkStatus,
  core,
  exchange,
  heap,
  passDoubles,
  readDoubles,
  withCopy,
} from '../core/core.js';
import { BOX_SWEEP, IB_CELL_HIT, VECTOR } from '../generated/boundary.js';

/** @import { Grid } from './grid-state.js' */

/** Up to this many passable values, sweeping again for each is quicker than listing them. */
const FEW_PASSABLE = 3;

/** @param {number} address of an `ib_cell_hit` */
export function readHit(address) {
  const [at, normal] = [(address + IB_CELL_HIT.at) / 4, (address + IB_CELL_HIT.normal) / 4];
  const { u32 } = heap;
  return {
    x: u32[at] | 0,
    y: u32[at + 1] | 0,
    z: u32[at + 2] | 0,
    cell: u32[(address + IB_CELL_HIT.cell) / 4] & 0xffff,
    normal: [u32[normal] | 0, u32[normal + 1] | 0, u32[normal + 2] | 0],
    distance: heap.f64[(address + IB_CELL_HIT.distance) / 8],
  };
}

/**
 * Frees a vector of `value_in_way`, and returns its values in the order in which they are met.
 * @param {number} vector
 */
function takeValuesInWay(vector) {
  const items = heap.u32[(vector + VECTOR.items) / 4];
  const length = heap.u32[(vector + VECTOR.count) / 4];
  const entries = Array.from({ length }, (_, k) => readDoubles(items + 24 * k, 3));
  core.ib_heap_free(items);
  return entries.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map((entry) => entry[2]);
}

/**
 * `isSolid` is asked about each value as the box meets it, and about none beyond the hit. It may
 * use the library, and even edit this grid.
 * @param {string} method
 * @param {Grid} grid
 * @param {number[]} sides
 * @param {number[]} delta
 * @param {(cell: number) => boolean} isSolid
 */
export function sweepBox(method, grid, sides, delta, isSolid) {
  /** @type {number[]} */
  const passable = [];
  let solid = 0;
  const stops = (/** @type {number} */ cell) => {
    if (cell === solid || checkBoolean(method, `the answer of isSolid(${cell})`, isSolid(cell)))
      solid = cell;
    else passable.push(cell);
    return cell === solid;
  };
  const out = exchange + BOX_SWEEP.bytes;
  /** @param {(address: number, values: number) => number} sweep */
  const run = (sweep) => {
    passDoubles(sides, BOX_SWEEP.box);
    passDoubles(delta, BOX_SWEEP.delta);
    const address = grid.open(method);
    return passable.length
      ? withCopy(method, new Uint16Array(passable), (values) => sweep(address, values))
      : sweep(address, 0);
  };

  // Each round deals with all values within twice the reach of the last, so the rounds add up to a
  // few sweeps, however many values there are.
  for (let reach = 1e-9; ;) {
    const status = run((at, values) =>
      core.ib_grid_sweep_box(
        at,
        exchange,
        exchange + BOX_SWEEP.delta,
        values,
        passable.length,
        out,
      ),
    );
    if (!checkStatus(method, status)) return null;
    const { x, y, z, cell, normal, distance: fraction } = readHit(out);
    if (stops(cell)) return { fraction, x, y, z, cell, normal };
    if (passable.length <= FEW_PASSABLE) continue;
    reach = 2 * Math.max(reach, fraction);
    allocated(
      method,
      run((at, values) =>
        core.ib_cell_grid_values_in_way(at, exchange, values, passable.length, reach, out),
      ),
    );
    takeValuesInWay(out).some(stops);
  }
}
