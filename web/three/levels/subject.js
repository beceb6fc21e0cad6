/** The model that levels are built or loaded for. */
import { wrongValue } from '../../base/check.js';
import { checkModel } from '../models/check-model.js';
import { checkTint, drawnNodesOf } from '../models/drawn-nodes.js';
import { withInstancesMerged } from './merge-instances.js';

/** @import { Model } from '../models/check-model.js' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { Pause } from './pauses.js' */

/** @typedef {Awaited<ReturnType<typeof readSubject>>} Subject */

/** @param {FoundMesh} mesh What is only in another layer, as a collider is, is no part of the picture. */
export const isSeen = ({ node }) => node.layers.isEnabled(0);

/**
 * @param {string} method
 * @param {Model} model
 * @param {Pause} pause
 */
export async function readSubject(method, model, pause) {
  const { levels, clips, tint, optional } = checkModel(method, 'model', model);
  const first = levels.find((level) => level !== null);
  if (!first) throw wrongValue(method, 'model.levels', 'not all null', levels);
  if (tint) checkTint(method, 'model', [first], tint);
  const { source, made } = await withInstancesMerged(method, first, optional, pause);
  const drawn = drawnNodesOf(method, source, tint, optional);
  /** @type {Record<string, unknown>} */
  const otherKeys = 'isObject3D' in model ? {} : { ...model };
  // Thresholds for the model's old levels would go before the errors.
  for (const key of ['lod', 'lodSizes']) delete otherKeys[key];
  return {
    method,
    /** The first level. */
    source,
    /** The geometries and materials that were made for it. */
    made,
    clips,
    tint,
    optional,
    otherKeys,
    drawn,
    /** Those of the drawn nodes that can be simplified. */
    meshes: drawn.filter(({ node }) => node.isMesh && node.geometry.attributes.position?.array),
  };
}
