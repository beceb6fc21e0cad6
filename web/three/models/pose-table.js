/**
 * The texels that shaders find the parts of a model's kinds in. Each part has:
 * - 0 to 2: the top three rows of its matrix, or of its offset from its joint.
 * - 3: the bits of `parts` that it needs; and where in a frame its joint, bones and morph weights are.
 *
 * A baked part also has:
 * - 4: where its bake starts in `frames`, the number of clips, the texels in a frame, and the first frame.
 * - 5: where its frame is among the blended frames of one instance.
 * - 6 to 11: its bind matrix, and what undoes that.
 */
import { Matrix4 } from 'three';
import { remember } from '../../base/remember.js';
import { BakedPose } from '../animation/pose.js';
import { writeRows } from '../animation/rows.js';
import { tableOf } from '../animation/shared-bakes.js';
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';

/** @import { Bake } from '../animation/bake.js' */
/** @import { Pose } from '../animation/pose.js' */

/** @typedef {{start: number, length: number, users: number}} Entry */

/** Where the identity is, for parts that have no pose. */
const NO_POSE = 0;
const [FIXED_TEXELS, BAKED_TEXELS] = [4, 12];

export class PoseTable extends StaticSource {
  /** @type {Map<Pose, Entry>} */
  #poses = new Map();
  /** @type {Map<Bake, Entry>} */
  #bakes = new Map();
  #length = FIXED_TEXELS;
  #bakesLength = 0;
  #used = FIXED_TEXELS;
  /** @type {StaticSource | undefined} */
  #frames;

  constructor() {
    super(TEXEL_FIELDS, new Float32Array(4 * FIXED_TEXELS));
    writeRows(this.floats, NO_POSE, new Matrix4());
  }

  /** It only ever grows, so its length serves. */
  get version() {
    return this.#length;
  }

  pack() {
    return this.floats.subarray(0, 4 * this.#length);
  }

  /** @param {number} version */
  changesSince(version) {
    return Uint32Array.of(version, this.#length - version);
  }

  /** The bakes of its parts, if any is baked. They are a texture of their own, which models share. */
  get frames() {
    return this.#bakes.size ? (this.#frames ??= tableOf([...this.#bakes.keys()])) : undefined;
  }

  /** Whether most of it is left over from parts that have gone. */
  get isWasteful() {
    return 2 * this.#used < this.#length + this.#bakesLength;
  }

  /**
   * Gives a pose's bake its place in `frames`, if it has a bake.
   * @param {Pose | undefined} pose
   */
  reserve(pose) {
    if (!(pose instanceof BakedPose)) return undefined;
    return remember(this.#bakes, pose.bake, ({ floats }) => {
      const entry = { start: this.#bakesLength, length: floats.length / 4, users: 0 };
      this.#bakesLength += entry.length;
      this.#frames = undefined;
      return entry;
    });
  }

  /**
   * Returns the pose's first texel.
   * @param {Pose | undefined} pose
   */
  acquire(pose) {
    if (!pose) return NO_POSE;
    const bake = this.reserve(pose);
    const entry = remember(this.#poses, pose, () => this.#append(pose, bake?.start ?? 0));
    for (const each of [entry, bake]) if (each && !each.users++) this.#used += each.length;
    return entry.start;
  }

  /** @type {(pose: Pose, bakeStart: number) => Entry} */
  #append(pose, bakeStart) {
    const isBaked = pose instanceof BakedPose;
    const [start, length] = [this.#length, isBaked ? BAKED_TEXELS : FIXED_TEXELS];
    const old = this.floats;
    if (4 * (this.#length += length) > old.length) {
      this.floats = new Float32Array(4 * Math.max(this.#length, Math.ceil(old.length / 3)));
      this.floats.set(old);
    }
    const { floats } = this;
    const words = [pose.needs];
    writeRows(floats, start, isBaked ? pose.offset : pose.matrix);
    if (isBaked) {
      const { clipCount, rig, framesStart } = pose.bake;
      words.push(pose.anchorTexel, pose.paletteTexel, pose.weightsTexel);
      words.push(bakeStart, clipCount, rig.frameTexels, bakeStart + framesStart, pose.blendTexel);
      writeRows(floats, start + 6, pose.bind);
      writeRows(floats, start + 9, pose.unbind);
    }
    new Uint32Array(floats.buffer).set(words, 4 * (start + 3));
    return { start, length, users: 0 };
  }

  /** @param {Pose | undefined} pose */
  release(pose) {
    for (const entry of pose ? [this.#poses.get(pose), this.reserve(pose)] : [])
      if (entry && !--entry.users) this.#used -= entry.length;
  }
}
