/** The pieces of a model's parts that one draw can draw together. */
import { Batch } from '../drawing/batch.js';
import { primitiveOf } from '../drawing/part.js';
import { readPose } from '../shading/pose.js';

/** @import { Material, Mesh } from 'three' */
/** @import { Part } from '../drawing/part.js' */
/** @import { GeometryPool, PoolEntry } from './geometry-pool.js' */

/**
 * One part with one material: all of its geometry, or one of its groups.
 * @typedef {object} Piece
 * @property {PlacedPart} placed
 * @property {number} slot in the part's array of materials, if it has one
 * @property {number} start in the geometry's own indices or vertices
 * @property {number} count
 * @property {ModelBatch} batch
 * @property {boolean} tinted
 * @property {number} poseTexel
 * @property {PoolEntry | undefined} entry
 */

/** A part as it was when it was sorted into batches. */
export class PlacedPart {
  /** The round of polling that last looked at it. */
  polledAt = -1;

  /** @param {Part} part */
  constructor(part) {
    const { appearance } = part;
    const { material } = appearance;
    this.part = part;
    this.appearance = appearance;
    this.revision = part.follow();
    this.watcher = part.watcher;
    this.material = Array.isArray(material) ? [...material] : material;
    this.castShadow = appearance.castShadow;
    this.receiveShadow = appearance.receiveShadow;
    this.renderOrder = appearance.renderOrder;
    this.layerMask = appearance.layers?.mask;
    this.customDepthMaterial = appearance.customDepthMaterial;
    this.customDistanceMaterial = appearance.customDistanceMaterial;
  }

  /** Whether the caller has changed nothing since. */
  holds() {
    const { appearance, watcher, material } = this;
    const now = appearance.material;
    return (
      appearance.geometry === watcher.geometry &&
      (now === material ||
        (Array.isArray(now) &&
          Array.isArray(material) &&
          now.length === material.length &&
          now.every((each, k) => each === material[k]))) &&
      appearance.castShadow === this.castShadow &&
      appearance.receiveShadow === this.receiveShadow &&
      appearance.renderOrder === this.renderOrder &&
      appearance.layers?.mask === this.layerMask &&
      appearance.customDepthMaterial === this.customDepthMaterial &&
      appearance.customDistanceMaterial === this.customDistanceMaterial &&
      watcher.follow() === this.revision
    );
  }

  /** All about it, apart from its geometry and material, that three.js takes for a whole draw. */
  #state() {
    const { node, only, pose, built, impostor } = this.part;
    return [
      primitiveOf(/** @type {Mesh} */ (node)),
      only,
      built,
      impostor?.id,
      this.castShadow,
      this.appearance.neverCasts,
      this.receiveShadow,
      this.renderOrder,
      this.layerMask,
      this.customDepthMaterial?.uuid,
      this.customDistanceMaterial?.uuid,
      pose?.traits.baked ? JSON.stringify(pose.traits) : undefined,
    ];
  }

  get stateKey() {
    return this.#state().join();
  }

  /** @param {PlacedPart} other */
  isDrawnLike(other) {
    const theirs = other.#state();
    return this.#state().every((each, k) => each === theirs[k]);
  }
}

export class ModelBatch extends Batch {
  /** @type {Set<Piece>} */
  pieces = new Set();
  /** @type {GeometryPool | undefined} from when it first has two pieces, if its geometries can be in one */
  pool;
  readPose = readPose;
  #material;
  #counts = { posed: 0, mirrored: 0, tinted: 0, optional: 0 };

  /**
   * @param {Part} part
   * @param {Material} material
   * @param {{number: number, layout: string | undefined, onDrawn: () => void}} description
   */
  constructor(part, material, { number, layout, onDrawn }) {
    super(part, 0);
    this.#material = material;
    this.number = number;
    this.layout = layout;
    this.noteDrawn = (/** @type {object} */ device) => {
      this.pool?.noteDrawn(device);
      onDrawn();
    };
  }

  get material() {
    return this.#material;
  }

  followVertices() {
    return this.pool ?? super.followVertices();
  }

  /**
   * @param {Piece} piece
   * @param {1 | -1} change whether it comes or goes
   */
  count(piece, change) {
    const { pose } = piece.placed.part;
    this.pieces[change > 0 ? 'add' : 'delete'](piece);
    this.#counts.posed += pose ? change : 0;
    this.#counts.mirrored += pose?.mirrored ? change : 0;
    this.#counts.optional += pose?.needs ? change : 0;
    this.#counts.tinted += piece.tinted ? change : 0;
  }

  /** Works out what its draws need to know, once its pieces have changed. */
  summarise() {
    const [{ placed, slot, poseTexel }] = this.pieces;
    const { posed, mirrored, tinted, optional } = this.#counts;
    this.part = placed.part;
    this.slot = slot;
    this.poseTexel = poseTexel;
    this.hasMany = this.pieces.size > 1 || this.pool !== undefined;
    const traits = placed.part.pose?.traits ?? { baked: false };
    this.poseTraits = optional ? { ...traits, optional: true } : posed ? traits : undefined;
    this.mirrored = mirrored > 0;
    this.tinted = tinted === this.pieces.size ? 'all' : tinted ? 'some' : 'none';
    this.revision++;
    // Its one geometry is in the pool now.
    if (this.pool) super.dispose();
  }
}
