/** Checks what `play` and `blend` are given, and words it for the core. */
import {
  checkDistance,
  checkFinite,
  checkRecord,
  isFloat,
  wrongType,
  wrongValue,
} from '../../base/check.js';
import { IB_MOST_BLENDED, IB_NO_CLIP } from '../../generated/boundary.js';
import { maskNameOf } from './figure.js';

/** @import { Command } from '../../for-adapters.js' */
/** @import { Figure } from './figure.js' */

/**
 * @typedef {object} BlendOptions
 * @property {number} [fade] seconds over which it takes over from the pose before
 * @property {number} [speed] it may be 0 or negative
 */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] seconds over which it takes over from the pose before, and over which what follows takes over from it
 * @property {number} [speed] it may be 0 or negative
 * @property {number} [startAt] seconds into the clip
 * @property {string | number} [then] the clip that follows, once this one has played to its end
 * @property {string} [mask] the clip plays on this node and all under it, over whatever the body does
 */

/** Times and speeds must multiply to something that a float holds. */
const LARGEST = 1e15;
const [PLAY_KEYS, BLEND_KEYS] = [
  ['fade', 'speed', 'startAt', 'then', 'mask'],
  ['fade', 'speed'],
];

/** @type {(method: string, name: string, value: unknown) => number} */
export function checkModest(method, name, value) {
  const number = checkFinite(method, name, value);
  if (Math.abs(number) <= LARGEST) return number;
  throw wrongValue(method, name, `within ±${LARGEST.toExponential()}`, value);
}

/** @type {(method: string, name: string, names: Iterable<string>, what: string, given: unknown) => Error} */
export function notAmong(method, name, names, what, given) {
  const wrong = typeof given === 'string' || typeof given === 'number' ? wrongValue : wrongType;
  return wrong(method, name, `${what} (${[...names].join(', ') || 'it has none'})`, given);
}

/** @type {(method: string, name: string, figure: Figure | undefined, given: unknown, mustLoop?: boolean) => number} */
function clipNumber(method, name, figure, given, mustLoop = false) {
  const number = figure?.clipNumbers.get(given);
  if (number !== undefined && (!mustLoop || figure?.clips[number].loop)) return number;
  const known = (figure?.clips ?? [])
    .filter(({ loop }) => loop || !mustLoop)
    .map((clip) => clip.name);
  throw notAmong(
    method,
    name,
    known,
    `the name or number of one of its model’s ${mustLoop ? 'looping ' : ''}clips`,
    given,
  );
}

/** One call's command. Its clips have other numbers in each figure, so `numberFor` fills those in. */
export class CommandReader {
  time = 0;
  fade = 0;
  speed = 1;
  startAt = 0;
  blendCount = 0;
  clips = [0, 0, 0];
  weights = [0.5, 0.5, 0.5];
  then = IB_NO_CLIP;
  mask = 0;
  /** @type {unknown[]} the clips as they were given. Those of a blend that have no weight come last */
  #names = [];
  #nameCount = 0;
  /** @type {unknown} */
  #thenName;
  /** @type {unknown} */
  #maskName;

  /** @type {(method: string, options: BlendOptions & {startAt?: number}) => void} */
  #readTimes(method, { fade = 0, speed = 1, startAt = 0 }) {
    this.fade = checkModest(method, 'fade', checkDistance(method, 'fade', fade));
    this.speed = checkModest(method, 'speed', speed);
    this.startAt = checkModest(method, 'startAt', startAt);
  }

  /** @type {(method: string, clip: unknown, options: PlayOptions) => this} */
  readPlay(method, clip, options) {
    const { then, mask } = checkRecord(method, 'options', options, PLAY_KEYS);
    this.#readTimes(method, options);
    this.blendCount = 0;
    this.#names[0] = clip;
    this.#thenName = then;
    this.#maskName = mask;
    this.mask = typeof mask === 'string' ? maskNameOf(mask) : 0;
    return this;
  }

  /** @type {(method: string, weights: Record<string, number>, options: BlendOptions) => this} */
  readBlend(method, weights, options) {
    this.#readTimes(method, checkRecord(method, 'options', options, BLEND_KEYS));
    this.#thenName = this.#maskName = undefined;
    this.blendCount = this.#nameCount = this.mask = 0;
    for (const name in checkRecord(method, 'weights', weights)) {
      const weight = weights[name];
      if (!(isFloat(weight) && weight >= 0))
        throw (typeof weight === 'number' ? wrongValue : wrongType)(
          method,
          `weights.${name}`,
          'finite and not negative',
          weight,
        );
      const place = Math.fround(weight) ? this.blendCount++ : this.#nameCount;
      this.#names[this.#nameCount++] = this.#names[place];
      this.#names[place] = name;
      if (this.#nameCount <= IB_MOST_BLENDED) this.weights[this.#nameCount - 1] = 0;
      if (place < IB_MOST_BLENDED) this.weights[place] = weight;
    }
    if (!this.blendCount || this.blendCount > IB_MOST_BLENDED)
      throw wrongValue(
        method,
        'the number of weights above 0',
        `from 1 to ${IB_MOST_BLENDED}`,
        this.blendCount,
      );
    // A clip with no weight yet may be the one whose phase the blend goes on from.
    this.blendCount = Math.min(this.#nameCount, IB_MOST_BLENDED);
    return this;
  }

  /** The option, if there is one, that `animation: 3` alone has no room for. */
  get needsRoom() {
    if (this.blendCount || this.fade) return this.blendCount ? 'a blend' : 'fade';
    return this.#maskName !== undefined ? 'mask' : this.#thenName !== undefined ? 'then' : '';
  }

  /**
   * @param {string} method
   * @param {Figure | undefined} figure
   * @returns {Command}
   */
  numberFor(method, figure) {
    const [names, mask] = [this.#names, this.#maskName];
    this.then =
      this.#thenName === undefined
        ? IB_NO_CLIP
        : clipNumber(method, 'then', figure, this.#thenName);
    if (this.blendCount) {
      for (let k = 0; k < this.#nameCount; k++) {
        // An object's keys are strings, even if they were written as numbers.
        const isNumber = !figure?.clipNumbers.has(names[k]) && /^\d+$/.test(String(names[k]));
        const number = clipNumber(
          method,
          'each key of weights',
          figure,
          isNumber ? Number(names[k]) : names[k],
          true,
        );
        if (k < IB_MOST_BLENDED) this.clips[k] = number;
      }
      return this;
    }
    const endsMask = names[0] === null && mask !== undefined && figure?.clips.length;
    this.clips[0] = endsMask ? IB_NO_CLIP : clipNumber(method, 'clip', figure, names[0]);
    if (mask !== undefined && !figure?.nodes.has(/** @type {string} */ (mask)))
      throw notAmong(
        method,
        'mask',
        figure?.nodes.keys() ?? [],
        'the name of one of its model’s nodes',
        mask,
      );
    return this;
  }
}
