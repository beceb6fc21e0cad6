import { NormalBlending, Scene, Vector2 } from 'three';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';

/** @import { Camera, Object3D, WebGLRenderer } from 'three' */

/** Draws a line around an object, straight on to the canvas. Nothing else is in its scene, so it shows through walls. */
export class Outline {
  #pass;

  /**
   * @param {Object3D} object
   * @param {Camera} camera
   * @param {number} color
   */
  constructor(object, camera, color) {
    this.#pass = new OutlinePass(new Vector2(1, 1), new Scene().add(object), camera, [object]);
    this.#pass.visibleEdgeColor.set(color);
    this.#pass.edgeStrength = 5;
    // It would add its colour, which on a white wall shows nothing.
    this.#pass.overlayMaterial.blending = NormalBlending;
  }

  /** @param {WebGLRenderer} renderer */
  render(renderer) {
    const { width, height } = renderer.domElement;
    const canvas = /** @type {any} */ (null);
    this.#pass.setSize(width, height);
    this.#pass.render(renderer, canvas, canvas, 0, false);
  }

  dispose() {
    this.#pass.dispose();
  }
}
