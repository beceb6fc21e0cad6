/** @import { Mesh, Object3D } from 'three' */

/** @param {Object3D} model */
export const meshesOf = (model) =>
  /** @type {Mesh[]} */ (model.getObjectsByProperty('isMesh', true));

/** @param {Object3D} model */
export const trianglesOf = (model) =>
  meshesOf(model).reduce(
    (sum, { geometry }) =>
      sum + Math.floor(((geometry.index ?? geometry.attributes.position)?.count ?? 0) / 3),
    0,
  );

/**
 * Frees a model's geometries, materials and textures.
 * @param {Object3D} model
 */
export function disposeMeshes(model) {
  for (const mesh of meshesOf(model)) {
    const materials = [mesh.material].flat();
    const textures = materials.flatMap(Object.values).filter((value) => value?.isTexture);
    for (const each of [mesh.geometry, ...materials, ...textures]) each.dispose();
  }
}
