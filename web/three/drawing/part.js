import { GeometryWatcher } from './geometry-watcher.js';

/** @import { Box3, BufferGeometry, Material, Mesh } from 'three' */
/** @import { Pose } from '../animation/pose.js' */

/**
 * What a part looks like. It is read again for each frame, so the caller may change it at any time.
 * For a model's part it is the mesh itself. With `neverCasts` it casts no shadow, though its model does.
 * @typedef {{geometry: BufferGeometry, material: Material | Material[]} & Partial<Mesh> & Record<string, any>} Appearance
 */

/**
 * @typedef {object} PartOptions
 * @property {number} level
 * @property {number} [kind] if it is only for the instances of one kind
 * @property {'camera' | 'shadow'} [only] if it is only for one sort of pass
 * @property {boolean} [pickable] whether rays meet it; by default, at level 0
 * @property {string[]} [tint] if the instance's colour applies only to its materials of these names
 * @property {boolean} [built] whether its model's levels are from `buildLevels`
 * @property {Mesh} [node] the mesh of a model that it stands for
 * @property {Pose} [pose] where that is in its model, unless it is at the origin
 */

/**
 * 0 for triangles, 1 for points, and 2, 3 and 4 for lines in segments, a loop and a strip.
 * @param {Record<string, any>} node
 */
export const primitiveOf = (node) =>
  node.isMesh ? 0 : node.isPoints ? 1 : node.isLineSegments ? 2 : node.isLineLoop ? 3 : 4;

/** One geometry with its materials, drawn at each instance of one level. */
export class Part {
  /**
   * @param {Appearance} appearance
   * @param {PartOptions} options
   */
  constructor(
    appearance,
    { level, kind, only, pickable = !level, tint, built = false, node, pose },
  ) {
    this.appearance = appearance;
    this.level = level;
    this.kind = kind;
    this.only = only;
    this.pickable = pickable;
    this.tint = tint;
    this.built = built;
    this.node = node;
    this.pose = pose;
    this.watcher = GeometryWatcher.of(appearance.geometry);
  }

  /** Catches up with the caller's geometry, which may be another than before. */
  follow() {
    const { geometry } = this.appearance;
    if (geometry !== this.watcher.geometry) this.watcher = GeometryWatcher.of(geometry);
    return this.watcher.follow();
  }

  /** @returns {import('../shading/language.js').Impostor | undefined} */
  get impostor() {
    return this.node && this.appearance.impostor;
  }

  /** @param {Material} material */
  isTinted(material) {
    // An impostor has its own mask for the tint.
    if (this.impostor) return false;
    return this.tint?.includes(material.name) ?? true;
  }

  /** The layers of a model's mesh that has left the default, as a collider often has; or any given. */
  get ownLayers() {
    const layers = this.node && this.appearance.layers;
    return layers?.mask === 1 && this.appearance === this.node ? undefined : layers;
  }

  /**
   * In the space of an instance.
   * @returns {Box3}
   */
  get box() {
    return this.pose ? this.pose.boxOf(this.watcher) : this.watcher.box;
  }
}
