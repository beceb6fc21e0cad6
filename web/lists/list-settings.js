import {
  checkArray,
  checkChoice,
  checkDistance,
  checkFiniteDistance,
  checkLayers,
  checkRecord,
  checkShare,
  checkVector,
  wrongValue,
} from '../base/check.js';
import {
  ALL_LAYERS,
  IB_ANY_ORDER,
  IB_BACK_TO_FRONT,
  IB_BUFFER_ORDER,
  IB_FRONT_TO_BACK,
  LAST_KIND,
  MOST_LEVELS,
} from '../generated/boundary.js';

/** @typedef {keyof typeof ORDERS} Sort */

/** @typedef {ArrayLike<number> | readonly ArrayLike<number>[]} LevelStarts for all kinds, or for each */

/**
 * The options of a list that can also be set later. A size is the diameter of an instance's sphere,
 * as a share of the view's height.
 * @typedef {object} ListSettings
 * @property {LevelStarts} [lod] ascending distances; level k starts at `lod[k - 1]`
 * @property {LevelStarts} [lodSizes] or descending sizes; level k starts below `lodSizes[k - 1]`
 * @property {number} [maxDistance]
 * @property {number} [minSize]
 * @property {number} [hysteresis] how far past a threshold an instance keeps its level, as a share of it
 * @property {Sort} [sort]
 * @property {number} [layerMask]
 */

/** @typedef {Required<ListSettings> & Record<'lod' | 'lodSizes', readonly number[]>} CheckedSettings */

export const ORDERS = {
  none: IB_BUFFER_ORDER,
  any: IB_ANY_ORDER,
  'front-to-back': IB_FRONT_TO_BACK,
  'back-to-front': IB_BACK_TO_FRONT,
};

/** @type {CheckedSettings} */
const DEFAULTS = {
  lod: Object.freeze([]),
  lodSizes: Object.freeze([]),
  maxDistance: Infinity,
  minSize: 0,
  hysteresis: 0,
  sort: 'none',
  layerMask: ALL_LAYERS,
};

export const SETTING_NAMES = /* @__PURE__ */ Object.keys(DEFAULTS);

/**
 * Returns a frozen copy, so that writing to `list.lod[0]` throws where it would do nothing.
 * @param {string} method
 * @param {string} name
 * @param {unknown} values
 * @param {boolean} ascending
 */
export function checkLevelStarts(method, name, values, ascending) {
  const { length } = checkArray(method, name, values);
  if (length >= MOST_LEVELS)
    throw wrongValue(method, `${name}.length`, `below ${MOST_LEVELS}`, length);
  const starts = checkVector(method, name, values, length, checkFiniteDistance);
  starts.forEach((start, k) => {
    if (ascending ? start <= starts[k - 1] : start >= starts[k - 1]) {
      const order = ascending ? 'ascending, so above' : 'descending, so below';
      throw wrongValue(method, `${name}[${k}]`, `${order} ${starts[k - 1]}`, start);
    }
  });
  return Object.freeze(starts);
}

/**
 * @param {string} method
 * @param {string} name
 * @param {any} values
 */
function checkStartsOfKinds(method, name, values) {
  const byKind = Array.isArray(values) && values[0]?.length >= 0 && typeof values[0] === 'object';
  if (!byKind) return checkLevelStarts(method, name, values, name === 'lod');
  if (values.length > LAST_KIND + 1)
    throw wrongValue(method, `${name}.length`, `at most ${LAST_KIND + 1}`, values.length);
  return Object.freeze(
    Array.from(values, (each, k) =>
      checkLevelStarts(method, `${name}[${k}]`, each, name === 'lod'),
    ),
  );
}

/** @type {Record<string, (method: string, name: string, value: any) => unknown>} */
const CHECKS = {
  lod: checkStartsOfKinds,
  lodSizes: checkStartsOfKinds,
  maxDistance: checkDistance,
  minSize: checkFiniteDistance,
  hysteresis: checkShare,
  sort: (method, name, sort) => (checkChoice(method, name, sort, Object.keys(ORDERS)), sort),
  layerMask: checkLayers,
};

/**
 * @param {string} method
 * @param {ListSettings} options
 * @param {string[]} [keys] all that the options may have
 * @returns {CheckedSettings}
 */
export function checkListSettings(method, options, keys = SETTING_NAMES) {
  checkRecord(method, 'options', options, keys);
  const settings = { ...DEFAULTS };
  for (const name of SETTING_NAMES) {
    const value = Reflect.get(options, name);
    if (value !== undefined) Reflect.set(settings, name, CHECKS[name](method, name, value));
  }
  if (settings.lod.length && settings.lodSizes.length) {
    throw new RangeError(`${method}: levels go by distance or by size, and not by both`);
  }
  return settings;
}

/**
 * How many thresholds there are, or the most that any kind has.
 * @param {readonly any[]} starts
 * @returns {number}
 */
const mostStarts = (starts) =>
  Array.isArray(starts[0])
    ? starts.reduce((most, each) => Math.max(most, each.length), 0)
    : starts.length;

/** @param {CheckedSettings} settings */
export const levelCountOf = ({ lod, lodSizes }) => mostStarts(lod) + mostStarts(lodSizes) + 1;

/**
 * Settings with one changed: the same object if it is as it was. The levels stay as many, and
 * distances and sizes replace each other.
 * @param {string} owner the class, for errors
 * @param {CheckedSettings} settings
 * @param {keyof ListSettings} name
 * @param {unknown} value
 * @returns {CheckedSettings}
 */
export function withSetting(owner, settings, name, value) {
  if (value === settings[name]) return settings;
  const method = `${owner}.${name}`;
  const checked = CHECKS[name](method, name, value);
  if (!Array.isArray(checked)) return { ...settings, [name]: checked };
  const length = levelCountOf(settings) - 1;
  const what = Array.isArray(checked[0]) ? `the longest of ${name}` : `${name}.length`;
  if (mostStarts(checked) !== length)
    throw wrongValue(method, what, `${length}`, mostStarts(checked));
  if (JSON.stringify(checked) === JSON.stringify(settings[name])) return settings;
  return { ...settings, lod: DEFAULTS.lod, lodSizes: DEFAULTS.lodSizes, [name]: checked };
}
