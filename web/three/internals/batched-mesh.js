/**
 * Lists a BatchedMesh's instances, which it has no call for.
 *
 * Relies on: its `_instanceInfo`, and on `_colorsTexture` holding RGBA floats.
 */

/** @import { BatchedMesh } from 'three' */

/**
 * The ids of the instances that have not been deleted, and the colours by id, if it has any.
 * @param {BatchedMesh} mesh
 * @returns {{ids: number[], colors?: Float32Array}}
 */
export function instancesOfBatch(mesh) {
  /** @type {any} */
  const { _instanceInfo: infos, _colorsTexture: texture } = mesh;
  return { ids: [...infos.keys()].filter((id) => infos[id].active), colors: texture?.image.data };
}
