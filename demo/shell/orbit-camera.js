import { mat4, vec3 } from 'gl-matrix';
import { PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** @typedef {{origin: ArrayLike<number>, direction: ArrayLike<number>}} Ray */

/**
 * @typedef {object} Placement
 * @property {number[]} eye
 * @property {number[]} target
 * @property {number} far
 * @property {number} maxDistance from the target
 * @property {number} [panRadius] how far from the middle of the world the target can be panned
 * @property {(eye: import('three').Vector3) => void} [confine] moves the eye out of the ground
 */

/** A camera that mouse and touch orbit, pan and zoom, with its matrices as plain arrays. */
export class OrbitCamera {
  lens = new PerspectiveCamera();
  eye = [0, 0, 0];
  viewProjection = new Array(16).fill(0);
  /** From clip space back to the world. */
  inverse = new Array(16).fill(0);
  /** @type {Placement['confine']} */
  #confine;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.controls = new OrbitControls(this.lens, canvas);
    this.controls.screenSpacePanning = false;
    this.controls.maxPolarAngle = Math.PI * 0.49;
    this.controls.minDistance = 6;
  }

  /** @param {Placement} view */
  place({ eye, target, far, maxDistance, panRadius = Infinity, confine }) {
    this.lens.position.fromArray(eye);
    this.lens.near = 1;
    this.lens.far = far;
    this.controls.target.fromArray(target);
    this.controls.cursor.set(0, target[1], 0);
    Object.assign(this.controls, { maxDistance, maxTargetRadius: panRadius });
    this.#confine = confine;
    this.controls.update();
  }

  /** @param {number} aspect */
  update(aspect) {
    const { lens } = this;
    lens.aspect = aspect;
    // An upright phone would otherwise see only a sliver.
    lens.fov = aspect < 1 ? 68 : 45;
    lens.updateProjectionMatrix();
    this.#confine?.(lens.position);
    lens.lookAt(this.controls.target);
    lens.updateMatrixWorld();
    lens.position.toArray(this.eye);
    mat4.multiply(
      this.viewProjection,
      lens.projectionMatrix.elements,
      lens.matrixWorldInverse.elements,
    );
    mat4.invert(this.inverse, this.viewProjection);
  }

  /**
   * @param {number[]} point x and y on the screen, from -1 to 1
   * @returns {Ray}
   */
  rayThrough([x, y]) {
    const direction = vec3.transformMat4([0, 0, 0], [x, y, 0], this.inverse);
    vec3.normalize(direction, vec3.subtract(direction, direction, this.eye));
    return { origin: [...this.eye], direction };
  }
}
