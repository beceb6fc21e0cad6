/**
 * The arguments of `setColumn`.
 * @param {string} method
 * @param {Layout} layout
 * @param {string} name
 * @param {unknown} values
 * @param {number} room how many instances there are to write to
 */
export function checkColumn(method: string, layout: Layout, name: string, values: unknown, room: number): CheckedColumns;
/**
 * The arguments of `addColumns`.
 * @param {string} method
 * @param {Layout} layout
 * @param {Record<string, any>} columns
 * @param {{origin?: Vector}} options
 */
export function checkColumns(method: string, layout: Layout, columns: Record<string, any>, options: {
    origin?: Vector;
}): CheckedColumns;
/**
 * Writes the columns and marks the records that they change, or throws and changes nothing.
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 * @param {CheckedColumns} checked
 * @param {() => number} findFirst runs once all else has passed, and returns the first index
 */
export function writeColumns(method: string, { store, layout }: {
    store: Store;
    layout: Layout;
}, checked: CheckedColumns, findFirst: () => number): number;
/**
 * Checked values for consecutive instances, none of them in the heap.
 */
export type CheckedColumns = {
    count: number;
    fields: {
        field: Field;
        values: Float32Array | Uint32Array;
    }[];
    matrices?: Float32Array<ArrayBufferLike> | Float64Array<ArrayBufferLike> | undefined;
    /**
     * by the name of a side column
     */
    sides: Record<string, ArrayBufferView>;
    /**
     * still to be subtracted from the matrices
     */
    origin: number[];
};
import type { Layout } from '../core/layout.js';
import type { Vector } from '../core/check.js';
import type { Store } from '../core/store.js';
import type { Field } from '../core/layout.js';
