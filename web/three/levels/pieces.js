/** A model's meshes at rest, each with what simplifies it. */
import { Box3, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { copyModel } from '../animation/copy-tree.js';
import { MeshSimplifier } from './mesh-simplifier.js';

/** @import { Object3D } from 'three' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */

/**
 * Its points and their box are in the model's space. Meshes that are alike share a simplifier.
 * @typedef {FoundMesh & {points: Float32Array, box: Box3, simplifier?: MeshSimplifier}} Piece
 */

/** @typedef {() => Promise<void>} Pause lets the page work now and then, and throws once aborted */

/** @param {Box3} box */
const diagonalOf = (box) => box.getSize(new Vector3()).length();

/** @param {Piece[]} pieces */
export const boxAround = (pieces) => pieces.reduce((all, { box }) => all.union(box), new Box3());

/** @param {Piece[]} pieces */
export const radiusOf = (pieces) => diagonalOf(boxAround(pieces)) / 2;

/** @type {(pieces: Piece[], name: 'triangles' | 'area') => number} */
export const totalOf = (pieces, name) =>
  pieces.reduce((sum, { simplifier }) => sum + (simplifier?.[name] ?? 0), 0);

/**
 * @param {string} method
 * @param {any} mesh a copy whose world is the model's space
 */
function restingPointsOf(method, mesh) {
  const points = new Float32Array(3 * mesh.geometry.attributes.position.count);
  const point = new Vector3();
  for (let k = 0; k < points.length; k += 3)
    mesh
      .getVertexPosition(k / 3, point)
      .applyMatrix4(mesh.matrixWorld)
      .toArray(points, k);
  if (points.every(Number.isFinite)) return points;
  throw new RangeError(`${method}: the vertices of "${mesh.name}" are not all finite`);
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
 * @param {string} method
 * @param {Object3D} model
 * @param {FoundMesh[]} drawn of which lines and points are passed over
 * @param {Pause} pause
 */
export async function piecesOf(method, model, drawn, pause) {
  const copies = copyModel('buildLevels', model);
  /** @type {Piece[]} */
  const pieces = [];
  for (const each of drawn) {
    if (!each.node.isMesh || !each.node.geometry.attributes.position?.array) continue;
    await pause();
    const points = restingPointsOf(method, copies.get(each.node));
    pieces.push({ ...each, points, box: new Box3().setFromArray(points) });
  }
  const radius = radiusOf(pieces);
  /** @type {Map<string, MeshSimplifier>} */
  const shared = new Map();
  // What has no size at rest is left as it is, since a clip may grow it to any size.
  for (const piece of pieces.filter(({ box }) => diagonalOf(box) > 0)) {
    await pause();
    const [{ node }, scale] = [piece, scaleOf(piece)];
    const key = [
      node.geometry.id,
      scale.toPrecision(2),
      [node.material].flat().map((each) => each?.uuid),
    ].join();
    piece.simplifier = remember(shared, key, () => new MeshSimplifier(node, scale, radius));
  }
  return pieces;
}
