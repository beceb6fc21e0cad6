/** How levels of detail are chosen, from a list's settings and from thresholds that kinds have of their own. */
import { LAST_KIND } from '../generated/boundary.js';
import { levelCountOf } from './list-settings.js';

/** @import { CheckedSettings } from './list-settings.js' */

/**
 * @typedef {object} KindLevels
 * @property {'lod' | 'lodSizes' | 'errors'} measure
 * @property {readonly number[]} starts where each level but the first starts; by `errors`, its error
 * @property {number} fade the width of a fade, as a share of a threshold
 */

/**
 * @typedef {object} LevelRules
 * @property {number} count of levels
 * @property {KindLevels[]} [kinds] unless the settings alone will do. The last serves all later kinds
 * @property {boolean} fades whether any kind does
 * @property {boolean} byError whether any kind goes by error, and so by the viewport's height
 */

/**
 * @param {CheckedSettings} settings
 * @param {number} [fade] for all kinds, in place of their own
 * @param {(KindLevels | undefined)[]} [own] by kind; these go before the settings
 * @param {boolean} [byKind] if not, `own[0]` serves all kinds
 * @returns {LevelRules}
 */
export function levelRulesOf(settings, fade, own = [], byKind = false) {
  const measure = settings.lodSizes.length ? 'lodSizes' : 'lod';
  /** @type {readonly any[]} */
  const given = settings[measure];
  const kindsGiven = Array.isArray(given[0]) ? given.length : 0;
  const rules = { count: levelCountOf(settings), fades: false, byError: false };
  if (!fade && !own.some(Boolean) && !kindsGiven) return rules;

  const length = own[0] && !byKind ? 1 : Math.min(Math.max(own.length, kindsGiven), LAST_KIND) + 1;
  const kinds = Array.from({ length }, (_, kind) => {
    /** @type {KindLevels} */
    const levels = own[kind] ?? {
      measure,
      starts: kindsGiven ? (given[kind] ?? []) : given,
      fade: 0,
    };
    rules.count = Math.max(rules.count, levels.starts.length + 1);
    rules.fades ||= (fade ?? levels.fade) > 0;
    rules.byError ||= levels.measure === 'errors';
    return fade === undefined ? levels : { ...levels, fade };
  });
  return { ...rules, kinds };
}
