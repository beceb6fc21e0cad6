import { proxyGeometries } from './proxy-geometry.js';
import { RecentlyUsed } from './shared.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { PoseTraits, Variant } from '../shading/language.js' */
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

/** The batches of a few parts, each drawn by itself: a mesh's levels, or a grid's meshes. */
export class PartBatches {
  /**
   * It is replaced, never changed.
   * @type {Batch[]}
   */
  batches = [];
  /** @type {Map<Part, Batch[]>} */
  #byPart = new Map();
  /** @type {Part[]} */
  parts = [];
  /** @type {object[]} each part's box, when it was last followed */
  #boxes = [];

  /**
   * Replaces the parts. The batches of parts that remain are kept; the others are disposed of.
   * @param {Part[]} parts
   */
  setParts(parts) {
    const old = this.#byPart;
    this.#byPart = new Map(parts.map((part) => [part, old.get(part) ?? [new Batch(part, 0)]]));
    for (const [part, batches] of old)
      if (!this.#byPart.has(part)) batches.forEach((batch) => batch.dispose());
    this.parts = parts;
    this.#boxes = [];
    this.#listBatches();
  }

  #listBatches() {
    this.batches = [...this.#byPart.values()].flat();
  }

  /** Catches up with the caller's geometries and materials, and returns whether a box has changed. */
  follow() {
    const { parts } = this;
    let reshaped = false;
    for (let k = 0; k < parts.length; k++) {
      const part = parts[k];
      part.follow();
      reshaped ||= this.#boxes[k] !== part.watcher.box;
      this.#boxes[k] = part.watcher.box;
      const { material } = part.appearance;
      if (Array.isArray(material)) this.#addSlots(part, material.length);
    }
    return reshaped;
  }

  /**
   * @param {Part} part
   * @param {number} count
   */
  #addSlots(part, count) {
    const batches = /** @type {Batch[]} */ (this.#byPart.get(part));
    if (count <= batches.length) return;
    while (batches.length < count) batches.push(new Batch(part, batches.length));
    this.#listBatches();
  }

  dispose() {
    this.setParts([]);
  }
}
