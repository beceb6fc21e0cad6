/** What one camera sees of an object, kept until either changes. */
import { versionOf } from '../instances/for-adapters.js';
import { listCameraOf, viewProjectionOf } from './cameras.js';
import { EnclosingCamera } from './enclosing-camera.js';

/** @import { Camera, Matrix4 } from 'three' */
/** @import { Occluders } from '../index.js' */
/** @import { ListCamera, Source } from '../instances/for-adapters.js' */
/** @import { Drawing } from './drawing.js' */
/** @import { Part } from './part.js' */

/**
 * The instances of one draw: so many of `indices` from `first`, or without those, of the records.
 * @typedef {{records: Source, indices?: Source, first: number, count: number}} Batch
 */

/**
 * What each subclass has.
 * @typedef {object} Selector
 * @property {number} version of the buffer or grid
 * @property {(isShadow: boolean) => boolean} hasRules whether `select` would now go by the same
 * @property {(camera: ListCamera, isShadow: boolean) => void} select
 * @property {() => void} selectAgain with the same camera and rules
 * @property {(part: Part) => Batch | undefined} batchOf
 * @property {() => void} dispose
 */
/** @typedef {AnyView & Selector} View */

/** @type {(kept: number[], at: number, matrix: Matrix4) => boolean} */
function holds(kept, at, { elements }) {
  for (let k = 0; k < 16; k++) if (kept[at + k] !== elements[k]) return false;
  return true;
}

/** @type {(camera: Camera, lodCamera: Camera) => boolean} */
const isShadowView = (camera, lodCamera) =>
  camera !== lodCamera && !(camera instanceof EnclosingCamera);

export class AnyView {
  /** @type {Camera | undefined} */
  camera;
  usedAt = 0;
  /** False while its matrices are not finite, as under a canvas of no size. */
  usable = false;
  /** Rises whenever its batches may have changed. */
  revision = 0;
  /**
   * What a renderer keeps for each of its sources.
   * @type {Map<Source, {dispose(): void}>}
   */
  uploads = new Map();

  #self = /** @type {View} */ (/** @type {unknown} */ (this));
  #drawing;
  /** What it was culled for: the camera's two matrices, the owner's, and those of `lodCamera`. */
  #matrices = Array.from({ length: 5 * 16 }, () => NaN);
  #ownMatrix = false;
  #culled = true;
  #version = -1;
  /** @type {Occluders | null} */
  #occluders = null;
  #occludersVersion = -1;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /**
   * Whether it was culled for just this, though perhaps before the buffer or grid changed.
   * @param {Camera} camera
   * @param {Camera} lodCamera
   */
  shows(camera, lodCamera) {
    const { owner, occluders } = this.#drawing;
    const kept = this.#matrices;
    const ownEye = camera === lodCamera;
    return (
      camera === this.camera &&
      this.#ownMatrix &&
      this.#self.hasRules(isShadowView(camera, lodCamera)) &&
      (!ownEye || this.#occluders === occluders) &&
      this.#culled === owner.frustumCulled &&
      holds(kept, 0, camera.matrixWorldInverse) &&
      holds(kept, 16, camera.projectionMatrix) &&
      holds(kept, 32, owner.matrixWorld) &&
      (ownEye ||
        !this.#drawing.dependsOnEye ||
        (holds(kept, 48, lodCamera.matrixWorldInverse) &&
          holds(kept, 64, lodCamera.projectionMatrix)))
    );
  }

  /**
   * @param {Camera} camera
   * @param {Camera} lodCamera another camera, if this is a shadow's view or encloses several
   * @param {Matrix4} [viewProjection] if it is not the camera's own
   */
  cull(camera, lodCamera, viewProjection) {
    const { owner } = this.#drawing;
    const occluders = camera === lodCamera ? this.#drawing.occluders : null;
    const listCamera = listCameraOf(
      viewProjection ?? viewProjectionOf(camera),
      lodCamera,
      owner,
      occluders,
    );
    const { matrix, lodMatrix, eye } = listCamera;
    // If selecting throws, it shows nothing until it is culled again.
    this.usable = this.#ownMatrix = false;
    const usable = [matrix, lodMatrix, eye].every((numbers) => numbers.every(Number.isFinite));
    if (usable) this.#self.select(listCamera, isShadowView(camera, lodCamera));

    this.usable = usable;
    this.revision++;
    this.camera = camera;
    this.#ownMatrix = usable && !viewProjection;
    this.#occluders = occluders;
    this.#occludersVersion = occluders ? versionOf(occluders) : -1;
    this.#culled = owner.frustumCulled;
    this.#version = this.#self.version;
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
    const self = this.#self;
    const { version } = self;
    const occludersVersion = this.#occluders ? versionOf(this.#occluders) : -1;
    if (version === this.#version && occludersVersion === this.#occludersVersion) return self;
    if (this.usable) self.selectAgain();
    this.#version = version;
    this.#occludersVersion = occludersVersion;
    this.revision++;
    return self;
  }

  dispose() {
    for (const upload of this.uploads.values()) upload.dispose();
  }
}
