/** How far materials may move vertices out of their geometry's box. */
import { hasMovingNode, ownCodeOf } from './shader-hooks.js';

/** @import { Mesh } from 'three' */
/** @import { Batch } from './batch.js' */

/**
 * How far a `displacementMap` moves any vertex of some batches, in the units of an instance.
 * @param {Batch[]} batches
 */
export function displacementIn(batches) {
  let most = 0;
  for (let k = 0; k < batches.length; k++) {
    /** @type {any} */
    const { material, pieces } = batches[k];
    if (!material?.displacementMap) continue;
    const { displacementScale: scale, displacementBias: bias } = material;
    const reach = Math.max(Math.abs(bias), Math.abs(bias + scale));
    for (const { part } of pieces ?? [batches[k]])
      most = Math.max(most, reach * (part.pose?.matrix.getMaxScaleOnAxis() ?? 1));
  }
  return most || 0;
}

/** @param {any} material */
const hasVertexCode = (material) =>
  Boolean(material) && (hasMovingNode(material) || (ownCodeOf(material)?.moves ?? true));

/**
 * Whether the caller's own code may move a mesh's vertices, by any distance.
 * @param {Mesh} mesh
 */
export const mayMoveVertices = ({ material, customDepthMaterial, customDistanceMaterial }) =>
  (Array.isArray(material) ? material.some(hasVertexCode) : hasVertexCode(material)) ||
  hasVertexCode(customDepthMaterial) ||
  hasVertexCode(customDistanceMaterial);
