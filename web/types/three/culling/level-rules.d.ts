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
export function levelRulesOf(settings: CheckedSettings, fade: number | undefined, own: (KindLevels | undefined)[], byKind: boolean): LevelRules;
export type LevelRules = {
    /**
     * of levels
     */
    count: number;
    /**
     * unless the settings alone will do. The last serves all later kinds
     */
    kinds?: import("../../instances/kind-levels.js").KindLevels[] | undefined;
    /**
     * whether any kind does
     */
    fades: boolean;
    /**
     * whether any kind goes by error, and so by the viewport's height
     */
    byError: boolean;
};
import type { CheckedSettings } from '../../for-adapters.js';
import type { KindLevels } from '../../for-adapters.js';
