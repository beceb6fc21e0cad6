/**
 * Chooses the moments at which a clip is baked. A shader blends two frames' matrices along a straight
 * line, which cuts the corner of whatever turns. So a step is halved until that no longer shows.
 */

/** @import { Rig } from '../../for-adapters.js' */

/** A step of the clip is at most so many slots, and a frame starts at a slot. */
export const MOST_SLOTS = 32;

/** How far a blended axis may be from the true one, as a share of its length; or a morph weight. */
const AXIS_ERROR = 0.007;
/** How far a joint may be from its true place: as a share of the rig's size, or of its own travel in a step. */
const [PLACE_ERROR, TRAVEL_ERROR] = [0.003, 0.01];
/** The middle alone would miss a wheel that turns twice in a step, and an ease in and out. */
const OFF_CENTRE = 0.29;

/** @typedef {{locals: Float32Array, worlds: Float32Array, travel: number[]}} Moment the locals are those that move */
/** @typedef {Moment & {slot: number}} Sample */

/**
 * The length of a column of a joint's matrix, in `a` less the blend of `b` and `c`.
 * @type {(at: number, a: Float32Array, b: Float32Array, c: Float32Array, ofB: number, ofC: number) => number}
 */
function columnLength(at, a, b, c, ofB, ofC) {
  let sum = 0;
  for (let k = at; k < at + 12; k += 4) sum += (a[k] - b[k] * ofB - c[k] * ofC) ** 2;
  return Math.sqrt(sum);
}

/**
 * The diagonal of the box around the joints.
 * @param {Float32Array} worlds
 */
function sizeOf(worlds) {
  let sum = 0;
  for (let row = 15; row < 24 && row < worlds.length; row += 4) {
    let [low, high] = [Infinity, -Infinity];
    for (let k = row; k < worlds.length; k += 12) {
      low = Math.min(low, worlds[k]);
      high = Math.max(high, worlds[k]);
    }
    sum += (high - low) ** 2;
  }
  return Math.sqrt(sum);
}

/**
 * Whether the blend of two samples is too far from one between them.
 * @type {(rig: Rig, from: Sample, to: Sample, between: Sample) => boolean}
 */
function strays({ morphs, movingFloats }, from, to, between) {
  const share = (between.slot - from.slot) / (to.slot - from.slot);
  const [a, b, truth] = [from.worlds, to.worlds, between.worlds];
  const placeError = PLACE_ERROR * sizeOf(truth);
  const travelError = (TRAVEL_ERROR * MOST_SLOTS) / (to.slot - from.slot);
  for (let joint = 12; joint < truth.length; joint += 12) {
    for (let at = joint; at < joint + 4; at++) {
      const length = Math.max(columnLength(at, a, a, a, 0, 0), columnLength(at, b, b, b, 0, 0));
      const allowed =
        at < joint + 3
          ? AXIS_ERROR * length
          : (placeError || travelError * columnLength(at, a, b, b, 1, 0)) + 1e-6 * length;
      if (columnLength(at, truth, a, b, 1 - share, share) > allowed) return true;
    }
  }
  return morphs.some(({ at, count }) => {
    for (let k = at; k < Math.min(at + count, movingFloats); k++) {
      const blend = from.locals[k] * (1 - share) + to.locals[k] * share;
      if (Math.abs(between.locals[k] - blend) > AXIS_ERROR) return true;
    }
    return false;
  });
}

/**
 * The frames of a clip, from its start to its end.
 * @param {Rig} rig
 * @param {number} steps
 * @param {(share: number) => Moment} momentAt a share of the clip's duration
 * @param {{frames: number}} spare how many more than the steps' own there is room for; it is counted down
 */
export function keyframesOf(rig, steps, momentAt, spare) {
  /** @type {(slot: number) => Sample} */
  const sample = (slot) => ({ slot, ...momentAt(slot / MOST_SLOTS / steps) });
  let last = sample(0);
  const frames = [last];
  /** @param {Sample} to */
  const reach = (to) => {
    const length = to.slot - last.slot;
    const middle = length > 1 && spare.frames >= 1 && sample(last.slot + length / 2);
    if (
      middle &&
      (strays(rig, last, to, middle) ||
        strays(rig, last, to, sample(last.slot + length * OFF_CENTRE)))
    ) {
      spare.frames--;
      reach(middle);
      reach(to);
    } else {
      frames.push((last = to));
    }
  };
  for (let step = 1; step <= steps; step++) reach(sample(step * MOST_SLOTS));
  return frames;
}
