/**
 * Returns a frozen copy, so that writing to `list.lod[0]` throws where it would do nothing.
 * @param {string} method
 * @param {unknown} lod
 */
export function checkLod(method: string, lod: unknown): readonly number[];
/**
 * @param {string} method
 * @param {Sort} sort
 */
export function checkSort(method: string, sort: Sort): "none" | "any" | "front-to-back" | "back-to-front";
/**
 * @param {string} method
 * @param {ListSettings} options
 * @param {string[]} [keys] all that the options may have
 * @returns {CheckedSettings}
 */
export function checkListSettings(method: string, options: ListSettings, keys?: string[]): CheckedSettings;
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
export const ORDERS: {
    none: number;
    any: number;
    'front-to-back': number;
    'back-to-front': number;
};
export const SETTING_NAMES: string[];
export type Sort = keyof typeof ORDERS;
/**
 * The options of a list that can also be set later.
 */
export type ListSettings = {
    /**
     * ascending distances; level k starts at `lod[k - 1]`
     */
    lod?: ArrayLike<number> | undefined;
    maxDistance?: number | undefined;
    sort?: "none" | "any" | "front-to-back" | "back-to-front" | undefined;
    layerMask?: number | undefined;
};
export type CheckedSettings = Required<ListSettings> & {
    lod: readonly number[];
};
