import { proxyGeometries } from './proxy-geometry.js';
import { RecentlyUsed } from './shared.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { PoseTraits, Variant } from '../shading/variant.js' */
/** @import { Source } from '../../for-adapters.js' */
/** @import { Part } from './part.js' */

/**
 * The vertices that a draw binds: a proxy of one geometry, or a pool of many.
 * @typedef {{geometry: BufferGeometry, layoutRevision: number, instancedAttributes?: Source}} Vertices
 */

/** What one draw draws: here one material of one part. A model's batches can hold many parts. */
export class Batch {
  /** Whether it has several parts or groups, and so needs a range table. */
  hasMany = false;
  /** Its number in its model's range table. */
  number = -1;
  /** Where its part is in its model's table of poses. */
  poseTexel = 0;
  /** @type {PoseTraits | undefined} */
  poseTraits;
  /** @type {Variant['readPose']} a model's batches bring it, so that a program without one does not download it */
  readPose;
  /** @type {Variant['tinted']} */
  tinted = 'all';
  /** Whether a part of it is ever mirrored within its model. */
  mirrored = false;
  /** Rises when any of the above changes. */
  revision = 0;
  /** @type {((device: object) => void) | undefined} called whenever it is about to be drawn */
  noteDrawn;
  #proxies = new RecentlyUsed(proxyGeometries, 2);

  /**
   * @param {Part} part
   * @param {number} slot in the part's array of materials, if it has one
   */
  constructor(part, slot) {
    this.part = part;
    this.slot = slot;
  }

  /** @returns {Material | undefined} */
  get material() {
    const { material } = this.part.appearance;
    return Array.isArray(material) ? material[this.slot] : this.slot ? undefined : material;
  }

  /** @returns {Vertices} */
  followVertices() {
    return this.#proxies.get(this.part.watcher).follow();
  }

  dispose() {
    this.#proxies.dispose();
  }
}
