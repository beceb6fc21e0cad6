/**
 * A rig's clips, sampled into texels of four words for a shader to blend between.
 *
 * First comes a texel of integers for each clip: the word at which its slots start; twice their number,
 * plus 1 if it loops; the bits of its duration; and what an epoch adds to its phase, in units of 2^-32.
 * Then come the slots, which divide a clip evenly. Each is 64 times the frame that it follows, plus the
 * number of slots from that frame to the next. Last come the frames of rig.js, the first at rest.
 */
import { EPOCH } from '../shading/playback.js';
import { keyframesOf, MOST_SLOTS } from './keyframes.js';
import { Rig } from './rig.js';

/** @import { AnimationClip } from 'three' */
/** @import { Layer } from './playback.js' */
/** @import { PoseSampler } from './pose-sampler.js' */
/** @import { RigReader } from './read-rig.js' */

/** @typedef {{clip: AnimationClip, loop: boolean}} Clip */

/** The largest texture that every context has. */
const MOST_TEXELS = 2048 ** 2;

/** @param {AnimationClip} clip */
export const durationOf = ({ duration }) => Math.max(duration, 1e-6);

let bakes = 0;

export class Bake {
  id = bakes++;
  /** The locals that move, for each frame. */
  #locals;
  #words;
  #otherPose;
  // What `#locate` found.
  #frame = 0;
  #blend = 0;

  /**
   * @param {string} method
   * @param {PoseSampler} sampler
   * @param {RigReader} reader
   * @param {Clip[]} clips
   * @param {number} fps
   */
  constructor(method, sampler, reader, clips, fps) {
    const rig = (this.rig = new Rig(reader.description));
    const { frameTexels, movingFloats } = rig;
    const steps = clips.map(({ clip }) => Math.max(1, Math.ceil(clip.duration * fps - 1e-3)));
    const plainFrames = steps.reduce((sum, each) => sum + each + 1, 1);
    const texels = clips.length + Math.ceil(plainFrames * (frameTexels + 1 / 4));
    if (texels > MOST_TEXELS) {
      throw new RangeError(
        `${method}: the clips would bake to ${texels} texels, and a texture is sure to hold only ${MOST_TEXELS}; use fewer clips, or a lower fps`,
      );
    }

    const spare = { frames: (MOST_TEXELS - texels - (plainFrames * MOST_SLOTS) / 4) / frameTexels };
    const poses = [rig.rest.subarray(0, movingFloats)];
    const words = Array(4 * clips.length).fill(0);
    clips.forEach(({ clip, loop }, k) => {
      const { seek, stop } = sampler.play(clip);
      const localsAt = (/** @type {number} */ share) => {
        seek(share * clip.duration);
        return reader.readLocals(new Float32Array(movingFloats));
      };
      const frames = keyframesOf(rig, steps[k], localsAt, spare);
      stop();
      const gaps = frames.slice(1).map(({ slot }, at) => slot - frames[at].slot);
      const finest = gaps.reduce((a, b) => Math.min(a, b));
      const first = words.length;
      gaps.forEach((gap, at) =>
        words.push(...Array(gap / finest).fill(64 * (poses.length + at) + gap / finest)),
      );
      const [durationBits] = new Uint32Array(Float32Array.of(durationOf(clip)).buffer);
      const rate = Math.round(((EPOCH / durationOf(clip)) % 1) * 2 ** 32);
      words.splice(4 * k, 4, first, 2 * (words.length - first) + Number(loop), durationBits, rate);
      for (const { locals } of frames) poses.push(locals);
    });

    this.durations = clips.map(({ clip }) => durationOf(clip));
    this.frameCount = poses.length;
    /** The texel of the first frame. */
    this.framesStart = Math.ceil(words.length / 4);
    this.floats = new Float32Array(4 * (this.framesStart + poses.length * frameTexels));
    this.#words = new Uint32Array(this.floats.buffer);
    this.#words.set(words);
    this.#locals = new Float32Array(poses.length * movingFloats);
    this.#otherPose = new Float32Array(movingFloats);
    poses.forEach((locals, frame) => {
      if (frame) alignQuaternions(locals, poses[frame - 1], rig.quaternionFloats);
      this.#locals.set(locals, frame * movingFloats);
      rig.locals.set(locals);
      rig.writeFrame(this.floats, this.framesStart + frame * frameTexels);
    });
  }

  get clipCount() {
    return this.durations.length;
  }

  /** @param {number} frame */
  frameAt(frame) {
    const start = 4 * (this.framesStart + frame * this.rig.frameTexels);
    return this.floats.subarray(start, start + 4 * this.rig.frameTexels);
  }

  /** @param {number} frame */
  localsAt(frame) {
    const { movingFloats } = this.rig;
    return this.#locals.subarray(frame * movingFloats, (frame + 1) * movingFloats);
  }

  /**
   * Finds the frame before a moment, and how far it is to the next, as the shader does.
   * @param {Layer} layer
   */
  #locate({ clip, time }) {
    this.#frame = this.#blend = 0;
    if (clip < 0 || clip >= this.clipCount) return;
    const words = this.#words;
    const slots = words[4 * clip + 1] >>> 1;
    const progress = Math.min(Math.max(time / this.durations[clip] || 0, 0), 1) * slots;
    const slot = Math.min(Math.floor(progress), slots - 1);
    const word = words[words[4 * clip] + slot];
    const gap = word & 63;
    this.#frame = word >>> 6;
    this.#blend = (progress - slot + (slot % gap)) / gap;
  }

  /**
   * Blends the located frame of an array of frames with the next.
   * @type {(out: Float32Array, frames: Float32Array, start: number, length: number) => void}
   */
  #blendInto(out, frames, start, length) {
    const blend = this.#blend;
    const before = start + this.#frame * length;
    const after = blend ? before + length : before;
    // `| 0` spares the engine a test for overflow at each float.
    for (let k = 0; k < length; k++) {
      const value = frames[(before + k) | 0];
      out[k] = value + (frames[(after + k) | 0] - value) * blend;
    }
  }

  /**
   * Gives the rig the locals that AnimationMixer would for some weighted clips.
   * @param {{layers: Layer[], count: number}} mix
   */
  pose({ layers, count }) {
    const { rig } = this;
    for (let k = 0, total = 0; k < count; k++) {
      this.#locate(layers[k]);
      this.#blendInto(k ? this.#otherPose : rig.locals, this.#locals, 0, rig.movingFloats);
      total += layers[k].weight;
      if (k) rig.mixIn(this.#otherPose, layers[k].weight / total);
    }
    return rig;
  }

  /**
   * The frame that the GPU draws for them.
   * @param {{layers: Layer[], count: number}} mix
   */
  frameFor(mix) {
    const frame = new Float32Array(4 * this.rig.frameTexels);
    if (mix.count > 1) this.pose(mix).writeFrame(frame, 0);
    else {
      this.#locate(mix.layers[0]);
      this.#blendInto(frame, this.floats, 4 * this.framesStart, frame.length);
    }
    return frame;
  }
}

/**
 * Negates each quaternion that is opposite to the one before it, so that a plain blend takes the short way.
 * @type {(locals: Float32Array, before: Float32Array, quaternionFloats: number) => void}
 */
function alignQuaternions(locals, before, quaternionFloats) {
  for (let at = 0; at < quaternionFloats; at += 4) {
    let dot = 0;
    for (let k = at; k < at + 4; k++) dot += locals[k] * before[k];
    for (let k = at; dot < 0 && k < at + 4; k++) locals[k] = -locals[k];
  }
}
