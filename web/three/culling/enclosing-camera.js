import { Box3, Camera, Matrix4, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { viewProjectionOf } from './cameras.js';

/** @import { ArrayCamera } from 'three' */

const CLIP_CORNERS = Array.from({ length: 8 }, (_, k) =>
  [1, 2, 4].map((bit) => (k & bit ? 1 : -1)),
);

/** Against rounding, as a share of the whole. */
const SLACK = 1e-6;

/** @type {WeakMap<ArrayCamera, EnclosingCamera>} */
const known = new WeakMap();

/** One frustum around all the cameras of an ArrayCamera, for a renderer that draws them together. */
export class EnclosingCamera extends Camera {
  enclosesEyes = true;

  /**
   * The same object for each ArrayCamera, brought up to date.
   * @param {ArrayCamera} array
   */
  static around(array) {
    return remember(known, array, () => new EnclosingCamera()).#enclose(array.cameras);
  }

  /**
   * It looks as the first does, from far enough behind to see the corners of all.
   * @param {Camera[]} eyes
   */
  #enclose(eyes) {
    const toFirst = eyes[0].matrixWorldInverse;
    const corners = eyes.flatMap((eye) => {
      const fromClip = viewProjectionOf(eye).invert().premultiply(toFirst);
      return CLIP_CORNERS.map((corner) => new Vector3(...corner).applyMatrix4(fromClip));
    });
    const { min, max } = new Box3().setFromPoints(corners);
    const offsets = eyes.map((eye) =>
      new Vector3().setFromMatrixPosition(eye.matrixWorld).applyMatrix4(toFirst).length(),
    );
    const near = Math.max(2 * Math.max(...offsets), Math.abs(max.z), SLACK * (max.z - min.z));
    const apex = max.z + near;
    const slopes = new Box3().setFromPoints(
      corners.map((corner) => corner.multiplyScalar(near / (apex - corner.z))),
    );
    const { min: low, max: high } = slopes.expandByVector(
      slopes.getSize(new Vector3()).multiplyScalar(SLACK),
    );

    this.matrixWorldInverse.multiplyMatrices(new Matrix4().makeTranslation(0, 0, -apex), toFirst);
    this.projectionMatrix.makePerspective(
      low.x,
      high.x,
      high.y,
      low.y,
      near,
      (apex - min.z) * (1 + SLACK),
    );
    // A camera with no far plane has no corners. This matrix takes in everything.
    if (!this.projectionMatrix.elements.every(Number.isFinite)) {
      this.projectionMatrix.makeScale(0, 0, 0);
      this.matrixWorldInverse.copy(toFirst);
    }
    return this;
  }
}
