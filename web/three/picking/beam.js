import { Matrix4, Vector3 } from 'three';
import { asMeshBounds } from '../../for-adapters.js';

/** @import { Ray } from 'three' */
/** @import { BufferContent } from '../drawing/buffer-content.js' */

/** In world units: a beam must end somewhere. */
const LENGTH = 1e15;

/**
 * The instances whose boxes come near a ray, at unknown distances along it. The reach is in world units,
 * whatever an instance's scale, so wider boxes would not do.
 * @param {BufferContent} content
 * @param {Matrix4} matrixWorld
 * @param {Ray} ray in world space
 * @param {number} reach
 */
export function instancesInBeam(content, matrixWorld, { origin, direction }, reach) {
  const { meshes, settings, limit } = content.rulesFor(false);
  const half = Math.min(reach, LENGTH);
  const view = new Matrix4().lookAt(new Vector3(), direction, new Vector3(0, 1, 0));
  const beam = new Matrix4()
    .makeScale(1 / half, 1 / half, 1 / LENGTH)
    .multiply(view.setPosition(origin).invert())
    .multiply(matrixWorld);
  const near = content.instances.queryFrustum(beam, {
    meshBounds: asMeshBounds(meshes),
    shape: 'box',
    layerMask: settings.layerMask,
  });
  return Array.from(near, (index) => ({ index, distance: 0 })).filter(({ index }) => index < limit);
}
