/**
 * What one instance is playing. It is all in the instance's record, and its pose follows from that and
 * the time alone, so nothing is written as a fade ends or one clip gives way to the next.
 *
 * `animation` is the clip, the offset and the speed. The other attributes are:
 * - `animationNext`: 1 more than the clip that follows, or 0; that clip's offset, as a float and what
 *   rounding took from it; and what rounding took from the first offset.
 * - `animationFade`: when the fade starts, as two floats likewise; its duration; and the seal.
 * - `animationFrom0` to `2`: the clips that are fading out, oldest first, as they were when the fade
 *   started: 1 more than the clip, negated if it plays once; its time; its speed; and its weight, or 0.
 *
 * The seal is a hash of `animation`. Writing that directly breaks it, and the rest is then ignored.
 */
import { EPOCH, SEAL_FACTORS, SLACK } from '../shading/playback.js';

/** @import { InstanceBuffer } from '../../index.js' */

/** The attributes of a buffer whose instances fade between clips. */
export const animationAttributes = /* @__PURE__ */ Object.freeze({
  animation: 3,
  animationNext: 4,
  animationFade: 4,
  animationFrom0: 4,
  animationFrom1: 4,
  animationFrom2: 4,
});

const FROM_NAMES = ['animationFrom0', 'animationFrom1', 'animationFrom2'];

/** A clock never reaches this, and a float holds it. */
const NEVER = 1e30;
/** A fade is over this many seconds early, since its duration was rounded. */
const FADE_ROUNDING = 1e-6;

/** @typedef {{name: string, duration: number, loop: boolean}} ClipInfo */
/** @typedef {{clip: number, once: boolean, time: number, speed: number, weight: number}} Layer a clip of -1 is the rest pose */
/** @typedef {{clip: number, fade: number, speed: number, startAt: number, next: number}} Order `next` may be -1 */

const newLayers = () => ({
  /** @type {Layer[]} */
  layers: FROM_NAMES.map(() => ({ clip: -1, once: false, time: 0, speed: 0, weight: 0 })),
  count: 0,
});

const floats = new Float32Array(3);
const bits = new Uint32Array(floats.buffer);

/** @type {(clip: number, offset: number, speed: number) => number} as in shading/playback.js */
function sealOf(clip, offset, speed) {
  floats[0] = clip;
  floats[1] = offset;
  floats[2] = speed;
  const sum = Math.imul(bits[0] >>> 8, SEAL_FACTORS[0]) + Math.imul(bits[2] >>> 8, SEAL_FACTORS[1]);
  return Math.imul(sum + bits[1], SEAL_FACTORS[2]) >>> 8;
}

/** @param {number} value */
const lostByRounding = (value) => value - Math.fround(value);

