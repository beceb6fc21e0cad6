/** @import { Layout } from './layout.js' */
/** @import { Store } from './store.js' */
/** @typedef {Float32Array | Uint32Array | Uint16Array | Uint8Array} Column */
/**
 * @typedef {object} ColumnSource
 * @property {Store} store
 * @property {Layout} layout
 * @property {number} start its first record in the store
 * @property {number} total how many it has
 * @property {string[]} names of its columns
 */
/**
 * `getColumn`, for every kind of source.
 * @param {string} method
 * @param {ColumnSource} source
 * @param {string} name
 * @param {number} first
 * @param {number | undefined} count
 * @param {Column | undefined} out
 * @returns {Column}
 */
export function readColumn(method: string, { store, layout, start, total, names }: ColumnSource, name: string, first: number, count: number | undefined, out: Column | undefined): Column;
export type Column = Float32Array | Uint32Array | Uint16Array | Uint8Array;
export type ColumnSource = {
    store: Store;
    layout: Layout;
    /**
     * its first record in the store
     */
    start: number;
    /**
     * how many it has
     */
    total: number;
    /**
     * of its columns
     */
    names: string[];
};
import type { Store } from './store.js';
import type { Layout } from './layout.js';
