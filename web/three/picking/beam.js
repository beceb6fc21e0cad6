import { Matrix4, Vector3 } from 'three';
import { findInFrustum, storeOf } from '../../for-adapters.js';
import { IB_AS_BOX } from '../../generated/boundary.js';

/** @import { Ray } from 'three' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */

/** In world units: a beam must end somewhere. */
const LENGTH = 1e15;

/**
 * The instances whose boxes come near a ray, at unknown distances along it. The reach is in world units,
 * whatever an instance's scale, so wider boxes would not do.
 * @param {string} method
 * @param {BufferDrawing} drawing
 * @param {Ray} ray in world space
 * @param {number} reach
 */
export function instancesInBeam(method, drawing, { origin, direction }, reach) {
  const { owner, instances, settings, limit } = drawing;
  const half = Math.min(reach, LENGTH);
  const view = new Matrix4().lookAt(new Vector3(), direction, new Vector3(0, 1, 0));
  const beam = new Matrix4()
    .makeScale(1 / half, 1 / half, 1 / LENGTH)
    .multiply(view.setPosition(origin).invert())
    .multiply(owner.matrixWorld);
  const query = { meshes: drawing.meshes(), shape: IB_AS_BOX, layerMask: settings.layerMask };
  const near = findInFrustum(method, storeOf(instances), beam.elements, new Float64Array(0), query);
  return Array.from(near, (index) => ({ index, distance: 0 })).filter(({ index }) => index < limit);
}
