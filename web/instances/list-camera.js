/** What a list's update knows of the camera. */
import { exchange, heap, passDoubles } from '../core/core.js';
import { CAMERA } from '../generated/boundary.js';

/**
 * @typedef {object} ListCamera
 * @property {number[]} matrix from the buffer's space to clip space
 * @property {number[]} lodMatrix likewise, for the view whose sizes count
 * @property {number[]} eye
 * @property {number[]} units the distance that one unit along each of the buffer's axes counts for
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
    a.unbounded === b.unbounded &&
    a.occluders === b.occluders &&
    sameNumbers(a.occluderMatrix, b.occluderMatrix)
  );
}

/**
 * The size of a sphere of radius 1: under perspective, at distance 1. Only the part of the y row that
 * is square to the view direction counts, so a view that is off its axis gives the same.
 * @param {ListCamera} camera
 */
function sizeScale({ lodMatrix: m, units }) {
  const [[a, b, c], [x, y, z]] = [1, 3].map((row) => units.map((unit, k) => m[4 * k + row] / unit));
  const scale = hasPerspective(m)
    ? Math.hypot(b * z - c * y, c * x - a * z, a * y - b * x) / (x * x + y * y + z * z)
    : Math.hypot(a, b, c) / Math.abs(m[15]);
  // A degenerate view has no sizes to tell apart, and takes everything as large.
  return scale < 1e30 ? scale * Math.max(...units) : 1e30;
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
  heap.f64[(exchange + CAMERA.size_scale) / 8] = withSizes ? sizeScale(camera) : 1;
  heap.u8[exchange + CAMERA.perspective] = Number(hasPerspective(camera.lodMatrix));
  heap.u8[exchange + CAMERA.unbounded] = Number(camera.unbounded);
  heap.u32[(exchange + CAMERA.occluders) / 4] = image;
  return exchange;
}
