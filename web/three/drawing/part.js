import { Box3 } from 'three';
import { GeometryWatcher } from './geometry-watcher.js';

/** @import { BufferGeometry, Material, Mesh } from 'three' */
/** @import { Meshes } from '../../for-adapters.js' */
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

  /** @returns {import('../shading/variant.js').Impostor | undefined} */
  get impostor() {
    return this.node && this.appearance.impostor;
  }

  /** @param {Material} material */
  isTinted(material) {
    // An impostor has its own mask for the tint.
    if (this.impostor) return false;
    return this.tint?.includes(material.name) ?? true;
  }

  /** Its own layers, unless it is a model's mesh that is still in the default layer. Colliders often are not. */
  get ownLayers() {
    const layers = this.node && this.appearance.layers;
    const isOfModel = this.appearance === this.node || this.impostor;
    return layers?.mask === 1 && isOfModel ? undefined : layers;
  }

  /**
   * In the space of an instance.
   * @returns {Box3}
   */
  get box() {
    return this.pose ? this.pose.boxOf(this.watcher) : this.watcher.box;
  }
}

/** The core takes no box that floats cannot hold. */
const FURTHEST = 1e30;

/**
 * The six sides of a box around some parts.
 * @param {Part[]} parts
 */
export function boxAroundParts(parts) {
  const box =
    parts.length === 1
      ? parts[0].box
      : parts.reduce((all, part) => all.union(part.box), new Box3());
  if (box.isEmpty()) return [0, 0, 0, 0, 0, 0];
  const sides = [box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z];
  // A NaN in the caller's own box, or in a node's matrix, leaves the extent unknown, so such a part is never culled.
  return sides.some(Number.isNaN) ? [-1, -1, -1, 1, 1, 1].map((side) => side * FURTHEST) : sides;
}

/**
 * @param {number[]} sides six for each kind, or NaN for a kind that has no parts
 * @param {number} margin
 * @param {boolean} byKind
 * @returns {Meshes}
 */
export function meshesOf(sides, margin, byKind) {
  const numbers = new Float64Array(sides.length);
  for (let k = 0; k < sides.length; k++) {
    const side = sides[k] + (k % 6 < 3 ? -margin : margin);
    numbers[k] = side > FURTHEST ? FURTHEST : side < -FURTHEST ? -FURTHEST : side;
  }
  return { numbers, byKind };
}
