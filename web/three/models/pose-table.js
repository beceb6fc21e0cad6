/**
 * The texels that shaders find the parts of a model's kinds in. A part that stays in one place has the
 * top three rows of its matrix. A baked one has two texels of integers: where its bake starts, the number
 * of clips and the texels in a frame; and where in a frame its matrix and its morph weights are.
 */
import { Matrix4 } from 'three';
import { writeRows } from '../animation/bake.js';
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';

/** @import { Pose } from '../animation/pose.js' */

/** Where the identity is, for parts that have no pose. */
const NO_POSE = 0;

export class PoseTable extends StaticSource {
  /** @type {Map<object, {start: number, length: number, users: number}>} by pose or bake */
  #entries = new Map();
  #length = 3;
  #used = 3;

  constructor() {
    super(TEXEL_FIELDS, new Float32Array(12));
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

  /** Whether most of it is left over from parts that have gone. */
  get isWasteful() {
    return 2 * this.#used < this.#length;
  }

  /**
   * Returns the pose's first texel.
   * @param {Pose | undefined} pose
   */
  acquire(pose) {
    if (!pose) return NO_POSE;
    const { bake, place } = pose;
    if (!bake || !place)
      return this.#acquire(pose, 3, (start) => writeRows(this.floats, start, pose.matrix));
    const bakeStart = this.#acquire(bake, bake.floats.length / 4, (start) =>
      this.floats.set(bake.floats, 4 * start),
    );
    const words = [bakeStart, bake.clipCount, bake.frameTexels, 0, place.matrix, place.weights];
    return this.#acquire(pose, 2, (start) =>
      new Uint32Array(this.floats.buffer).set(words, 4 * start),
    );
  }

  /** @type {(key: object, length: number, write: (start: number) => void) => number} */
  #acquire(key, length, write) {
    let entry = this.#entries.get(key);
    if (!entry) {
      this.#entries.set(key, (entry = { start: this.#length, length, users: 0 }));
      const old = this.floats;
      if (4 * (this.#length += length) > old.length) {
        this.floats = new Float32Array(4 * Math.max(this.#length, Math.ceil(old.length / 3)));
        this.floats.set(old);
      }
      write(entry.start);
    }
    if (!entry.users++) this.#used += length;
    return entry.start;
  }

  /** @param {Pose | undefined} pose */
  release(pose) {
    for (const key of pose ? [pose, pose.bake] : []) {
      const entry = key && this.#entries.get(key);
      if (entry && !--entry.users) this.#used -= entry.length;
    }
  }
}
