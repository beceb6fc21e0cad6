import {
  checkArray,
  checkChoice,
  checkDistance,
  checkFinite,
  checkLayers,
  checkRecord,
  checkVector,
  wrongValue,
} from '../core/check.js';
import {
  ALL_LAYERS,
  ANY_ORDER,
  BACK_TO_FRONT,
  BUFFER_ORDER,
  FRONT_TO_BACK,
} from '../generated/boundary.js';

/** @typedef {keyof typeof ORDERS} Sort */

/**
 * The options of a list that can also be set later.
 * @typedef {object} ListSettings
 * @property {ArrayLike<number>} [lod] ascending distances; level k starts at `lod[k - 1]`
 * @property {number} [maxDistance]
 * @property {Sort} [sort]
 * @property {number} [layerMask]
 */

/** @typedef {Required<ListSettings> & {lod: readonly number[]}} CheckedSettings */

export const ORDERS = {
  none: BUFFER_ORDER,
  any: ANY_ORDER,
  'front-to-back': FRONT_TO_BACK,
  'back-to-front': BACK_TO_FRONT,
};

export const SETTING_NAMES = ['lod', 'maxDistance', 'sort', 'layerMask'];

/** Each level is a draw call. */
const MAX_LEVELS = 1024;

/**
 * Returns a frozen copy, so that writing to `list.lod[0]` throws where it would do nothing.
 * @param {string} method
 * @param {unknown} lod
 */
export function checkLod(method, lod) {
  const { length } = checkArray(method, 'lod', lod);
  if (length >= MAX_LEVELS) throw wrongValue(method, 'lod.length', `below ${MAX_LEVELS}`, length);
  const starts = checkVector(method, 'lod', lod, length, checkDistance);
  starts.forEach((distance, k) => {
    checkFinite(method, `lod[${k}]`, distance);
    if (distance <= starts[k - 1]) {
      throw wrongValue(method, `lod[${k}]`, `ascending, so above ${starts[k - 1]}`, distance);
    }
  });
  return Object.freeze(starts);
}

/**
 * @param {string} method
 * @param {Sort} sort
 */
export function checkSort(method, sort) {
  checkChoice(method, 'sort', sort, Object.keys(ORDERS));
  return sort;
}

/**
 * @param {string} method
 * @param {ListSettings} options
 * @param {string[]} [keys] all that the options may have
 * @returns {CheckedSettings}
 */
export function checkListSettings(method, options, keys = SETTING_NAMES) {
  checkRecord(method, 'options', options, keys);
  const { lod = [], maxDistance = Infinity, sort = 'none', layerMask = ALL_LAYERS } = options;
  return {
    lod: checkLod(method, lod),
    maxDistance: checkDistance(method, 'maxDistance', maxDistance),
    sort: checkSort(method, sort),
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
}
