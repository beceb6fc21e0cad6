/** Keeps a list of indices for each view that an object is drawn in. */
import { DrawList } from '../index.js';
import { catchUpWithBuffer, select, statusOf, versionOf } from '../instances/for-adapters.js';
import { listCameraOf, viewProjectionOf } from './cameras.js';

/** @import { Camera, Matrix4, Object3D } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings, Meshes } from '../instances/for-adapters.js' */

/**
 * What is culled, and by what rules. Settings and meshes are replaced, never changed.
 * @typedef {object} Subject
 * @property {string} name of the owner's class
 * @property {Object3D} owner
 * @property {InstanceBuffer} instances
 * @property {CheckedSettings} settings
 * @property {CheckedSettings} shadowSettings
 * @property {Meshes} meshes
 * @property {Occluders | null} occluders
 */

/** After so many renders without it, a view may serve another camera; and then is freed. */
const [IDLE_RENDERS, FORGOTTEN_RENDERS] = [16, 600];

const NO_MESH = { min: [0, 0, 0], max: [0, 0, 0] };

/** @type {(kept: number[], at: number, matrix: Matrix4) => boolean} */
function holds(kept, at, { elements }) {
  for (let k = 0; k < 16; k++) if (kept[at + k] !== elements[k]) return false;
  return true;
}

/** @param {CheckedSettings} settings */
const dependsOnEye = ({ lod, lodSizes, maxDistance, minSize }) =>
  lod.length > 0 || lodSizes.length > 0 || maxDistance < Infinity || minSize > 0;

export class View {
  /** @type {Camera | undefined} */
  camera;
  usedAt = 0;
  /** False while its matrices are not finite, as under a canvas of no size. */
  usable = false;
  /** Rises whenever its list may have changed. */
  revision = 0;
  /**
   * What a renderer keeps for it.
   * @type {{dispose(): void} | undefined}
   */
  uploads;

  #subject;
  #status;
  /** What it was culled for: the camera's two matrices, the owner's, and those of `lodCamera`. */
  #matrices = Array.from({ length: 5 * 16 }, () => NaN);
  /** @type {CheckedSettings | undefined} */
  #settings;
  /** @type {Meshes | undefined} */
  #meshes;
  #culled = true;
  #bufferVersion = -1;
  /** @type {Occluders | null} */
  #occluders = null;
  #occludersVersion = -1;

  /** @param {Subject} subject */
  constructor(subject) {
    const { lod, lodSizes } = subject.settings;
    this.#subject = subject;
    this.#status = statusOf(subject.instances);
    this.list = new DrawList(subject.instances, NO_MESH, { output: 'indices', lod, lodSizes });
  }

  /**
   * Whether it was culled for just this, though perhaps before the buffer changed.
   * @param {Camera} camera
   * @param {Camera} lodCamera
   */
  shows(camera, lodCamera) {
    const { owner, meshes, settings, shadowSettings } = this.#subject;
    const kept = this.#matrices;
    const isShadow = camera !== lodCamera;
    return (
      camera === this.camera &&
      this.#settings === (isShadow ? shadowSettings : settings) &&
      this.#meshes === meshes &&
      (isShadow || this.#occluders === this.#subject.occluders) &&
      this.#culled === owner.frustumCulled &&
      holds(kept, 0, camera.matrixWorldInverse) &&
      holds(kept, 16, camera.projectionMatrix) &&
      holds(kept, 32, owner.matrixWorld) &&
      (!isShadow ||
        !dependsOnEye(settings) ||
        (holds(kept, 48, lodCamera.matrixWorldInverse) &&
          holds(kept, 64, lodCamera.projectionMatrix)))
    );
  }

  /**
   * @param {Camera} camera
   * @param {Camera} lodCamera another camera, if this is a shadow's view
   * @param {Matrix4} [viewProjection] if it is not the camera's own
   */
  cull(camera, lodCamera, viewProjection) {
    const { name, owner, meshes } = this.#subject;
    const settings = camera === lodCamera ? this.#subject.settings : this.#subject.shadowSettings;
    const occluders = camera === lodCamera ? this.#subject.occluders : null;
    const listCamera = listCameraOf(
      viewProjection ?? viewProjectionOf(camera),
      lodCamera,
      owner,
      occluders,
    );
    const { matrix, lodMatrix, eye } = listCamera;
    const usable = [matrix, lodMatrix, eye].every((numbers) => numbers.every(Number.isFinite));
    if (usable) select(`${name}.update`, this.list, { settings, meshes, camera: listCamera });

    this.usable = usable;
    this.revision++;
    this.camera = camera;
    this.#settings = viewProjection ? undefined : settings;
    this.#meshes = meshes;
    this.#occluders = occluders;
    this.#occludersVersion = occluders ? versionOf(occluders) : -1;
    this.#culled = owner.frustumCulled;
    this.#bufferVersion = this.#status.version;
    [
      camera.matrixWorldInverse,
      camera.projectionMatrix,
      owner.matrixWorld,
      lodCamera.matrixWorldInverse,
      lodCamera.projectionMatrix,
    ].forEach(({ elements }, k) =>
      elements.forEach((value, at) => (this.#matrices[16 * k + at] = value)),
    );
  }

  /** Stale indices would draw the wrong instances, so any edit culls again with the same view. */
  catchUp() {
    const { version } = this.#status;
    const occludersVersion = this.#occluders ? versionOf(this.#occluders) : -1;
    if (version === this.#bufferVersion && occludersVersion === this.#occludersVersion) return this;
    catchUpWithBuffer(`${this.#subject.name}.update`, this.list);
    this.#bufferVersion = version;
    this.#occludersVersion = occludersVersion;
    this.revision++;
    return this;
  }

  dispose() {
    this.uploads?.dispose();
    this.list.dispose();
  }
}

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
  #subject;
  /** Counts renders. */
  #clock = 0;
  #frame = -1;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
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
    const view = own ?? idle ?? all[all.push(new View(this.#subject)) - 1];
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
