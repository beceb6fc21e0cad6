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
 * @property {Part} part
 * @property {number} slot in the part's array of materials, if it has one
 * @property {number} start in the geometry's own indices or vertices
 * @property {number} count
 * @property {number} copies how many one of the GPU's instances draws
 * @property {number} revision of its part's watcher, when it was made
 * @property {ModelBatch} batch
 * @property {boolean} tinted
 * @property {number} poseTexel
 * @property {PoolEntry | undefined} entry
 */

/**
 * All about a part, apart from its geometry and material, that three.js takes for a whole draw.
 * @param {Part} part
 */
export const drawStateOf = ({ node, only, pose, built, impostor, appearance }) => [
  primitiveOf(/** @type {Mesh} */ (node)),
  only,
  built,
  impostor?.id,
  appearance.castShadow,
  appearance.neverCasts,
  appearance.receiveShadow,
  appearance.renderOrder,
  appearance.layers?.mask,
  appearance.customDepthMaterial?.uuid,
  appearance.customDistanceMaterial?.uuid,
  pose?.traits.baked ? JSON.stringify(pose.traits) : undefined,
];

export class ModelBatch extends Batch {
  /** @type {Set<Piece>} */
  pieces = new Set();
  /** @type {GeometryPool | undefined} from when it first needs one, if its geometries can be in one */
  pool;
  readPose = readPose;
  #material;
  #counts = { posed: 0, mirrored: 0, tinted: 0, optional: 0, packed: 0 };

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

  get needsPool() {
    return this.pieces.size > 1 || this.#counts.packed > 0;
  }

  followVertices() {
    return this.pool ?? super.followVertices(0);
  }

  /**
   * @param {Piece} piece
   * @param {1 | -1} change whether it comes or goes
   */
  count(piece, change) {
    const { pose } = piece.part;
    this.pieces[change > 0 ? 'add' : 'delete'](piece);
    this.#counts.posed += pose ? change : 0;
    this.#counts.mirrored += pose?.mirrored ? change : 0;
    this.#counts.optional += pose?.needs ? change : 0;
    this.#counts.packed += piece.copies > 1 ? change : 0;
    this.#counts.tinted += piece.tinted ? change : 0;
  }

  /** Works out what its draws need to know, once its pieces have changed. */
  summarise() {
    const [{ part, slot, poseTexel }] = this.pieces;
    const { posed, mirrored, tinted, optional, packed } = this.#counts;
    this.part = part;
    this.slot = slot;
    this.poseTexel = poseTexel;
    this.hasMany = this.pieces.size > 1 || this.pool !== undefined;
    const traits = part.pose?.traits ?? { baked: false };
    this.poseTraits = optional ? { ...traits, optional: true } : posed ? traits : undefined;
    this.hasCopies = packed > 0;
    this.mirrored = mirrored > 0;
    this.tinted = tinted === this.pieces.size ? 'all' : tinted ? 'some' : 'none';
    this.revision++;
    // Its one geometry is in the pool now.
    if (this.pool) super.dispose();
  }
}
