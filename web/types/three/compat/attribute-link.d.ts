/** @import { InstanceBuffer } from '../../index.js' */
/** @typedef {Float32Array | Uint32Array} Values */
/**
 * @typedef {object} ColumnAccess
 * @property {number} size
 * @property {Float32ArrayConstructor | Uint32ArrayConstructor} Type
 * @property {() => number} version differs whenever the column may have changed
 * @property {(first: number, count: number) => ArrayLike<number>} read
 * @property {(index: number, values: Values, at: number) => void} write
 * @property {(values: any, known: any) => (first: number, end: number) => number} [translator] for
 *   matrices, as a DirectWriter's
 * @property {ArrayLike<number>} blank the values of an instance that was never set
 */
export class AttributeLink {
    /**
     * @param {InstanceBuffer} instances
     * @param {ColumnAccess} column
     */
    constructor(instances: InstanceBuffer, column: ColumnAccess);
    /** @type {any} the caller's attribute, if the array is not the link's own */
    assigned: any;
    /** Whether the caller has the array. Until then it holds only spare instances, and is not kept in step. */
    isShared: boolean;
    /** Whether the array has all of the buffer's changes. */
    // @ts-ignore
    get isCurrent(): boolean;
    /** To call after a change to the buffer that the array, being current before, already has. */
    stayCurrent(): void;
    /**
     * The array, with the buffer's changes wherever the caller has not written to it.
     * @param {number} length how many instances it has room for, if it is the link's own
     */
    array(length: number): Values;
    /**
     * The array as it stands, which may lack the buffer's changes.
     * @param {number} length how many instances it has room for, if it is the link's own
     */
    reserve(length: number): Values;
    /**
     * Uses this array from now on, as if the caller had written all of it.
     * @param {Values} values
     */
    adopt(values: Values): void;
    /**
     * Follows one of the caller's attributes from now on, or with none, an array of its own again.
     * @param {any} attribute
     * @param {boolean} written whether the buffer has its values already
     */
    assign(attribute: any, written: boolean): void;
    /**
     * Notes values that the buffer has just been given, or that lie beyond its count.
     * @param {number} index
     * @param {ArrayLike<number>} given
     */
    note(index: number, given: ArrayLike<number>): void;
    /** Writes back the changes to an assigned attribute, if it says that it has any. */
    followAssigned(): void;
    /**
     * Writes back what the caller has changed.
     * @param {{start: number, count: number}[]} ranges of the array; with none, all of it
     */
    writeChanges(ranges: {
        start: number;
        count: number;
    }[]): void;
    /**
     * Writes back some instances, changed or not.
     * @param {number} first
     * @param {number} end
     */
    writeRange(first: number, end: number): void;
    #private;
}
export type Values = Float32Array | Uint32Array;
export type ColumnAccess = {
    size: number;
    Type: Float32ArrayConstructor | Uint32ArrayConstructor;
    /**
     * differs whenever the column may have changed
     */
    version: () => number;
    read: (first: number, count: number) => ArrayLike<number>;
    write: (index: number, values: Values, at: number) => void;
    /**
     * for
     * matrices, as a DirectWriter's
     */
    translator?: ((values: any, known: any) => (first: number, end: number) => number) | undefined;
    /**
     * the values of an instance that was never set
     */
    blank: ArrayLike<number>;
};
import type { InstanceBuffer } from '../../index.js';
