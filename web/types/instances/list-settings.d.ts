/**
 * Returns a frozen copy, so that writing to `list.lod[0]` throws where it would do nothing.
 * @param {string} method
 * @param {string} name
 * @param {unknown} values
 * @param {boolean} ascending
 */
export function checkLevelStarts(method: string, name: string, values: unknown, ascending: boolean): readonly number[];
export function checkShare(method: string, name: string, share: unknown): number;
/**
 * @param {string} method
 * @param {ListSettings} options
 * @param {string[]} [keys] all that the options may have
 * @returns {CheckedSettings}
 */
export function checkListSettings(method: string, options: ListSettings, keys?: string[]): CheckedSettings;
/**
 * Settings with one changed: the same object if it is as it was. The levels stay as many, and
 * distances and sizes replace each other.
 * @param {string} owner the class, for errors
 * @param {CheckedSettings} settings
 * @param {keyof ListSettings} name
 * @param {unknown} value
 * @returns {CheckedSettings}
 */
export function withSetting(owner: string, settings: CheckedSettings, name: keyof ListSettings, value: unknown): CheckedSettings;
/**
 * @param {number} list its address
 * @param {import('./draw-list.js').Selecting} selecting
 */
export function configure(list: number, { settings, kindLevels, limit, interleaved }: import("./draw-list.js").Selecting): void;
export const SETTING_NAMES: string[];
export function levelCountOf({ lod, lodSizes }: CheckedSettings): number;
export type Sort = keyof typeof ORDERS;
/**
 * for all kinds, or for each
 */
export type LevelStarts = ArrayLike<number> | readonly ArrayLike<number>[];
/**
 * The options of a list that can also be set later. A size is the diameter of an instance's sphere,
 * as a share of the view's height.
 */
export type ListSettings = {
    /**
     * ascending distances; level k starts at `lod[k - 1]`
     */
    lod?: LevelStarts | undefined;
    /**
     * or descending sizes; level k starts below `lodSizes[k - 1]`
     */
    lodSizes?: LevelStarts | undefined;
    maxDistance?: number | undefined;
    minSize?: number | undefined;
    /**
     * how far past a threshold an instance keeps its level, as a share of it
     */
    hysteresis?: number | undefined;
    sort?: "none" | "any" | "front-to-back" | "back-to-front" | undefined;
    layerMask?: number | undefined;
};
export type CheckedSettings = Required<ListSettings> & Record<"lod" | "lodSizes", readonly number[]>;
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
declare const ORDERS: {
    none: number;
    any: number;
    'front-to-back': number;
    'back-to-front': number;
};
export {};
