/** @import { Column } from '../core/read-column.js' */
/** @import { DrawList } from './draw-list.js' */
/**
 * The list that each level is a part of.
 * @type {WeakMap<object, DrawList>}
 */
export const listsOfLevels: WeakMap<object, DrawList>;
/** One level of detail of a DrawList, or one kind in it: a source that is a range of the list's records. */
export class Level {
    /**
     * @param {DrawList} list
     * @param {() => number} range
     */
    constructor(list: DrawList, range: () => number);
    /** The place of its first record in the list. */
    get first(): number;
    get count(): number;
    get version(): number;
    pack(): Float32Array<ArrayBuffer>;
    /** A view of each of its instances' index in the buffer. */
    indices(): Uint32Array<ArrayBuffer>;
    /**
     * A packed copy of one field of consecutive records.
     * @param {string} name as in `drawInfo()`, or `matrix`
     * @param {number} [count] by default, all from `first` on
     * @param {Column} [out] filled from its start and returned, to save making an array
     */
    getColumn(name: string, first?: number, count?: number, out?: Column): Column;
    drawInfo(): import("../core/layout.js").DrawInfo;
    /** @param {number} version */
    changesSince(version: number): Uint32Array<ArrayBuffer>;
    #private;
}
import type { DrawList } from './draw-list.js';
import type { Column } from '../core/read-column.js';
