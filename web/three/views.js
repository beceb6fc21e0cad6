/** Keeps a view for each camera and light that an object is drawn for. */

/** @import { Camera, Matrix4 } from 'three' */
/** @import { View } from './view.js' */

/** After so many renders without it, a view may serve another camera; and then is freed. */
const [IDLE_RENDERS, FORGOTTEN_RENDERS] = [16, 600];

export class Views {
  /** @type {View[]} */
  #all = [];
  /**
   * The views that `update` has chosen, by camera. Any other gets the last camera's.
   * @type {Map<Camera, View>}
   */
  #chosen = new Map();
  /** @type {View | undefined} */
  #lastOfCamera;
  #newView;
  /** Counts renders. */
  #clock = 0;
  #frame = -1;

  /** @param {() => View} newView */
  constructor(newView) {
    this.#newView = newView;
  }

  /**
   * An up-to-date view for whichever camera is drawing.
   * @param {number} frame anything that differs from one render to the next
   * @param {Camera} camera
   * @param {Camera} lodCamera
   */
  follow(frame, camera, lodCamera) {
    if (frame !== this.#frame) this.#tick();
    this.#frame = frame;
    const last = this.#lastOfCamera;
    if (last?.shows(camera, lodCamera)) {
      last.usedAt = this.#clock;
      return last.catchUp();
    }
    const view = this.#find(camera, lodCamera);
    if (camera === lodCamera) this.#lastOfCamera = view;
    return view;
  }

  /**
   * Culls now for the views that `chosenFor` will give.
   * @param {Camera} camera
   * @param {[Camera, Matrix4 | undefined, Camera][]} others each with its matrix and its `lodCamera`
   */
  choose(camera, others) {
    this.#chosen.clear();
    this.#tick();
    this.#lastOfCamera = this.#find(camera, camera);
    for (const [other, matrix, lodCamera] of others)
      this.#chosen.set(other, this.#find(other, lodCamera, matrix));
  }

  /** @param {Camera} camera */
  chosenFor(camera) {
    return (this.#chosen.get(camera) ?? this.#lastOfCamera)?.catchUp();
  }

  #tick() {
    if (++this.#clock % IDLE_RENDERS) return;
    const oldest = this.#clock - FORGOTTEN_RENDERS;
    for (let k = this.#all.length - 1; k >= 0; k--) {
      if (this.#all[k].usedAt >= oldest) continue;
      const [view] = this.#all.splice(k, 1);
      if (view === this.#lastOfCamera) this.#lastOfCamera = undefined;
      this.#chosen.clear();
      view.dispose();
    }
  }

  /**
   * A camera may have several views in one render, as a point light's has six. Each then keeps its
   * own list, so that a still frame culls and uploads nothing.
   * @param {Camera} camera
   * @param {Camera} lodCamera
   * @param {Matrix4} [matrix]
   */
  #find(camera, lodCamera, matrix) {
    const all = this.#all;
    const clock = this.#clock;
    let own, idle;
    for (let k = 0; k < all.length; k++) {
      const view = all[k];
      if (!matrix && view.shows(camera, lodCamera)) {
        view.usedAt = clock;
        return view.catchUp();
      }
      if (view.camera === camera && view.usedAt < clock) own ??= view;
      if (view.usedAt < clock - IDLE_RENDERS) idle ??= view;
    }
    const view = own ?? idle ?? all[all.push(this.#newView()) - 1];
    view.usedAt = clock;
    view.cull(camera, lodCamera, matrix);
    return view;
  }

  dispose() {
    for (const view of this.#all.splice(0)) view.dispose();
    this.#chosen.clear();
    this.#lastOfCamera = undefined;
  }
}
