/**
 * @param {any} value
 * @returns {value is Source}
 */
export function isSource(value: any): value is Source;
/**
 * @param {StoreSource} source
 * @returns {{store: Store, layout: Layout}}
 */
export function internalsOf(source: StoreSource): {
    store: Store;
    layout: Layout;
};
/** @import { DrawInfo, Layout, NameAmong } from './layout.js' */
/** @import { Column } from './read-column.js' */
/** @import { Store } from './store.js' */
/**
 * All that it takes to keep a copy of some records on a GPU.
 * @typedef {object} Source
 * @property {number} count
 * @property {number} version
 * @property {() => Float32Array} pack
 * @property {() => DrawInfo} drawInfo
 * @property {(version: number) => Uint32Array} changesSince
 */
/**
 * What is behind each of the library's own sources.
 * @type {WeakMap<object, {store: Store, layout: Layout}>}
 */
export const sourceInternals: WeakMap<object, {
    store: Store;
    layout: Layout;
}>;
/**
 * A source that is the whole of a record store.
 * @template {string} [TColumn=string] the names that `getColumn` takes
 */
export class StoreSource<TColumn extends string = string> {
    /**
     * @param {string} name
     * @param {Layout} layout
     * @param {(self: object) => Store} makeStore
     */
    constructor(name: string, layout: Layout, makeStore: (self: object) => Store);
    /** How many records there are. */
    get count(): number;
    /** Rises with every change, and never wraps. */
    get version(): number;
    /** A view of exactly the live records, for reading. */
    pack(): Float32Array<ArrayBuffer>;
    /** The layout of a record, in bytes, as `vertexAttribPointer` takes it. */
    drawInfo(): DrawInfo;
    /**
     * A packed copy of one field of consecutive records.
     * @template {string} TGiven
     * @param {NameAmong<TColumn, TGiven>} name as in `drawInfo()`, or `matrix`; for a buffer also `layers` or `kind`
     * @param {number} [count] by default, all from `first` on
     * @param {Column} [out] filled from its start and returned, to save making an array
     */
    getColumn<TGiven extends string>(name: NameAmong<TColumn, TGiven>, first?: number, count?: number, out?: Column): Column;
    /**
     * Sorted, disjoint `first, count` pairs that cover every record changed since `version` was read.
     * @param {number} version
     */
    changesSince(version: number): Uint32Array<ArrayBuffer>;
    #private;
}
/**
 * All that it takes to keep a copy of some records on a GPU.
 */
export type Source = {
    count: number;
    version: number;
    pack: () => Float32Array;
    drawInfo: () => DrawInfo;
    changesSince: (version: number) => Uint32Array;
};
import type { Store } from './store.js';
import type { Layout } from './layout.js';
import type { DrawInfo } from './layout.js';
import type { NameAmong } from './layout.js';
import type { Column } from './read-column.js';
