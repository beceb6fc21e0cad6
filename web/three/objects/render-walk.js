/**
 * Our objects are plain meshes, but a renderer must draw their draws instead, and three.js has no hook
 * that says a renderer is asking. What both renderers do have is one fixed set of questions for each
 * object in each pass:
 *
 *   1. `layers.test(…)`
 *   2. `isSprite`; or in WebGLRenderer's shadow passes, `castShadow`
 *   3. `frustumCulled`
 *   4. `intersectsFrustum(…)`; or before 0.188, `boundingSphere`
 *   5. `children`
 *
 * Whoever has asked the first three is told at the fourth that the object itself is out of view, and at
 * the fifth finds the draws among its children. All other code sees the mesh as it is.
 */
import { Layers } from 'three';

/** @import { Pass } from '../drawing/drawing.js' */

export const [IDLE, TESTED_LAYERS, ASKED_TYPE, ASKED_CULLING, IN_VIEW] = [0, 1, 2, 3, 4];

/** An object's `layers`, which also keep how far a walk has come with that object. */
export class RenderWalk extends Layers {
  /** Holds the mask. The caller may put another in its place, and share that among objects. */
  plain = new Layers();
  step = IDLE;
  /** @type {Pass} */
  pass = 'camera';

  // @ts-expect-error A field of Layers becomes an accessor.
  get mask() {
    return this.plain.mask;
  }

  set mask(mask) {
    if (this.plain) this.plain.mask = mask;
  }

  /** @param {Layers} layers */
  test(layers) {
    const seen = this.plain.test(layers);
    this.step = seen ? TESTED_LAYERS : IDLE;
    return seen;
  }

  /**
   * Takes a step, if the walk has come just so far. Returns whether it had.
   * @param {number} from
   */
  advance(from) {
    const next = this.step === from;
    this.step = next ? from + 1 : IDLE;
    return next;
  }
}
