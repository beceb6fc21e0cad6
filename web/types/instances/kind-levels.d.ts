/**
 * What a list's settings say of one kind. Beyond an array of thresholds for each kind, it has one level.
 * @param {CheckedSettings} settings
 * @param {number} kind
 * @returns {KindLevels}
 */
export function levelsInSettings(settings: CheckedSettings, kind: number, fade?: number): KindLevels;
/**
 * The table for some settings, if they need one. Its last row serves all later kinds.
 * @param {CheckedSettings} settings
 */
export function kindLevelsOf(settings: CheckedSettings): KindLevels[] | undefined;
/**
 * @param {string} method
 * @param {number} list its address
 * @param {number} levelCount the list's
 * @param {KindLevels[]} [rows]
 */
export function passKindLevels(method: string, list: number, levelCount: number, rows?: KindLevels[]): void;
export function kindsWithStarts(settings: CheckedSettings): number;
export type KindLevels = {
    measure: keyof typeof MEASURES;
    /**
     * where each level but the first starts; by `errors`, its error
     */
    starts: readonly number[];
    /**
     * the width of a fade, as a share of a threshold
     */
    fade: number;
};
import type { CheckedSettings } from './list-settings.js';
declare namespace MEASURES {
    export { BY_DISTANCE as lod };
    export { BY_SIZE as lodSizes };
    export { BY_ERROR as errors };
}
import { BY_DISTANCE } from '../generated/boundary.js';
import { BY_SIZE } from '../generated/boundary.js';
import { BY_ERROR } from '../generated/boundary.js';
export {};
