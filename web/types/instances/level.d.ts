/** @import { StoreSource } from '../core/source.js' */
/**
 * The list that each level is a part of.
 * @type {WeakMap<object, StoreSource>}
 */
export const listsOfLevels: WeakMap<object, StoreSource>;
/** One level of detail of a DrawList: a source that is a range of the list's records. */
export class Level {
    /**
     * @param {StoreSource} list
     * @param {number} level
     */
    constructor(list: StoreSource, level: number);
    /** The place of its first record in the list. */
    get first(): number;
    get count(): number;
    get version(): number;
    pack(): Float32Array<ArrayBuffer>;
    drawInfo(): import("../core/layout.js").DrawInfo;
    /** @param {number} version */
    changesSince(version: number): Uint32Array<ArrayBuffer>;
    #private;
}
import type { StoreSource } from '../core/source.js';
