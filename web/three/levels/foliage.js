/**
 * Leaves are small islands of triangles, which a simplifier would collapse one by one until the tree is
 * bare. Here some are dropped and the others grow, so that together they cover as much as before: the
 * stochastic simplification of Cook and others (2007).
 */
import { Box3, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { filterIndices, inSlices } from './pauses.js';

/** @import { Pause } from './pauses.js' */
/** @import { Vertices } from './vertices.js' */

/** With fewer islands than this they are details, and not a mass. So many always remain, too. */
const FEWEST_LEAVES = 32;
/** As a share of the model's radius. */
const LARGEST_LEAF = 0.3;
/** Likewise. */
const FINEST_SHIFT = 1 / 2048;
/** Most of what a cut-out card shows lies within this share of the radius of its box. */
const FILLED_SHARE = 0.5;

/**
 * Gives each vertex the first vertex of its island.
 * @param {Uint32Array} indices
 * @param {Uint32Array} places
 * @param {Pause} pause
 */
async function islandFinder(indices, places, pause) {
  const parents = places.slice();
  const rootOf = (/** @type {number} */ vertex) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k++) parents[rootOf(indices[k])] = rootOf(indices[k - (k % 3)]);
  });
  return rootOf;
}

/** @typedef {{center: Vector3, radius: number, rank: number}} Leaf */

/**
 * @param {Uint32Array} all indices
 * @param {Vertices} vertices
 * @param {{modelRadius: number, isCutOut: boolean}} traits the radius is in the vertices' units
 * @param {Pause} pause
 */
export async function findFoliage(all, { positions, places }, { modelRadius, isCutOut }, pause) {
  const islandOf = await islandFinder(all, places, pause);
  /** @type {Map<number, Box3>} */
  const boxes = new Map();
  const point = new Vector3();
  await inSlices(all.length, pause, (start, end) => {
    for (let k = start; k < end; k++) {
      const box = remember(boxes, islandOf(all[k]), () => new Box3());
      box.expandByPoint(point.fromArray(positions, 3 * all[k]));
    }
  });
  /** @type {Map<number, Leaf>} by island */
  const leaves = new Map();
  const islands = [...boxes];
  await inSlices(islands.length, pause, (start, end) => {
    for (const [island, box] of islands.slice(start, end)) {
      const radius = box.getSize(point).length() / 2;
      // Steps of the golden ratio thin every branch evenly.
      const rank = (leaves.size * 0.6180339887) % 1;
      if (radius > 0 && radius < LARGEST_LEAF * modelRadius)
        leaves.set(island, { center: box.getCenter(new Vector3()), radius, rank });
    }
  });
  if (leaves.size < 2 * FEWEST_LEAVES) leaves.clear();
  await pause();
  const radii = new Float64Array([...leaves.values()].map(({ radius }) => radius)).sort();
  // Shifts in whole steps, each a power of two, compress well when they are saved.
  const step = 2 ** Math.floor(Math.log2(modelRadius * FINEST_SHIFT));
  const mostGrowth = Math.sqrt(leaves.size / FEWEST_LEAVES);

  return {
    usualRadius: radii[radii.length >> 1] ?? 0,
    has: (/** @type {number} */ vertex) => leaves.has(islandOf(vertex)),
    /**
     * Resolves to the triangles of the leaves that remain, and writes how far growing shifts their vertices.
     * @param {Uint32Array} indices of leaves alone
     * @param {number} error how far a leaf's edge may move
     * @param {Float32Array} shifts
     */
    thin: (indices, error, shifts) =>
      filterIndices(indices, pause, (vertex) => {
        const { center, radius, rank } = /** @type {Leaf} */ (leaves.get(islandOf(vertex)));
        // Solid islands may be windows or bolts, of which none may go while it can be made out.
        const wanted = isCutOut ? 1 + error / (FILLED_SHARE * radius) : error / radius;
        const growth = Math.min(Math.max(1, wanted), mostGrowth);
        if (rank * growth ** 2 >= 1) return false;
        point
          .fromArray(positions, 3 * vertex)
          .sub(center)
          .multiplyScalar((growth - 1) / step);
        point
          .round()
          .multiplyScalar(step)
          .toArray(shifts, 3 * vertex);
        return true;
      }),
  };
}
