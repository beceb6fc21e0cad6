import { Vector3 } from 'three';
import { holdsMatrix, viewProjectionOf } from './cameras.js';
import { viewportHeightOf } from './viewports.js';

/** @import { Camera, Matrix4 } from 'three' */
/** @import { View } from '../../for-adapters.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

/** A three.js camera as a cull's `View`, in an object's own space. It also tells when it is out of date. */
export class CameraView {
  #isShadow;
  #occluders;
  /** @type {number[]} what it was made from: the camera's two matrices, the owner's, and the two of `eye` */
  #matrices = [];

  /**
   * @param {Drawing} drawing
   * @param {Camera} camera
   * @param {Camera} eye the camera that levels go by
   * @param {boolean} isShadow
   * @param {Matrix4} [given] a view-projection matrix in place of the camera's own, which it takes over
   */
  constructor({ owner, occluders, pixelError, frustumCulled }, camera, eye, isShadow, given) {
    const { matrixWorld } = owner;
    const viewProjection = given ?? viewProjectionOf(camera);
    const place = new Vector3();
    // An object that is scaled to nothing has no space to speak of.
    if (matrixWorld.determinant())
      place.setFromMatrixPosition(eye.matrixWorld).applyMatrix4(matrixWorld.clone().invert());
    this.camera = camera;
    // Occluders are drawn from one place, which a camera around several eyes does not have.
    this.occluders = isShadow || !frustumCulled || 'enclosesEyes' in camera ? null : occluders;
    this.occluderMatrix = viewProjection.toArray();
    this.matrix = viewProjection.multiply(matrixWorld).elements;
    this.lodMatrix = viewProjectionOf(eye).multiply(matrixWorld).elements;
    this.eye = place.toArray();
    this.units = place.setFromMatrixScale(matrixWorld).toArray();
    this.unbounded = !frustumCulled;
    /** @type {[number, number]} */
    this.pixelError = [pixelError, viewportHeightOf(eye)];
    /** False on an empty canvas, for example. Such a view shows nothing. */
    this.isFinite = [this.matrix, this.lodMatrix, this.eye, this.units].every((numbers) =>
      numbers.every(Number.isFinite),
    );

    this.#isShadow = isShadow;
    this.#occluders = occluders;
    if (given) return;
    camera.matrixWorldInverse.toArray(this.#matrices, 0);
    camera.projectionMatrix.toArray(this.#matrices, 16);
    matrixWorld.toArray(this.#matrices, 32);
    eye.matrixWorldInverse.toArray(this.#matrices, 48);
    eye.projectionMatrix.toArray(this.#matrices, 64);
  }

  /**
   * Whether a new view with these arguments would be the same.
   * @param {Drawing} drawing
   * @param {Camera} camera
   * @param {Camera} eye
   * @param {boolean} isShadow
   */
  isOf(
    { owner, occluders, dependsOnEye, levels, pixelError, frustumCulled },
    camera,
    eye,
    isShadow,
  ) {
    const kept = this.#matrices;
    return (
      camera === this.camera &&
      isShadow === this.#isShadow &&
      (isShadow || occluders === this.#occluders) &&
      this.unbounded !== frustumCulled &&
      holdsMatrix(kept, 0, camera.matrixWorldInverse) &&
      holdsMatrix(kept, 16, camera.projectionMatrix) &&
      holdsMatrix(kept, 32, owner.matrixWorld) &&
      (!dependsOnEye ||
        (holdsMatrix(kept, 48, eye.matrixWorldInverse) &&
          holdsMatrix(kept, 64, eye.projectionMatrix))) &&
      (!levels.byError ||
        (pixelError === this.pixelError[0] && viewportHeightOf(eye) === this.pixelError[1]))
    );
  }
}
