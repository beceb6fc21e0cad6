import { Vector3 } from 'three';
import { CELL, lakeCellAt, SEA_LEVEL, WORLD } from './landscape.js';

/** @import { CellGrid } from '../../../web/index.js' */

/** @type {(place: number[]) => number[][]} */
const neighboursOf = ([x, y, z]) =>
  [-1, 1].flatMap((step) => [
    [x + step, y, z],
    [x, y + step, z],
    [x, y, z + step],
  ]);

/**
 * Lets a lake run into a hole beside it, and on through all that has been dug below its level.
 * Returns the places that it filled.
 * @param {CellGrid} grid
 * @param {number[]} hole
 */
export function flood(grid, hole) {
  const cellAt = (/** @type {number[]} */ [x, y, z]) => grid.get(x, y, z);
  const isLake = (/** @type {number[]} */ place) =>
    [CELL.water, CELL.deepWater].includes(cellAt(place));
  const filled = [];
  const waiting = neighboursOf(hole).some(isLake) ? [hole] : [];
  for (const place of waiting) {
    const [x, y, z] = place;
    const inWorld = WORLD.containsPoint(new Vector3(x, y, z).addScalar(0.5));
    if (y > SEA_LEVEL || !inWorld || cellAt(place)) continue;
    grid.set(x, y, z, lakeCellAt(y));
    filled.push(place);
    waiting.push(...neighboursOf(place));
  }
  return filled;
}