/** It reads and writes the records of one buffer, one at a time. */
export class Playback {
  clip = -1;
  offset = 0;
  speed = 0;
  /** The clip that follows, or -1. */
  next = -1;
  nextAt = 0;
  fadeStart = 0;
  fade = 0;
  #from = newLayers();
  #mix = newLayers();
  #instances;
  #stride;
  /** Where each attribute is in a record, in floats; or -1. */
  #places;

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    const { stride, attributes } = instances.drawInfo();
    this.#instances = instances;
    this.#stride = stride / 4;
    this.#places = Object.entries(animationAttributes).map(([name, size]) => {
      const field = attributes.find((each) => each.name === name);
      return field?.size === size && field.type === 'float32' ? field.offset / 4 : -1;
    });
    this.canPlay = this.#places[0] >= 0;
    this.canFade = !this.#places.includes(-1);
  }

  /**
   * Whether a record has a fade that is not over, though it may be yet to start. The seal is not checked.
   * @param {Float32Array} records
   * @param {number} index
   * @param {number} time
   */
  hasFadeLeft(records, index, time) {
    const fade = index * this.#stride + this.#places[2];
    if (!(records[fade + 2] > 0)) return false;
    const next = index * this.#stride + this.#places[1];
    const start = records[next]
      ? -records[next + 1] - records[next + 2]
      : records[fade] + records[fade + 1];
    return time < start + records[fade + 2] - FADE_ROUNDING;
  }

  /**
   * Whether the record that was last read needs a blended pose. The margin covers a shader that goes on
   * to the next clip a moment early.
   * @param {number} time
   */
  isFading(time) {
    const endsSoon = this.next >= 0 && time > this.nextAt - 2 * SLACK;
    return this.fade > 0 && (endsSoon || time < this.fadeStart + this.fade - FADE_ROUNDING);
  }

  /**
   * @param {Float32Array} records
   * @param {number} index
   * @param {ClipInfo[]} clips of its kind
   * @param {number} time if its clip has given way to the next by then, that is the one that it has
   */
  read(records, index, clips, time) {
    const places = this.#places;
    const start = index * this.#stride;
    const animation = start + places[0];
    const clip = this.canPlay ? records[animation] : -1;
    this.clip = clip >= 0 && clip < clips.length ? Math.floor(clip) : -1;
    this.offset = this.canPlay ? records[animation + 1] : 0;
    this.speed = this.canPlay ? records[animation + 2] : 0;
    this.next = -1;
    this.fade = this.#from.count = 0;
    const [next, fade] = [start + places[1], start + places[2]];
    if (!this.canFade || records[fade + 3] !== sealOf(clip, this.offset, this.speed)) return this;

    this.next = records[next] - 1;
    this.nextAt = -records[next + 1] - records[next + 2];
    this.offset += records[next + 3];
    this.fadeStart = records[fade] + records[fade + 1];
    this.fade = records[fade + 2];
    for (let k = 0; k < FROM_NAMES.length; k++) {
      const at = start + places[3 + k];
      if (!(records[at + 3] > 0)) break;
      const layer = this.#from.layers[this.#from.count++];
      layer.clip = Math.abs(records[at]) - 1;
      layer.once = records[at] < 0;
      layer.time = records[at + 1];
      layer.speed = records[at + 2];
      layer.weight = records[at + 3];
    }
    if (this.next >= 0 && time >= this.nextAt - SLACK) {
      const following = this.next < clips.length ? this.next : -1;
      this.#switchTo(clips, this.nextAt, following, this.fade, 1, 0);
    }
    return this;
  }

  /**
   * Where its own clip is.
   * @param {ClipInfo[]} clips
   * @param {number} time
   */
  clipTime(clips, time) {
    return wrap(clips[this.clip], this.next >= 0, time * this.speed + this.offset, this.speed);
  }

  /**
   * The clips that make up its pose, oldest first, with their times and weights. The result is reused.
   *
   * A record has room for three clips that fade out. When it has three, the lightest fades out first, and
   * only then does the new clip start to count. So there are never four, and no interruption jumps.
   * @param {ClipInfo[]} clips
   * @param {number} time
   */
  mixAt(clips, time) {
    const { layers, count } = this.#from;
    const elapsed = time - this.fadeStart;
    const progress = count && elapsed < this.fade ? Math.max(elapsed / this.fade, 0) : 1;
    let lightest = count === layers.length ? 0 : -1;
    for (let k = 1; lightest >= 0 && k < count; k++)
      if (layers[k].weight < layers[lightest].weight) lightest = k;
    const delay = lightest < 0 ? 0 : Math.min(layers[lightest].weight, 0.5);
    const left = Math.max(delay - progress, 0);
    const weight = Math.max(progress - delay, 0) / (1 - delay);

    this.#mix.count = 0;
    for (let k = 0; k < count; k++) {
      const { clip, once, speed } = layers[k];
      const share = k === lightest ? left : (layers[k].weight * (1 - left - weight)) / (1 - delay);
      const at = wrap(clips[clip], once, layers[k].time + elapsed * speed, speed);
      add(this.#mix, clip, once, at, speed, share);
    }
    add(this.#mix, this.clip, this.next >= 0, this.clipTime(clips, time), this.speed, weight);
    return this.#mix;
  }

  /** @type {(clips: ClipInfo[], time: number, clip: number, fade: number, speed: number, startAt: number) => void} */
  #switchTo(clips, time, clip, fade, speed, startAt) {
    const mix = this.mixAt(clips, time);
    this.#mix = this.#from;
    this.#from = mix;
    if (!fade) mix.count = 0;
    this.clip = clip;
    this.speed = speed;
    this.offset = startAt - time * speed;
    this.next = -1;
    this.fadeStart = time;
    this.fade = fade;
  }

  /**
   * Starts a clip on an instance.
   * @param {number} index
   * @param {ClipInfo[]} clips of its kind
   * @param {number} time
   * @param {Order} order
   */
  play(index, clips, time, { clip, fade, speed, startAt, next }) {
    const instances = this.#instances;
    const { duration, loop } = clips[clip];
    // The shader multiplies by the rounded speed, and so must the offset.
    speed = Math.fround(speed) + 0;
    this.read(instances.pack(), index, clips, time);
    this.#switchTo(clips, time, clip, fade, speed, startAt);
    // With nowhere to keep what rounding takes, a loop's offset is kept small.
    const shrinks = !this.canFade && loop && Math.abs(this.offset) > EPOCH;
    const offset = (shrinks ? this.offset % duration : this.offset) + 0;
    instances.setAttribute(index, 'animation', clip, offset, speed);
    if (!this.canFade) return;

    const remaining = speed ? ((speed > 0 ? duration : 0) - startAt) / speed : NEVER;
    const nextOffset = next < 0 ? 0 : -Math.min(time + Math.max(remaining, 0), NEVER);
    const [nextRest, offsetRest] = [lostByRounding(nextOffset), lostByRounding(offset)];
    instances.setAttribute(index, 'animationNext', next + 1, nextOffset, nextRest, offsetRest);
    const seal = sealOf(clip, offset, speed);
    instances.setAttribute(index, 'animationFade', time, lostByRounding(time), fade, seal);
    this.#from.layers.forEach(({ clip, once, time, speed, weight }, k) => {
      if (k >= this.#from.count) return instances.setAttribute(index, FROM_NAMES[k], 0, 0, 0, 0);
      // A weight too small for a float would end the list.
      const kept = Math.max(weight, 1e-30);
      instances.setAttribute(index, FROM_NAMES[k], once ? -1 - clip : 1 + clip, time, speed, kept);
    });
  }
}

/**
 * A time within a clip that loops. Any other clip's time runs on past its ends.
 * @type {(clip: ClipInfo | undefined, once: boolean, time: number, speed: number) => number}
 */
function wrap(clip, once, time, speed) {
  if (!clip?.loop || once) return clip ? time : 0;
  const slack = SLACK * Math.max(1, Math.abs(speed));
  return Math.max(time - Math.floor((time + slack) / clip.duration) * clip.duration, 0);
}

/** @type {(mix: ReturnType<typeof newLayers>, clip: number, once: boolean, time: number, speed: number, weight: number) => void} */
function add(mix, clip, once, time, speed, weight) {
  if (!(weight > 0)) return;
  const layer = mix.layers[mix.count++];
  layer.clip = clip;
  layer.once = once;
  layer.time = time;
  layer.speed = speed;
  layer.weight = weight;
}
