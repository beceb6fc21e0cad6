import { copyModel } from '../animation/copy-tree.js';
import { radiusOf, totalOf } from './pieces.js';

/** @import { Object3D } from 'three' */
/** @import { Pause, Piece } from './pieces.js' */

/** @typedef {{object: Object3D, error: number, dispose(): void}} BuiltLevel */

/** The errors that are tried, as shares of the model's radius. Each is twice the last. */
const [FINEST_ERROR, COARSEST_ERROR] = [1 / 1024, 1 / 4];
/** A level is worth its memory and its draws if it has at most this share of the last one's triangles. */
const WORTHWHILE = 0.65;
/** With no more triangles than this, a model costs no more than an impostor's pixels would. */
export const FEW_TRIANGLES = 48;

/**
 * The share of a model's surface that a level may lose. Even a solid loses some as its bumps are smoothed.
 * @param {number} share its error, over the model's radius
 */
const allowedLoss = (share) => 0.08 + 3 * share;

/**
 * Copies of a model with ever fewer triangles.
 * @param {Object3D} model
 * @param {Piece[]} pieces
 * @param {number} mostError
 * @param {Pause} pause
 */
export async function simplifiedLevels(model, pieces, mostError, pause) {
  const simplifiers = new Set(pieces.flatMap(({ simplifier }) => simplifier ?? []));
  const [radius, area] = [radiusOf(pieces), totalOf(pieces, 'area')];
  const coarsest = Math.min(COARSEST_ERROR, mostError / radius);
  /** @type {BuiltLevel[]} */
  const levels = [];
  let triangles = totalOf(pieces, 'triangles');
  for (
    let k = Math.floor(Math.log2(coarsest / FINEST_ERROR));
    k >= 0 && triangles > FEW_TRIANGLES;
    k--
  ) {
    const share = coarsest / 2 ** k;
    for (const simplifier of simplifiers) {
      await pause();
      // A small piece, such as a button, may go whole.
      simplifier.simplify(
        share * radius,
        area * Math.min(allowedLoss(share), Math.max(simplifier.area / area, 0.05)),
      );
    }
    const left = totalOf(pieces, 'triangles');
    if (!left || left > WORTHWHILE * triangles) continue;
    triangles = left;
    const geometries = new Map([...simplifiers].map((each) => [each, each.toGeometry()]));
    const gone = pieces
      .filter(({ simplifier }) => simplifier?.triangles === 0)
      .map(({ node }) => node);
    const copies = copyModel('buildLevels', model, gone);
    for (const { node, simplifier } of pieces)
      if (simplifier?.triangles)
        copies.get(node).geometry = geometries.get(simplifier) ?? node.geometry;
    const dispose = () => geometries.forEach((geometry) => geometry?.dispose());
    levels.push({ object: copies.get(model), error: share * radius, dispose });
  }
  return levels;
}
