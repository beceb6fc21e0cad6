/** Keeps a cull for each camera and light that an object is drawn for. */
import { CameraCull } from './camera-cull.js';
import { seesAllOf } from './cameras.js';

/** @import { Camera, Matrix4 } from 'three' */
/** @import { Drawing } from '../drawing/drawing.js' */

/** @typedef {[camera: Camera, eye: Camera, isShadow: boolean, viewProjection?: Matrix4]} Viewpoint */

/** After so many renders without it, a cull may serve another camera; and then is freed. */
const [IDLE_RENDERS, FORGOTTEN_RENDERS] = [16, 600];

export class CullCache {
  #drawing;
  /** @type {CameraCull[]} */
  #all = [];
  /**
   * For every camera that sees the whole object, so that moving such a camera costs nothing.
   * @type {CameraCull | undefined}
   */
  #ofEverything;
  /**
   * The culls that `update` has chosen, by camera. Any other camera gets the last main camera's.
   * @type {Map<Camera, CameraCull>}
   */
  #chosen = new Map();
  /** @type {CameraCull | undefined} */
  #lastOfMainCamera;
  /** Counts renders. */
  #clock = 0;
  #frame = -1;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /**
   * An up-to-date cull for whichever camera is drawing, or nothing if it shows nothing.
   * @param {number} frame anything that differs from one render to the next
   * @param {Camera} camera
   * @param {Camera} eye the camera that levels go by
   * @param {boolean} isShadow
   */
  for(frame, camera, eye, isShadow) {
    const drawing = this.#drawing;
    if (!drawing.alive) return undefined;
    if (!drawing.autoUpdate)
      return (this.#chosen.get(camera) ?? this.#lastOfMainCamera)?.upToDate(true);

    if (frame !== this.#frame) this.#tick();
    this.#frame = frame;
    const cull = this.#keepsEverything(camera, isShadow)
      ? (this.#ofEverything ??= CameraCull.ofEverything(drawing))
      : this.#find(camera, eye, isShadow);
    if (!isShadow) this.#lastOfMainCamera = cull;
    return cull.upToDate();
  }

  /**
   * @param {Camera} camera
   * @param {boolean} isShadow
   */
  #keepsEverything(camera, isShadow) {
    const { owner, content, box, occluders } = this.#drawing;
    if (!content.cullsOnlyByFrustum) return false;
    if (!owner.frustumCulled) return true;
    if (occluders && !isShadow) return false;
    // While instances are moving, their box is not known.
    return box
      ? seesAllOf(camera, box, owner.matrixWorld)
      : content.isNearlyAllSeenBy?.(camera, owner.matrixWorld);
  }

  /**
   * Culls now, for use while `autoUpdate` is off.
   * @param {Camera} camera
   * @param {Viewpoint[]} others
   */
  choose(camera, others) {
    this.#chosen.clear();
    this.#tick();
    this.#lastOfMainCamera = this.#find(camera, camera, false);
    for (const other of others) this.#chosen.set(other[0], this.#find(...other));
    for (const cull of [this.#lastOfMainCamera, ...this.#chosen.values()]) cull.upToDate();
  }

  #tick() {
    if (++this.#clock % IDLE_RENDERS) return;
    const oldest = this.#clock - FORGOTTEN_RENDERS;
    for (let k = this.#all.length - 1; k >= 0; k--) {
      if (this.#all[k].usedAt >= oldest) continue;
      const [cull] = this.#all.splice(k, 1);
      if (cull === this.#lastOfMainCamera) this.#lastOfMainCamera = undefined;
      this.#chosen.clear();
      cull.dispose();
    }
  }

  /**
   * A camera may need several culls in one render, as a point light's needs six. Each then keeps its
   * own list, so that a still frame culls and uploads nothing.
   * @param {Camera} camera
   * @param {Camera} eye
   * @param {boolean} isShadow
   * @param {Matrix4} [viewProjection]
   */
  #find(camera, eye, isShadow, viewProjection) {
    const all = this.#all;
    const clock = this.#clock;
    let own, idle;
    for (let k = 0; k < all.length; k++) {
      const cull = all[k];
      if (!viewProjection && cull.isFor(camera, eye, isShadow)) {
        cull.usedAt = clock;
        return cull;
      }
      if (cull.camera === camera && cull.usedAt < clock) own ??= cull;
      if (cull.usedAt < clock - IDLE_RENDERS) idle ??= cull;
    }
    const cull = own ?? idle ?? all[all.push(new CameraCull(this.#drawing)) - 1];
    cull.usedAt = clock;
    return cull.aim(camera, eye, isShadow, viewProjection);
  }

  /** @param {object} key as `CameraCull.copiesOf` was given it */
  disposeCopiesOf(key) {
    for (const cull of this.#all) cull.disposeCopiesOf(key);
    this.#ofEverything?.disposeCopiesOf(key);
  }

  dispose() {
    for (const cull of this.#all.splice(0)) cull.dispose();
    this.#ofEverything?.dispose();
    this.#chosen.clear();
  }
}
