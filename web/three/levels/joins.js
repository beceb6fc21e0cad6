/**
 * Where two meshes or groups meet, each has an open border. They are simplified apart, so the vertices
 * that they share must stay, or cracks would open between them.
 */

import { filterIndices, inSlices } from './pauses.js';

/** @import { Box3 } from 'three' */
/** @import { Pause } from './pauses.js' */
/** @import { Piece } from './pieces.js' */

/** Cells along the model's longest side. Three such coordinates fit in one exact number. */
const CELLS = 2 ** 16;
/** As a share of a cell: points as near as this to a cell's side count in both cells, against rounding. */
const SLACK = 0.1;
const VERTICES_BETWEEN_PAUSES = 1024;

/**
 * The vertices on an edge that only one triangle has. Around any other vertex, each neighbour is both
 * before it in one triangle and after it in another, so their hashes cancel out.
 * @param {Uint32Array} indices
 * @param {Uint32Array} places for each vertex, the first one in the same place
 * @param {Pause} pause
 */
export async function borderOf(indices, places, pause) {
  const hashOf = (/** @type {number} */ place) => {
    const mixed = Math.imul(place + 1, 0x9e3779b1);
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77);
  };
  const sums = new Int32Array(places.length);
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k++) {
      const [from, to] = [places[indices[k]], places[indices[k % 3 === 2 ? k - 2 : k + 1]]];
      sums[from] += hashOf(to);
      sums[to] -= hashOf(from);
    }
  });
  const uses = new Uint32Array(places.length);
  return filterIndices(indices, pause, (vertex) => sums[places[vertex]] && !uses[vertex]++);
}

/** @type {(points: Float32Array, vertex: number, box: Box3, cellSize: number) => number[]} */
function cellsOf(points, vertex, { min }, cellSize) {
  let cells = [0];
  for (let axis = 0; axis < 3; axis++) {
    const at = 1.5 + (points[3 * vertex + axis] - min.getComponent(axis)) / cellSize;
    const [low, high] = [Math.floor(at - SLACK), Math.floor(at + SLACK)];
    cells = cells.map((cell) => 2 * CELLS * cell + low);
    if (high > low) cells = cells.concat(cells.map((cell) => cell + 1));
  }
  return cells;
}

/**
 * Locks each border vertex that is in the same place as one of another mesh or group.
 * @param {Piece[]} pieces
 * @param {Box3} box around them all
 * @param {Pause} pause
 */
export async function lockJoins(pieces, box, pause) {
  const surfaces = pieces.flatMap(({ points, simplifier }) =>
    (simplifier?.groups ?? []).map((group) => ({ points, group })),
  );
  if (surfaces.length < 2) return;
  const cellSize = Math.max(...box.max.clone().sub(box.min)) / CELLS;
  const SHARED = -1;
  /** @type {Map<number, number>} for each cell, the one surface whose border is in it, or SHARED */
  const owners = new Map();
  /** @param {(cell: number, surface: number, vertex: number) => unknown} visit */
  const forEachBorderCell = async (visit) => {
    for (const [surface, { points, group }] of surfaces.entries()) {
      for (const [k, vertex] of group.border.entries()) {
        if (k % VERTICES_BETWEEN_PAUSES === 0) await pause();
        for (const cell of cellsOf(points, vertex, box, cellSize)) visit(cell, surface, vertex);
      }
    }
  };
  await forEachBorderCell((cell, surface) =>
    owners.set(cell, (owners.get(cell) ?? surface) === surface ? surface : SHARED),
  );
  await forEachBorderCell((cell, surface, vertex) => {
    if (owners.get(cell) === SHARED) surfaces[surface].group.joined.add(vertex);
  });
}
