/** Finds the size at which each level may take over, by having it drawn at each size that it would serve. */
import { MathUtils } from 'three';

/** @import { Level } from './built-model.js' */
/** @import { Judge } from './judge.js' */

/** In pixels across. A level that passes at the largest is off by a tenth of a pixel, so its estimate holds. */
const [LARGEST_SIZE, SMALLEST_SIZE] = [128, 6];
const STEP = Math.SQRT2;
/**
 * How far a level may depart from the truth: its error in floors, and its weight as a share. An impostor's error
 * varies more with the direction and the light, so it has more in hand; most of all a solid's.
 */
const ALLOWED = {
  simplified: { error: 1.35, weight: 0.13 },
  solid: { error: 1.2, weight: 0.14 },
  porous: { error: 1.27, weight: 0.14 },
  speck: { error: 3, weight: 0.25 },
};
/** As a share of the contrast with the sky. No eye finds less, however low the floor is. */
const UNSEEN_ERROR = 0.02;
/** Up to this many pixels across, a model is a speck. Its weight shows, but hardly its shape. */
const SPECK = 12;
/**
 * Leaves are weighed at this size. They are made a little heavier than the truth, since trees in a forest have
 * gaps in common, and more so where the source that they take over from is heavier.
 */
const LEAVES = { size: 16, weights: /** @type {const} */ ([1.03, 1.07]), mostGain: 1.25 };
/** A level is worth its draws if it serves until the model is this many times smaller. */
const WORTHWHILE = 1.25;

/** @type {(judge: Judge, level: Level, size: number) => Promise<boolean>} */
async function passes(judge, { object, impostor }, size) {
  const { error, floor, weight, floorWeight } = await judge.looksOf(object, size);
  const kind =
    size <= SPECK
      ? 'speck'
      : !impostor
        ? 'simplified'
        : impostor.baked.isPorous
          ? 'porous'
          : 'solid';
  const most = Math.max(UNSEEN_ERROR, floor * ALLOWED[kind].error);
  // What weighs as the source does at this size is no change, even where the truth weighs otherwise.
  const change = Math.min(Math.abs(weight - 1), 1.5 * Math.abs(weight - floorWeight));
  return error <= most && change <= ALLOWED[kind].weight;
}

/**
 * Blended views and rounded coverage leave leaves a little too thin or too dense, which this corrects.
 * @type {(judge: Judge, level: Level) => Promise<void>}
 */
async function weigh(judge, { object, impostor }) {
  if (!impostor?.baked.isPorous) return;
  const { weight, floorWeight } = await judge.looksOf(object, LEAVES.size);
  const wanted = MathUtils.clamp((1 + floorWeight) / 2, ...LEAVES.weights);
  impostor.setGain(MathUtils.clamp(wanted / weight || 1, 1 / LEAVES.mostGain, LEAVES.mostGain));
}

/**
 * Raises each level's error until it looks the same as the source. Resolves to those that are then of use.
 * @param {Judge} judge
 * @param {Level[]} levels finest first
 */
export async function chooseLevels(judge, levels) {
  const impostor = levels.find((level) => level.impostor);
  const estimateOf = (/** @type {Level} */ { data }) => judge.extent / data.error;
  const anchor = impostor ? estimateOf(impostor) : LARGEST_SIZE;
  const largest = anchor * STEP ** Math.floor(Math.log(LARGEST_SIZE / anchor) / Math.log(STEP));
  if (impostor) await weigh(judge, impostor);

  // From a speck upwards, the coarsest level serves for as long as it passes. Then the next finer one is tried.
  const waiting = [...levels];
  /** @type {Map<Level, number>} the largest size that each serves, coarsest first */
  const takeovers = new Map();
  const smallest = largest / STEP ** Math.floor(Math.log(largest / SMALLEST_SIZE) / Math.log(STEP));
  for (let size = smallest; size < 1.01 * largest; size *= STEP) {
    const isLargest = size * 1.01 > largest;
    for (let level; (level = waiting.at(-1)); waiting.pop()) {
      const estimate = estimateOf(level);
      if (estimate < size / Math.sqrt(STEP)) continue;
      const hasPassed = await passes(judge, level, size);
      if (hasPassed) takeovers.set(level, isLargest ? estimate : Math.min(size, estimate));
      // A speck cannot rule an impostor out, since even the truth may have lost its leaves by then.
      if (hasPassed ? !isLargest : level === impostor && size <= SPECK) break;
    }
  }

  /** @type {Level[]} */
  const chosen = [];
  let next = 0;
  for (const [level, size] of takeovers) {
    if (size < WORTHWHILE * next) continue;
    level.data.error = judge.extent / (next = size);
    chosen.unshift(level);
  }
  return chosen;
}
