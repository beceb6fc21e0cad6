/**
 * Leaves are small islands of triangles, which a simplifier would collapse one by one until the tree is
 * bare. Here some are dropped and the others grow, so that together they cover as much as before: the
 * stochastic simplification of Cook and others (2007).
 */
import { Box3, Vector3 } from 'three';

/** @import { Vertices } from './vertices.js' */

/** With fewer islands than this they are details, and not a mass. So many always remain, too. */
const FEWEST_LEAVES = 32;
/** As a share of the model's radius. */
const LARGEST_LEAF = 0.3;
/** Most of what a cut-out card shows lies within this share of the radius of its box. */
const FILLED_SHARE = 0.5;

/**
 * Gives each vertex the first vertex of its island.
 * @param {Uint32Array} indices
 * @param {Uint32Array} places
 */
function islandFinder(indices, places) {
  const parents = places.slice();
  const rootOf = (/** @type {number} */ vertex) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (let k = 0; k < indices.length; k++)
    parents[rootOf(indices[k])] = rootOf(indices[k - (k % 3)]);
  return rootOf;
}

/** @typedef {{center: Vector3, radius: number, rank: number}} Leaf */

export class Foliage {
  /** @type {Map<number, Leaf>} by island */
  #leaves = new Map();
  #islandOf;
  #positions;
  #isCutOut;

  /**
   * @param {Uint32Array} indices
   * @param {Vertices} vertices
   * @param {number} modelRadius in the vertices' units
   * @param {boolean} isCutOut whether its material has an alpha test or the like
   */
  constructor(indices, { positions, places }, modelRadius, isCutOut) {
    this.#islandOf = islandFinder(indices, places);
    this.#positions = positions;
    this.#isCutOut = isCutOut;
    /** @type {Map<number, Box3>} */
    const boxes = new Map();
    const point = new Vector3();
    for (const vertex of indices) {
      const island = this.#islandOf(vertex);
      if (!boxes.has(island)) boxes.set(island, new Box3());
      boxes.get(island)?.expandByPoint(point.fromArray(positions, 3 * vertex));
    }
    for (const [island, box] of boxes) {
      const radius = box.getSize(point).length() / 2;
      // Steps of the golden ratio thin every branch evenly.
      const rank = (this.#leaves.size * 0.6180339887) % 1;
      if (radius > 0 && radius < LARGEST_LEAF * modelRadius)
        this.#leaves.set(island, { center: box.getCenter(new Vector3()), radius, rank });
    }
    if (this.#leaves.size < 2 * FEWEST_LEAVES) this.#leaves.clear();
    const radii = Float64Array.from(this.#leaves.values(), ({ radius }) => radius).sort();
    this.usualRadius = radii[radii.length >> 1] ?? 0;
  }

  /** @param {number} vertex */
  has(vertex) {
    return this.#leaves.has(this.#islandOf(vertex));
  }

  /**
   * Returns the triangles of the leaves that remain, and writes their grown positions.
   * @param {Uint32Array} indices of leaves alone
   * @param {number} error how far a leaf's edge may move
   * @param {Float32Array} positions
   */
  thin(indices, error, positions) {
    const mostGrowth = Math.sqrt(this.#leaves.size / FEWEST_LEAVES);
    const point = new Vector3();
    return indices.filter((vertex) => {
      const { center, radius, rank } = /** @type {Leaf} */ (
        this.#leaves.get(this.#islandOf(vertex))
      );
      // Solid islands may be windows or bolts, of which none may go while it can be made out.
      const wanted = this.#isCutOut ? 1 + error / (FILLED_SHARE * radius) : error / radius;
      const growth = Math.min(Math.max(1, wanted), mostGrowth);
      if (rank * growth ** 2 >= 1) return false;
      point.fromArray(this.#positions, 3 * vertex).lerpVectors(center, point, growth);
      point.toArray(positions, 3 * vertex);
      return true;
    });
  }
}
