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
 * @property {(ray: Ray) => number} [roomAlong] how far a ray from the target goes before it meets a wall.
 *   `eye` and the matrices stay within that, while `lens` keeps the distance that the visitor chose
 * @property {boolean} [firstPerson] the scene moves the lens and the target itself, close to walls
 */

/** A camera that mouse and touch orbit, pan and zoom, with its matrices as plain arrays. */
export class OrbitCamera {
  lens = new PerspectiveCamera();
  eye = [0, 0, 0];
  viewProjection = new Array(16).fill(0);
  /** From clip space back to the world. */
  inverse = new Array(16).fill(0);
  /** @type {Placement | undefined} */
  #placement;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.controls = new OrbitControls(this.lens, canvas);
    this.controls.screenSpacePanning = false;
    this.controls.maxPolarAngle = Math.PI * 0.49;
    this.controls.minDistance = 6;
  }

  /** @param {Placement} placement */
  place(placement) {
    const { target, far, maxDistance, panRadius = Infinity, firstPerson } = placement;
    this.#placement = placement;
    this.lens.near = firstPerson ? 0.08 : 1;
    this.lens.far = far;
    this.controls.cursor.set(0, target[1], 0);
    Object.assign(this.controls, {
      maxDistance,
      maxTargetRadius: panRadius,
      enabled: !firstPerson,
    });
    this.reset();
  }

  /** Goes back to where it was last placed. */
  reset() {
    if (!this.#placement) return;
    this.lens.position.fromArray(this.#placement.eye);
    this.controls.target.fromArray(this.#placement.target);
    this.controls.update();
  }

  /** @param {number} aspect */
  update(aspect) {
    const { lens, viewProjection } = this;
    const { confine, firstPerson } = this.#placement ?? {};
    lens.aspect = aspect;
    // An upright phone would otherwise see only a sliver.
    lens.fov = (aspect < 1 ? 68 : 45) + (firstPerson ? 20 : 0);
    lens.updateProjectionMatrix();
    confine?.(lens.position);
    lens.lookAt(this.controls.target);
    lens.updateMatrixWorld();
    const excess = this.#beyondWalls();
    vec3.subtract(this.eye, lens.position.toArray(), excess);
    mat4.multiply(viewProjection, lens.projectionMatrix.elements, lens.matrixWorldInverse.elements);
    mat4.invert(this.inverse, mat4.translate(viewProjection, viewProjection, excess));
  }

  /** The part of the way from the target to the lens that lies behind a wall. */
  #beyondWalls() {
    const { target } = this.controls;
    const way = this.lens.position.clone().sub(target);
    const ray = { origin: target.toArray(), direction: way.clone().normalize().toArray() };
    const room = this.#placement?.roomAlong?.(ray) ?? Infinity;
    return way.setLength(Math.max(way.length() - room, 0)).toArray();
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
