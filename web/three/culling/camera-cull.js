/** What one camera sees of an object, kept until either changes. */
import { Matrix4 } from 'three';
import { remember, versionOf } from '../../for-adapters.js';
import { holdsMatrix, listCameraOf, viewProjectionOf } from './cameras.js';
import { viewportHeightOf } from './viewports.js';

/** @import { Camera } from 'three' */
/** @import { ListCamera, RangeTable, Source } from '../../for-adapters.js' */
/** @import { Occluders } from '../../index.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

/**
 * The instances of one draw: `count` from `first` of the ranges; without ranges, of the indices; and
 * without those, of the records.
 * @typedef {{records: Source, indices?: Source, ranges?: RangeTable, fades?: Source, first: number, count: number}} Span
 */

/**
 * The instances or cells that a cull has kept.
 * @typedef {object} Selection
 * @property {(camera: ListCamera, isShadow: boolean, frozen: boolean) => void} select
 * @property {(draw: Draw) => Span | undefined} spanOf
 * @property {() => void} dispose
 */

/** @typedef {{on(target: any): any, dispose(): void}} GpuCopies */

const IDENTITY = new Matrix4().elements;

/** @type {ListCamera} */
const ALL_SEEING = {
  matrix: IDENTITY,
  lodMatrix: IDENTITY,
  occluderMatrix: IDENTITY,
  eye: [0, 0, 0],
  units: [1, 1, 1],
  unbounded: true,
  occluders: null,
};

export class CameraCull {
  /** @type {Camera | undefined} */
  camera;
  usedAt = 0;
  /** Rises whenever its spans may have changed. */
  revision = 0;

  #drawing;
  /** @type {ListCamera | undefined} nothing while its matrices are not finite, as on an empty canvas */
  #listCamera;
  /** @type {Camera | undefined} the camera that levels go by */
  #eye;
  #isShadow = false;
  /** What it was culled for: the camera's two matrices, the owner's, and the two of `eye`. */
  #matrices = Array.from({ length: 5 * 16 }, () => NaN);
  #byOwnMatrix = false;
  #frustumCulled = true;
  /** @type {unknown} */
  #rules;
  #frozen = false;
  /** With another number of levels, a selection has other sources. */
  #levelCount = 0;
  #version = -1;
  /** @type {Occluders | null} */
  #occluders = null;
  #occludersVersion = -1;
  /** @type {Map<any, GpuCopies>} */
  #copies = new Map();

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
    this.selection = drawing.content.newSelection(drawing);
  }

  /** @param {Drawing} drawing */
  static ofEverything(drawing) {
    const cull = new CameraCull(drawing);
    cull.#listCamera = ALL_SEEING;
    return cull;
  }

  /**
   * Whether it was culled for just these matrices, though perhaps before the content changed.
   * @param {Camera} camera
   * @param {Camera} eye the camera that levels go by
   * @param {boolean} isShadow
   */
  isFor(camera, eye, isShadow) {
    const { owner, occluders, content } = this.#drawing;
    const kept = this.#matrices;
    return (
      camera === this.camera &&
      this.#byOwnMatrix &&
      isShadow === this.#isShadow &&
      (isShadow || this.#occluders === occluders) &&
      this.#frustumCulled === owner.frustumCulled &&
      holdsMatrix(kept, 0, camera.matrixWorldInverse) &&
      holdsMatrix(kept, 16, camera.projectionMatrix) &&
      holdsMatrix(kept, 32, owner.matrixWorld) &&
      (camera === eye ||
        !content.dependsOnEye ||
        (holdsMatrix(kept, 48, eye.matrixWorldInverse) &&
          holdsMatrix(kept, 64, eye.projectionMatrix)))
    );
  }

  /**
   * Points it at a camera. It culls when it is next brought up to date.
   * @param {Camera} camera
   * @param {Camera} eye
   * @param {boolean} isShadow
   * @param {Matrix4} [viewProjection] if it is not the camera's own
   */
  aim(camera, eye, isShadow, viewProjection) {
    const { owner, occluders } = this.#drawing;
    // Occluders are drawn from one place, which a camera around several eyes does not have.
    const occluding = isShadow || 'enclosesEyes' in camera ? null : occluders;
    const aimed = listCameraOf(viewProjection ?? viewProjectionOf(camera), eye, owner, occluding);
    const finite = [aimed.matrix, aimed.lodMatrix, aimed.eye].every((numbers) =>
      numbers.every(Number.isFinite),
    );
    this.camera = camera;
    this.#eye = eye;
    this.#listCamera = finite ? aimed : undefined;
    this.#isShadow = isShadow;
    this.#byOwnMatrix = finite && !viewProjection;
    this.#occluders = occluders;
    this.#frustumCulled = owner.frustumCulled;
    this.#version = -1;
    camera.matrixWorldInverse.toArray(this.#matrices, 0);
    camera.projectionMatrix.toArray(this.#matrices, 16);
    owner.matrixWorld.toArray(this.#matrices, 32);
    eye.matrixWorldInverse.toArray(this.#matrices, 48);
    eye.projectionMatrix.toArray(this.#matrices, 64);
    return this;
  }

  /**
   * Stale indices would draw the wrong instances, so after an edit it culls again with the same
   * camera. Returns itself, unless that camera shows nothing.
   * @param {boolean} [frozen] whether it keeps the settings that it was last culled with
   */
  upToDate(frozen = false) {
    const { content } = this.#drawing;
    if (content.levels.byError) this.#followViewport(frozen);
    const camera = this.#listCamera;
    if (!camera) return undefined;
    const { version } = content;
    const rules = content.rulesFor(this.#isShadow);
    const occludersVersion = camera.occluders ? versionOf(camera.occluders) : -1;
    if (
      version === this.#version &&
      rules === this.#rules &&
      frozen === this.#frozen &&
      occludersVersion === this.#occludersVersion
    )
      return this;

    if (content.levels.count !== this.#levelCount) this.#disposeCopies();
    this.#levelCount = content.levels.count;
    this.selection.select(camera, this.#isShadow, frozen);
    this.#frozen = frozen;
    this.#version = version;
    this.#rules = rules;
    this.#occludersVersion = occludersVersion;
    this.revision++;
    // So that the GPU's memory follows what is in view too.
    for (const source of content.indexed ? [] : this.#copies.keys())
      if (!source.count) this.disposeCopiesOf(source);
    return this;
  }

  /** @param {boolean} frozen */
  #followViewport(frozen) {
    const camera = this.#listCamera;
    if (!camera || !this.#eye || (frozen && camera.allowedError !== undefined)) return;
    const allowedError = (2 * this.#drawing.content.pixelError) / viewportHeightOf(this.#eye);
    if (allowedError === camera.allowedError) return;
    this.#listCamera = { ...camera, allowedError };
    this.#version = -1;
  }

  /**
   * The GPU's copies of one of its selection's sources, which last as long as it does.
   * @param {Source} source
   * @param {(source: Source) => GpuCopies} make
   * @param {object} [key] if the source also has copies of another sort
   */
  copiesOf(source, make, key = source) {
    return remember(this.#copies, key, () => make(source));
  }

  /** @param {object} key as `copiesOf` was given it */
  disposeCopiesOf(key) {
    this.#copies.get(key)?.dispose();
    this.#copies.delete(key);
  }

  #disposeCopies() {
    for (const copies of this.#copies.values()) copies.dispose();
    this.#copies.clear();
  }

  dispose() {
    this.#disposeCopies();
    this.selection.dispose();
  }
}
