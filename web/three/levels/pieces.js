/** A model's meshes at rest, each with what simplifies it. */
import { Box3, Vector3 } from 'three';
import { PoseSampler } from '../animation/pose-sampler.js';
import { mayMoveVertices } from '../drawing/moved-vertices.js';
import { lockJoins } from './joins.js';
import { MeshSimplifier } from './mesh-simplifier.js';
import { inSlices } from './pauses.js';
import { isDisplaced } from './vertex-use.js';

/** @import { Object3D } from 'three' */
/** @import { Clip } from '../animation/bake.js' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Subject } from './subject.js' */

/**
 * Its points and their box are in the model's space, at rest. `growth` is how many times as large a clip
 * may make it. Meshes that are alike share a simplifier.
 * @typedef {FoundMesh & {points: Float32Array, box: Box3, growth: number, simplifier?: MeshSimplifier}} Piece
 */

/** @param {Box3} box */
const diagonalOf = (box) => box.getSize(new Vector3()).length();

/** @param {Piece[]} pieces */
export const boxAround = (pieces) => pieces.reduce((all, { box }) => all.union(box), new Box3());

/**
 * That of the model at rest, or of a piece that grows to be larger.
 * @param {Piece[]} pieces
 */
export const radiusOf = (pieces) =>
  pieces.reduce(
    (most, { box, growth }) => Math.max(most, growth * diagonalOf(box)),
    diagonalOf(boxAround(pieces)),
  ) / 2;

/** @type {(pieces: Piece[], name: 'triangles' | 'area') => number} */
export const totalOf = (pieces, name) =>
  pieces.reduce((sum, { simplifier }) => sum + (simplifier?.[name] ?? 0), 0);

/**
 * @param {string} method
 * @param {any} mesh a copy whose world is the model's space
 * @param {Pause} pause
 */
async function restingPointsOf(method, mesh, pause) {
  const { count } = mesh.geometry.attributes.position;
  const [points, box, point] = [new Float32Array(3 * count), new Box3(), new Vector3()];
  await inSlices(count, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++) {
      box.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld));
      point.toArray(points, 3 * vertex);
    }
  });
  if (Number.isFinite(Math.fround(diagonalOf(box)))) return { points, box };
  throw new RangeError(`${method}: the vertices of "${mesh.name}" are not all finite`);
}

/**
 * Returns a function that gives, for a mesh among the sampler's copies, the most that clips enlarge it.
 * @param {PoseSampler} sampler
 * @param {Clip[]} clips
 * @returns {(mesh: any) => number}
 */
function growthUnder(sampler, clips) {
  /** @type {Map<Object3D, number>} */
  const factors = new Map();
  for (const { name, values } of clips.flatMap(({ clip }) => clip.tracks)) {
    const { node, property } = sampler.targetOf(name) ?? {};
    if (!node || property !== 'scale') continue;
    const rest = node.scale.toArray();
    values.forEach((value, k) => {
      const factor = Math.abs(value / rest[k % 3]);
      if (factor > (factors.get(node) ?? 1) && factor < Infinity) factors.set(node, factor);
    });
  }
  /** @type {(node: Object3D | null) => number} */
  const growthOf = (node) => (node ? (factors.get(node) ?? 1) * growthOf(node.parent) : 1);
  return (mesh) => Math.max(1, ...(mesh.skeleton?.bones ?? [mesh]).map(growthOf));
}

/**
 * From its geometry's units to the model's.
 * @param {Piece} piece
 */
function scaleOf({ node, matrix, box }) {
  if (!('skeleton' in node)) return matrix.getMaxScaleOnAxis();
  const own = new Box3().setFromBufferAttribute(
    /** @type {any} */ (node).geometry.attributes.position,
  );
  return diagonalOf(box) / diagonalOf(own);
}

/**
 * One for each of the subject's meshes.
 * @param {Subject} subject
 * @param {boolean} hasRenderer
 * @param {Pause} pause
 */
export async function piecesOf({ method, source, clips, meshes }, hasRenderer, pause) {
  const sampler = new PoseSampler(method, source);
  const growthOf = growthUnder(sampler, clips);
  /** @type {Piece[]} */
  const pieces = [];
  for (const each of meshes) {
    const copy = sampler.nodes.get(each.node);
    pieces.push({
      ...each,
      ...(await restingPointsOf(method, copy, pause)),
      growth: growthOf(copy),
    });
  }
  const modelRadius = radiusOf(pieces);
  /** @type {Map<string, MeshSimplifier>} */
  const shared = new Map();
  // What has no size at rest is left as it is, since a clip may grow it to any size.
  for (const piece of pieces.filter(({ box }) => diagonalOf(box) > 0)) {
    await pause();
    const [{ node }, scale] = [piece, scaleOf(piece) * piece.growth];
    const key = [
      node.geometry.id,
      scale.toPrecision(2),
      [node.material, node.customDepthMaterial, node.customDistanceMaterial]
        .flat()
        .map((each) => each?.uuid),
    ].join();
    const isFixed = isDisplaced(node) || (!hasRenderer && mayMoveVertices(node));
    piece.simplifier =
      shared.get(key) ?? (await MeshSimplifier.of(node, { scale, modelRadius, isFixed }, pause));
    shared.set(key, piece.simplifier);
  }
  await lockJoins(pieces, boxAround(pieces), pause);
  return pieces;
}
