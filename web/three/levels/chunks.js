/**
 * One call of meshoptimizer cannot be paused. Its time grows with the triangles, and with the square of how
 * many meet at one vertex. So a mesh that has too many of either is simplified in chunks.
 */
import { inSlices } from './pauses.js';

/** @import { Pause } from './pauses.js' */
/** @import { Vertices } from './vertices.js' */

const [MOST_TRIANGLES, MOST_AT_ONE_VERTEX] = [12_000, 256];

/**
 * Counts the triangles at each place into `counts`, and returns the most.
 * @type {(indices: Uint32Array, places: Uint32Array, counts: Uint32Array) => number}
 */
function countTriangles(indices, places, counts) {
  let most = 0;
  for (let k = 0; k < indices.length; k++) counts[places[indices[k]]] = 0;
  for (let k = 0; k < indices.length; k++) most = Math.max(most, ++counts[places[indices[k]]]);
  return most;
}

/**
 * Cuts some triangles in two, across their longest side.
 * @param {Uint32Array} indices
 * @param {(triangle: number) => number} anchorOf where in `positions` the corner is that a triangle goes by
 * @param {{positions: Float32Array, share: number, pause: Pause}} cut `share` is how far along that side
 */
async function cutInTwo(indices, anchorOf, { positions, share, pause }) {
  const [min, max] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k += 3) {
      for (let axis = 0, at = anchorOf(k); axis < 3; axis++) {
        min[axis] = Math.min(min[axis], positions[at + axis]);
        max[axis] = Math.max(max[axis], positions[at + axis]);
      }
    }
  });
  const sides = max.map((each, axis) => each - min[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  const plane = min[axis] + share * sides[axis];
  const sorted = new Uint32Array(indices.length);
  let [low, high] = [0, indices.length];
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k += 3) {
      const to = positions[anchorOf(k) + axis] < plane ? (low += 3) - 3 : (high -= 3);
      for (let corner = 0; corner < 3; corner++) sorted[to + corner] = indices[k + corner];
    }
  });
  const middle = low % indices.length || 3 * Math.floor(indices.length / 6);
  return [sorted.subarray(0, middle), sorted.subarray(middle)];
}

/**
 * Returns a test of whether a vertex is on a cut, where it must stay for the chunks to meet again.
 * @param {Uint32Array[]} chunks
 * @param {Uint32Array} places
 * @param {Pause} pause
 */
async function cutsBetween(chunks, places, pause) {
  const ON_CUT = -1;
  /** For each place, 1 more than the number of the one chunk that has it. */
  const owners = new Int32Array(places.length);
  for (const [number, chunk] of chunks.entries()) {
    await pause();
    for (const vertex of chunk) {
      const owner = owners[places[vertex]];
      owners[places[vertex]] = !owner || owner === number + 1 ? number + 1 : ON_CUT;
    }
  }
  return (/** @type {number} */ vertex) => owners[places[vertex]] === ON_CUT;
}

/**
 * @param {Uint32Array} all
 * @param {Vertices} vertices
 * @param {number} step each has its cuts elsewhere, so that it simplifies along the last one's
 * @param {Pause} pause
 */
export async function chunksOf(all, { positions, places }, step, pause) {
  const [counts, inChunk] = [0, 1].map(() => new Uint32Array(places.length));
  await pause();
  countTriangles(all, places, counts);
  const cut = { positions, share: 0.35 + 0.3 * ((step * 0.618) % 1), pause };
  const [chunks, waiting] = [/** @type {Uint32Array[]} */ ([]), [all]];
  for (let indices; (indices = waiting.pop());) {
    const own = indices;
    const fits =
      own.length <= 3 * MOST_TRIANGLES &&
      countTriangles(own, places, inChunk) <= MOST_AT_ONE_VERTEX;
    // The corner with the fewest triangles, so that a cone's side and base are cut along the same rim.
    const anchorOf = (/** @type {number} */ k) => {
      let anchor = places[own[k]];
      if (counts[places[own[k + 1]]] < counts[anchor]) anchor = places[own[k + 1]];
      return 3 * (counts[places[own[k + 2]]] < counts[anchor] ? places[own[k + 2]] : anchor);
    };
    if (fits) chunks.push(own);
    else waiting.push(...(await cutInTwo(own, anchorOf, cut)));
  }
  return { chunks, isOnCut: await cutsBetween(chunks, places, pause) };
}
