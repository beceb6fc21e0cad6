import { Camera, Matrix4 } from 'three';
import { CameraView } from './camera-view.js';

/** @import { Cull, View } from '../../for-adapters.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

/** @typedef {[camera: Camera, eye: Camera, isShadow: boolean, viewProjection?: Matrix4]} Viewpoint */

/**
 * @template {View} [TView=View]
 * @typedef {{view: TView, isShadow: boolean, usedAt: number, cull?: Cull<any> & {dispose(): void}}} Slot
 */

/** After so many renders without its camera, a cull may serve another camera; and later it is freed. */
const [IDLE_RENDERS, FORGOTTEN_RENDERS] = [16, 600];

const IDENTITY = new Matrix4().elements;
const NO_CAMERA = new Camera();
/** @type {View} */
const ALL_SEEING = {
  matrix: IDENTITY,
  lodMatrix: IDENTITY,
  eye: [0, 0, 0],
  unbounded: true,
  occluders: null,
};

/** Keeps a cull for each camera and light that an object is drawn for. */
export class CameraCulls {
  /** The camera that levels went by, when a cull was last asked for. */
  eye = NO_CAMERA;
  #drawing;
  #method;
  /** @type {Slot<CameraView>[]} */
  #slots = [];
  /** @type {Slot} shared by every camera that sees the whole object */
  #ofEverything = { view: ALL_SEEING, isShadow: false, usedAt: 0, cull: undefined };
  /** @type {Map<Camera, Slot>} what `update` has chosen. Any other camera gets the last main camera's */
  #chosen = new Map();
  /** @type {Slot | undefined} */
  #ofMainCamera;
  /** Counts renders. */
  #clock = 0;
  #frame = -1;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
    this.#method = `${drawing.name}.update`;
  }

  /**
   * An up-to-date cull for whichever camera is drawing, or nothing if that camera shows nothing.
   * @param {number} frame anything that differs from one render to the next
   * @param {Camera} camera
   * @param {Camera} eye the camera that levels go by
   * @param {boolean} isShadow
   */
  for(frame, camera, eye, isShadow) {
    const drawing = this.#drawing;
    if (!drawing.alive || drawing.disposed) return undefined;
    this.eye = eye;
    // Stale indices would draw the wrong instances, so even a frozen view is culled again after an edit.
    if (!drawing.autoUpdate)
      return this.#update(this.#chosen.get(camera) ?? this.#ofMainCamera, true);

    if (frame !== this.#frame) this.#tick();
    this.#frame = frame;
    const slot = drawing.needsNoCull(camera, isShadow)
      ? this.#ofEverything
      : this.#find(camera, eye, isShadow);
    if (!isShadow) this.#ofMainCamera = slot;
    return this.#update(slot, false);
  }

  /**
   * Culls now, for use while `autoUpdate` is off.
   * @param {Camera} camera
   * @param {Viewpoint[]} others
   */
  choose(camera, others) {
    this.#chosen.clear();
    this.#tick();
    this.#ofMainCamera = this.#find(camera, camera, false);
    for (const other of others) this.#chosen.set(other[0], this.#find(...other));
    for (const slot of [this.#ofMainCamera, ...this.#chosen.values()]) this.#update(slot, false);
  }

  /**
   * @param {Slot<View & {isFinite?: boolean}> | undefined} slot
   * @param {boolean} frozen
   */
  #update(slot, frozen) {
    if (!slot || slot.view.isFinite === false) return undefined;
    const rules = this.#drawing.rulesFor(slot.isShadow, frozen);
    if (!slot.cull || rules !== slot.cull.rules)
      slot.cull = this.#drawing.cullFor(rules, slot.cull);
    slot.cull.update(this.#method, slot.view, rules);
    return slot.cull;
  }

  #tick() {
    if (++this.#clock % IDLE_RENDERS) return;
    const oldest = this.#clock - FORGOTTEN_RENDERS;
    for (let k = this.#slots.length - 1; k >= 0; k--) {
      if (this.#slots[k].usedAt >= oldest) continue;
      const [slot] = this.#slots.splice(k, 1);
      if (slot === this.#ofMainCamera) this.#ofMainCamera = undefined;
      this.#chosen.clear();
      slot.cull?.dispose();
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
    const slots = this.#slots;
    const usedAt = this.#clock;
    let own, idle;
    for (let k = 0; k < slots.length; k++) {
      const slot = slots[k];
      if (!viewProjection && slot.view.isOf(this.#drawing, camera, eye, isShadow)) {
        slot.usedAt = usedAt;
        return slot;
      }
      if (slot.view.camera === camera && slot.usedAt < usedAt) own ??= slot;
      if (slot.usedAt < usedAt - IDLE_RENDERS) idle ??= slot;
    }
    const view = new CameraView(this.#drawing, camera, eye, isShadow, viewProjection);
    const reused = own ?? idle;
    const slot = { view, isShadow, usedAt, cull: reused?.cull };
    return reused ? Object.assign(reused, slot) : slots[slots.push(slot) - 1];
  }

  /** The views stay, so that what `update` has chosen is culled again. */
  dispose() {
    for (const slot of [...this.#slots, this.#ofEverything]) slot.cull = void slot.cull?.dispose();
  }
}
