/** What a list's update knows of the camera. */
import { core, exchange, heap, passDoubles } from '../core/core.js';
import { CAMERA } from '../generated/boundary.js';

/**
 * @typedef {object} ListCamera
 * @property {number[]} matrix from the buffer's space to clip space
 * @property {number[]} lodMatrix from the buffer's space to the clip space of the view whose sizes count
 * @property {number[]} eye
 * @property {number[]} units the distance that one unit along each of the buffer's axes counts for
 * @property {number} [allowedError] how much of half the view's height a level's error may cover
 * @property {boolean} unbounded whether even what is out of view is kept
 * @property {import('./occluders.js').Occluders | null} occluders
 * @property {number[]} occluderMatrix from their space to clip space
 */

/** @param {number[]} m */
export const hasPerspective = (m) => m[3] !== 0 || m[7] !== 0 || m[11] !== 0;

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>) => boolean} */
export function sameNumbers(a, b) {
  for (let k = 0; k < a.length; k++) if (a[k] !== b[k]) return false;
  return true;
}

/** @type {(a: ListCamera, b: ListCamera) => boolean} */
export function sameCamera(a, b) {
  return (
    sameNumbers(a.matrix, b.matrix) &&
    sameNumbers(a.lodMatrix, b.lodMatrix) &&
    sameNumbers(a.eye, b.eye) &&
    sameNumbers(a.units, b.units) &&
    a.allowedError === b.allowedError &&
    a.unbounded === b.unbounded &&
    a.occluders === b.occluders &&
    sameNumbers(a.occluderMatrix, b.occluderMatrix)
  );
}

/**
 * Puts a `camera` in the exchange, and returns its address.
 * @param {ListCamera} camera
 * @param {boolean} withSizes
 * @param {number} image the address of the occluders', or 0
 */
export function passCamera(camera, withSizes, image) {
  passDoubles(camera.matrix, CAMERA.view_projection);
  passDoubles(camera.eye, CAMERA.eye);
  passDoubles(camera.units, CAMERA.units);
  passDoubles(camera.lodMatrix, CAMERA.bytes);
  core.ib_camera_set_sizes(exchange, exchange + CAMERA.bytes);
  if (!withSizes) heap.f64[(exchange + CAMERA.size_scale) / 8] = 1;
  heap.f64[(exchange + CAMERA.allowed_error) / 8] = camera.allowedError ?? 0;
  heap.u8[exchange + CAMERA.unbounded] = Number(camera.unbounded);
  heap.u32[(exchange + CAMERA.occluders) / 4] = image;
  return exchange;
}
