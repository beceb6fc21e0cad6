/** Thresholds and fades for each kind. src/view/kind_levels.h describes the core's table of them. */
import { allocated, core, heap } from '../core/core.js';
import { remember } from '../core/remember.js';
import {
  BY_DISTANCE,
  BY_ERROR,
  BY_SIZE,
  DRAW_LIST,
  ROW_COUNT,
  ROW_FADE,
  ROW_MEASURE,
  ROW_STARTS,
} from '../generated/boundary.js';

/** @import { CheckedSettings } from './list-settings.js' */

/**
 * @typedef {object} KindLevels
 * @property {keyof typeof MEASURES} measure
 * @property {readonly number[]} starts where each level but the first starts; by `errors`, its error
 * @property {number} fade the width of a fade, as a share of a threshold
 */

const MEASURES = { lod: BY_DISTANCE, lodSizes: BY_SIZE, errors: BY_ERROR };

/** @param {CheckedSettings} settings */
const startsIn = ({ lod, lodSizes }) => (lodSizes.length ? lodSizes : lod);

/** @param {CheckedSettings} settings */
const hasStartsByKind = (settings) => Array.isArray(startsIn(settings)[0]);

/**
 * How many kinds have thresholds of their own in some settings.
 * @param {CheckedSettings} settings
 */
export const kindsWithStarts = (settings) =>
  hasStartsByKind(settings) ? startsIn(settings).length : 0;

/**
 * What a list's settings say of one kind. Beyond an array of thresholds for each kind, it has one level.
 * @param {CheckedSettings} settings
 * @param {number} kind
 * @returns {KindLevels}
 */
export function levelsInSettings(settings, kind, fade = 0) {
  /** @type {any} */
  const all = startsIn(settings);
  const starts = hasStartsByKind(settings) ? (all[kind] ?? []) : all;
  return { measure: settings.lodSizes.length ? 'lodSizes' : 'lod', starts, fade };
}

/** @type {WeakMap<CheckedSettings, KindLevels[]>} */
const tables = new WeakMap();

/**
 * The table for some settings, if they need one. Its last row serves all later kinds.
 * @param {CheckedSettings} settings
 */
export function kindLevelsOf(settings) {
  if (!hasStartsByKind(settings)) return undefined;
  const length = kindsWithStarts(settings) + 1;
  return remember(tables, settings, () =>
    Array.from({ length }, (_, kind) => levelsInSettings(settings, kind)),
  );
}

/**
 * @param {string} method
 * @param {number} list its address
 * @param {number} levelCount the list's
 * @param {KindLevels[]} [rows]
 */
export function passKindLevels(method, list, levelCount, rows = []) {
  allocated(method, core.ib_draw_list_resize_kind_levels(list, rows.length));
  const { f64, u32 } = heap;
  let at = u32[(list + DRAW_LIST.kind_levels) / 4] / 8;
  for (const { measure, starts, fade } of rows) {
    f64[at + ROW_MEASURE] = MEASURES[measure];
    f64[at + ROW_FADE] = fade;
    f64[at + ROW_COUNT] = starts.length;
    f64.set(starts, at + ROW_STARTS);
    at += ROW_STARTS + levelCount - 1;
  }
}
