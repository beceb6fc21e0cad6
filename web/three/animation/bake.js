/**
 * A rig's clips, sampled into texels of four words for a shader to blend between.
 *
 * First comes a texel of integers for each clip: the word at which its slots start; twice their number,
 * plus 1 if it loops; the bits of its duration; and what an epoch adds to its phase, in units of 2^-32.
 * Then come the slots, which divide a clip evenly. Each is 64 times the frame that it follows, plus the
 * number of slots from that frame to the next. Last come the frames, the first at rest; see
 * src/instancing/rig.h.
 */
import { withPoser } from '../../for-adapters.js';
import { EPOCH } from '../shading/playback.js';
import { keyframesOf, MOST_SLOTS } from './keyframes.js';
import { travelRemover } from './root-motion.js';

/** @import { AnimationClip } from 'three' */
/** @import { Poser } from '../../for-adapters.js' */
/** @import { PoseSampler } from './pose-sampler.js' */
/** @import { RigReader } from './read-rig.js' */

/** @typedef {{clip: AnimationClip, loop: boolean, events: Record<string, number[]>, rootMotion?: string}} Clip */

/** The largest texture that every context has. */
const MOST_TEXELS = 2048 ** 2;

/** @param {AnimationClip} clip */
export const durationOf = ({ duration }) => Math.max(duration, 1e-6);

let bakes = 0;

export class Bake {
  id = bakes++;
  /** The locals that move, for each frame. */
  keyframes = new Float32Array(0);
  /** For each frame, how far along x and z its clip has carried the root. */
  travel = new Float32Array(0);
  /** @type {{slots: Uint32Array, travels: boolean}[]} for each clip */
  timelines = [];
  restWorlds = new Float32Array(0);
  floats = new Float32Array(0);
  frameCount = 0;
  /** The texel of the first frame. */
  framesStart = 0;

  /**
   * @param {string} method
   * @param {PoseSampler} sampler
   * @param {RigReader} reader
   * @param {Clip[]} clips
   * @param {number} fps
   */
  constructor(method, sampler, reader, clips, fps) {
    this.rig = reader.description;
    const { frameTexels } = this.rig;
    const steps = clips.map(({ clip }) => Math.max(1, Math.ceil(clip.duration * fps - 1e-3)));
    const plainFrames = steps.reduce((sum, each) => sum + each + 1, 1);
    const texels = clips.length + Math.ceil(plainFrames * (frameTexels + 1 / 4));
    if (texels > MOST_TEXELS) {
      throw new RangeError(
        `${method}: the clips would bake to ${texels} texels, and a texture is sure to hold only ${MOST_TEXELS}; use fewer clips, or a lower fps`,
      );
    }

    const spare = { frames: (MOST_TEXELS - texels - (plainFrames * MOST_SLOTS) / 4) / frameTexels };
    withPoser(method, this.rig, (pose) => {
      const samples = clips.map(({ clip, rootMotion }, k) => {
        const { seek, stop } = sampler.play(clip);
        const root = reader.jointNamed(rootMotion);
        const removeTravel = root ? travelRemover(this.rig, pose, root) : undefined;
        const momentAt = (/** @type {number} */ share) => {
          seek(share * clip.duration);
          const locals = reader.readLocals(new Float32Array(this.rig.movingFloats));
          const travel = removeTravel?.(locals) ?? [0, 0];
          return { locals, travel, worlds: pose(locals).worlds.slice() };
        };
        const frames = keyframesOf(this.rig, steps[k], momentAt, spare);
        stop();
        return frames;
      });
      this.#store(clips, samples, pose);
    });
  }

  /** @type {(clips: Clip[], samples: ReturnType<typeof keyframesOf>[], pose: Poser) => void} */
  #store(clips, samples, pose) {
    const { rest, frameTexels, movingFloats, quaternionFloats } = this.rig;
    const frames = [{ locals: rest.subarray(0, movingFloats), travel: [0, 0] }];
    const headers = [];
    let words = 4 * clips.length;
    for (const [k, own] of samples.entries()) {
      const { clip, loop } = clips[k];
      const gaps = own.slice(1).map(({ slot }, at) => slot - own[at].slot);
      const finest = gaps.reduce((a, b) => Math.min(a, b));
      const slots = Uint32Array.from(
        gaps.flatMap((gap, at) =>
          Array(gap / finest).fill(64 * (frames.length + at) + gap / finest),
        ),
      );
      this.timelines.push({ slots, travels: own.some(({ travel }) => travel.some(Boolean)) });
      const [durationBits] = new Uint32Array(Float32Array.of(durationOf(clip)).buffer);
      const rate = Math.round(((EPOCH / durationOf(clip)) % 1) * 2 ** 32);
      headers.push(words, 2 * slots.length + Number(loop), durationBits, rate);
      words += slots.length;
      for (const frame of own) frames.push(frame);
    }

    this.frameCount = frames.length;
    this.framesStart = Math.ceil(words / 4);
    this.floats = new Float32Array(4 * (this.framesStart + frames.length * frameTexels));
    new Uint32Array(this.floats.buffer).set([
      ...headers,
      ...this.timelines.flatMap(({ slots }) => [...slots]),
    ]);
    this.keyframes = new Float32Array(frames.length * movingFloats);
    this.travel = Float32Array.from(frames.flatMap(({ travel }) => travel));
    this.restWorlds = pose(frames[0].locals).worlds.slice();
    frames.forEach(({ locals }, k) => {
      if (k) alignQuaternions(locals, frames[k - 1].locals, quaternionFloats);
      this.keyframes.set(locals, k * movingFloats);
      this.frameAt(k).set(pose(locals).frame);
    });
  }

  get clipCount() {
    return this.timelines.length;
  }

  /** @param {number} frame */
  frameAt(frame) {
    const start = 4 * (this.framesStart + frame * this.rig.frameTexels);
    return this.floats.subarray(start, start + 4 * this.rig.frameTexels);
  }

  /** @param {number} frame */
  localsAt(frame) {
    const { movingFloats } = this.rig;
    return this.keyframes.subarray(frame * movingFloats, (frame + 1) * movingFloats);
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
