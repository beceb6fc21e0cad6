import { radiusOf, totalOf } from './pieces.js';

/** @import { MeshLevel } from './built-model.js' */
/** @import { Piece } from './pieces.js' */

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
 * Versions of a model with ever fewer triangles. Their errors are estimates.
 * @param {Piece[]} pieces
 */
export async function simplifiedLevels(pieces) {
  const simplifiers = new Set(pieces.flatMap(({ simplifier }) => simplifier ?? []));
  const [radius, area] = [radiusOf(pieces), totalOf(pieces, 'area')];
  /** @type {MeshLevel[]} */
  const levels = [];
  let triangles = totalOf(pieces, 'triangles');
  for (let share = FINEST_ERROR; share <= COARSEST_ERROR && triangles > FEW_TRIANGLES; share *= 2) {
    for (const simplifier of simplifiers) {
      // A small piece, such as a button, may go whole.
      await simplifier.simplify(
        share * radius,
        area * Math.min(allowedLoss(share), Math.max(simplifier.area / area, 0.05)),
      );
    }
    const left = totalOf(pieces, 'triangles');
    if (!left || left > WORTHWHILE * triangles) continue;
    triangles = left;
    const shapes = new Map();
    for (const simplifier of simplifiers) shapes.set(simplifier, await simplifier.toShape());
    levels.push({
      error: share * radius,
      shapes: pieces.map(({ simplifier }) => shapes.get(simplifier)),
    });
  }
  return levels;
}
