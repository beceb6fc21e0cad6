import { warnOnce } from '../../base/warn.js';
import { Impostor } from './impostor.js';
import { bakeAtlas, ballAround } from './impostor-bake.js';
import { VIEW_TEXELS } from './impostor-views.js';
import { impostorMaterialLike, obstacleIn, pendingMapOf } from './materials.js';

/** @import { Material, Object3D } from 'three' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { BakingTools } from './impostor-bake.js' */
/** @import { Piece } from './pieces.js' */

/**
 * In texels, as measured against full detail. Between two views the outline of a solid is a guess, which
 * in leaves cannot be made out. Over a whole sphere the views are further apart.
 */
const ERRORS = { porous: 0.8, solid: 3, sphereFactor: 1.5 };

/** @param {FoundMesh} mesh What is only in another layer, as a collider is, is no part of the picture. */
const isSeen = ({ node }) => node.layers.isEnabled(0);

/** @param {string} why */
const goWithout = (why) => void warnOnce(`buildLevels: ${why}, so the model gets no impostor`);

/**
 * A model's impostor; or nothing, with a warning, if one cannot show it.
 * @param {{model: Object3D, drawn: FoundMesh[], pieces: Piece[], tint?: string[], isSphere: boolean}} subject
 * @param {BakingTools} tools
 * @returns {Promise<import('./simplified-levels.js').BuiltLevel | undefined>}
 */
export async function impostorLevel({ model, drawn, pieces, tint, isSphere }, tools) {
  const lines = drawn.filter(isSeen).find(({ node }) => !node.isMesh)?.node;
  if (lines) return goWithout(`"${lines.name}" is a ${lines.type}`);
  const meshes = pieces
    .filter(isSeen)
    .sort((a, b) => (b.simplifier?.area ?? 0) - (a.simplifier?.area ?? 0));
  /** @type {Material[]} the first covers most */
  const materials = meshes.flatMap(({ node }) => node.material).filter((each) => each?.visible);
  for (const material of new Set(materials)) {
    const obstacle = obstacleIn(material, materials[0], tools.renderer);
    if (obstacle) return goWithout(`the material "${material.name}" ${obstacle}`);
    const map = pendingMapOf(material);
    if (map)
      throw new Error(
        `buildLevels: the ${map} of the material "${material.name}" has not loaded; wait until it has`,
      );
  }

  const ball = ballAround(meshes);
  const atlas =
    materials.length > 0 && (await bakeAtlas({ model, meshes, tint, ball, isSphere }, tools));
  if (!atlas || !atlas.hasContent) return goWithout(`"${model.name}" drew nothing`);
  const { isPorous } = atlas;
  const [textures, material] = [atlas.toTextures(), impostorMaterialLike(materials[0])];
  const impostor = new Impostor(ball, { textures, material, isSphere, isPorous, tint });
  for (const flag of /** @type {const} */ (['castShadow', 'receiveShadow']))
    impostor.mesh[flag] = meshes.some(({ node }) => node[flag]);
  const texels = (isPorous ? ERRORS.porous : ERRORS.solid) * (isSphere ? ERRORS.sphereFactor : 1);
  const error = (texels * 2 * Math.max(...ball.stretch)) / VIEW_TEXELS;
  return { object: impostor.mesh, error, dispose: () => impostor.dispose() };
}
