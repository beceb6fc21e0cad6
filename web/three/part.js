import { drawGeometries } from './draw-geometry.js';

/** @import { Box3, BufferGeometry, Material, Mesh } from 'three' */
/** @import { DrawGeometry } from './draw-geometry.js' */
/** @import { Pose } from './pose.js' */

/**
 * Read again for each pass, so the caller may change it at any time.
 * @typedef {{geometry: BufferGeometry, material: Material | Material[], morphTargetInfluences?: number[]}} Appearance
 */

/**
 * @typedef {object} PartOptions
 * @property {number} level
 * @property {number} [kind] if it is only for instances of one
 * @property {'camera' | 'shadow'} [only] if it is only for one sort of pass
 * @property {boolean} [pickable] whether rays meet it; by default, at level 0
 * @property {Mesh} [source] the mesh of a model that it stands for
 * @property {Pose} [pose] where that is in its model
 */

/** One geometry with its materials, drawn at each instance of one level. */
export class Part {
  /** @type {DrawGeometry} */
  shape;
  #revision = -1;
  /**
   * Held too, so that two geometries that take turns are uploaded once.
   * @type {BufferGeometry | undefined}
   */
  #previous;

  /**
   * @param {Appearance} appearance
   * @param {PartOptions} options
   */
  constructor(appearance, { level, kind, only, pickable = level === 0, source, pose }) {
    this.appearance = appearance;
    this.level = level;
    this.kind = kind;
    this.only = only;
    this.pickable = pickable;
    this.source = source;
    this.pose = pose;
    this.shape = drawGeometries.acquire(appearance.geometry);
  }

  /** Catches up with the caller's geometry, and returns whether its box may have changed. */
  follow() {
    const { geometry } = this.appearance;
    if (geometry === this.shape.original) {
      this.shape.follow();
    } else {
      const [older, old] = [this.#previous, this.shape.original];
      this.shape = drawGeometries.acquire(geometry);
      this.#previous = old;
      if (older) drawGeometries.release(older);
      this.shape.follow();
      this.#revision = -1;
    }
    const changed = this.shape.revision !== this.#revision;
    this.#revision = this.shape.revision;
    return changed;
  }

  /** Those of a model's mesh that has left the default, as a collider often has. */
  get ownLayers() {
    return this.source && this.source.layers.mask !== 1 ? this.source.layers : undefined;
  }

  /**
   * In the space of an instance.
   * @returns {Box3}
   */
  get box() {
    return this.pose ? this.pose.boxOf(this.shape) : this.shape.box;
  }

  dispose() {
    drawGeometries.release(this.shape.original);
    if (this.#previous) drawGeometries.release(this.#previous);
  }
}
