import { MOST_COPIES } from './copies.js';
import { packedGeometries, packingKeyFor } from './packed-geometry.js';
import { proxyGeometries } from './proxy-geometry.js';
import { RecentlyUsed } from './shared.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { PoseTraits, Variant } from '../shading/variant.js' */
/** @import { Source } from '../../for-adapters.js' */
/** @import { Part } from './part.js' */

/**
 * The vertices that a draw binds: a proxy of one geometry, copies of a small one, or a pool of many.
 * @typedef {{geometry: BufferGeometry, layoutRevision: number, instancedAttributes?: Source}
 *   & Partial<Pick<import('./packed-geometry.js').PackedGeometry, 'copies' | 'vertices' | 'copy'>>} Vertices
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
  /** Whether any of its pieces is packed in a pool. */
  hasCopies = false;
  /** Rises when any of the above changes. */
  revision = 0;
  /** @type {((device: object) => void) | undefined} called whenever it is about to be drawn */
  noteDrawn;
  #proxies = new RecentlyUsed(proxyGeometries, 2);
  #packed = new RecentlyUsed(packedGeometries, 2);
  /** @type {import('./packed-geometry.js').PackingKey | undefined} */
  #packing;
  // What that was chosen for. The instances only rise, so that a count which swings makes nothing again.
  #instances = 0;
  #geometryRevision = -1;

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

  /**
   * @param {number} instances how many it may have to draw; or 0 if it must not be packed
   * @returns {Vertices}
   */
  followVertices(instances) {
    const { watcher } = this.part;
    if (!instances || !watcher.isSmall) return this.#proxies.get(watcher).follow();
    const wanted = Math.max(this.#instances, Math.min(instances, MOST_COPIES));
    if (
      watcher !== this.#packing?.watcher ||
      watcher.revision !== this.#geometryRevision ||
      wanted !== this.#instances
    )
      this.#packing = packingKeyFor(watcher, wanted);
    this.#instances = wanted;
    this.#geometryRevision = watcher.revision;
    return this.#packed.get(this.#packing).follow();
  }

  dispose() {
    this.#proxies.dispose();
    this.#packed.dispose();
  }
}
