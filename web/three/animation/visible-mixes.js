/** Has the core pose the instances that a cull draws, where their mix of clips can be seen. */
import { Matrix4 } from 'three';
import { MixedPoses } from '../../for-adapters.js';
import { viewportHeightOf } from '../culling/viewports.js';

/** @import { Crowd, Source } from '../../for-adapters.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

const matrix = new Matrix4();
/** The numbers of an `ib_pose_view`; the versions of the list and of the buffer; and the round. */
const inputs = new Float64Array(9);
const view = inputs.subarray(0, 6);

export class VisibleMixes {
  /** @type {MixedPoses | undefined} */
  #poses;
  #drawing;
  /** @type {WeakMap<Source, Float64Array>} the inputs with which each list was last posed */
  #seen = new WeakMap();
  #time = NaN;
  #round = 0;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** Nothing before the first frame, or once they have been freed. */
  get poses() {
    return this.#poses?.lifetime.alive ? this.#poses : undefined;
  }

  /** @type {(crowd: Crowd, list: Source, version: number, time: number) => MixedPoses} */
  poseFor(crowd, list, version, time) {
    const { name, culls, owner, pixelError } = this.#drawing;
    if (this.poses?.crowd !== crowd) {
      this.#poses = new MixedPoses(name, crowd);
      this.#seen = new WeakMap();
    }
    const poses = /** @type {MixedPoses} */ (this.#poses);
    // As for levels, shadows go by the camera that will see them.
    const { eye } = culls;
    const { elements: e } = matrix
      .multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse)
      .multiply(owner.matrixWorld);
    const pixelsPerUnit =
      (Math.sqrt(e[1] * e[1] + e[5] * e[5] + e[9] * e[9]) * viewportHeightOf(eye)) / 2;
    inputs[0] = time;
    for (let k = 0; k < 4; k++) inputs[1 + k] = e[4 * k + 3];
    inputs[5] = pixelError / pixelsPerUnit;
    inputs[6] = list.version;
    inputs[7] = version;
    // A time may come again, after another has replaced its poses.
    inputs[8] = this.#round += Number(time !== this.#time);
    this.#time = time;

    let seen = this.#seen.get(list);
    if (!seen) this.#seen.set(list, (seen = new Float64Array(inputs.length).fill(NaN)));
    let isSame = true;
    for (let k = 0; k < inputs.length; k++) isSame &&= seen[k] === inputs[k];
    if (!isSame) poses.update(name, list, view);
    seen.set(inputs);
    return poses;
  }

  dispose() {
    this.#poses?.lifetime.end();
  }
}
