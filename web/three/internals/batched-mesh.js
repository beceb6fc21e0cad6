/**
 * Lists a BatchedMesh's instances, which it has no call for.
 *
 * Relies on: its `_instanceInfo`, and on `_colorsTexture` holding RGBA floats.
 */

/** @import { BatchedMesh } from 'three' */

/**
 * By id: whether each instance has not been deleted, and the colours, if it has any.
 * @param {BatchedMesh} mesh
 * @returns {{exists: boolean[], colors?: Float32Array}}
 */
export function instancesOfBatch(mesh) {
  /** @type {any} */
  const { _instanceInfo: infos, _colorsTexture: texture } = mesh;
  return {
    exists: infos.map((/** @type {any} */ { active }) => active),
    colors: texture?.image.data,
  };
}
