/** Reads what rays and moving boxes hit, and finds out which values stop a box. */
import { checkBoolean } from '../core/check.js';
import {
  allocated,
  core,
  exchange,
  heap,
  passDoubles,
  readDoubles,
  withCopy,
} from '../core/core.js';
import { BOX_SWEEP, GRID_HIT, VECTOR } from '../generated/boundary.js';

/** @import { Grid } from './cell-grid.js' */

/** Up to this many passable values, sweeping again for each is quicker than listing them. */
const FEW_PASSABLE = 3;

/** @param {number} address of a `grid_hit` */
export function readHit(address) {
  const [x, y, z] = readDoubles(address + GRID_HIT.at, 3);
  const [cell] = readDoubles(address + GRID_HIT.value, 1);
  const [distance] = readDoubles(address + GRID_HIT.distance, 1);
  return { x, y, z, cell, normal: readDoubles(address + GRID_HIT.normal, 3), distance };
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
    if (!run((at, values) => core.ib_cell_grid_sweep(at, exchange, values, passable.length, out)))
      return null;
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
