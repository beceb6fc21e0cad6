/** How an object's levels are chosen, from its settings and from what its kinds say for themselves. */
import { kindsWithStarts, levelCountOf, levelsInSettings } from '../../for-adapters.js';

/** @import { CheckedSettings, KindLevels } from '../../for-adapters.js' */

/**
 * @typedef {object} LevelRules
 * @property {number} count of levels
 * @property {KindLevels[]} [kinds] unless the settings alone will do. The last serves all later kinds
 * @property {boolean} fades whether any kind does
 * @property {boolean} byError whether any kind goes by error, and so by the viewport's height
 */

/**
 * @param {CheckedSettings} settings
 * @param {number | undefined} fade for all kinds, if the caller has set it
 * @param {(KindLevels | undefined)[]} own the levels of the kinds that have thresholds in their models
 * @param {boolean} byKind if not, `own[0]` serves all kinds
 * @returns {LevelRules}
 */
export function levelRulesOf(settings, fade, own, byKind) {
  const rules = { count: levelCountOf(settings), fades: false, byError: false };
  if (!fade && !own.some(Boolean) && !kindsWithStarts(settings)) return rules;
  const length = own[0] && !byKind ? 1 : Math.max(own.length, kindsWithStarts(settings)) + 1;
  const kinds = Array.from({ length }, (_, kind) => {
    const levels = own[kind] ?? levelsInSettings(settings, kind);
    rules.count = Math.max(rules.count, levels.starts.length + 1);
    rules.fades ||= (fade ?? levels.fade) > 0;
    rules.byError ||= levels.measure === 'errors';
    return fade === undefined ? levels : { ...levels, fade };
  });
  return { ...rules, kinds };
}
