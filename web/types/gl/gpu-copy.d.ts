/** @import { Source } from '../core/source.js' */
/** @import { GlObject } from './gl-object.js' */
/**
 * Where a copy is kept: a buffer or a texture.
 * @typedef {object} GpuStorage
 * @property {GlObject<any>} object
 * @property {number} callCost how many bytes could be sent in the time that one more call takes
 * @property {(bytes: number) => number} allocate discards the contents, and returns the bytes that
 *   it has room for; 0 if GL refused
 * @property {(floats: Float32Array, ranges: number[]) => number} write takes `start, length` pairs
 *   in floats, and returns the bytes sent
 */
/** Asking GL whether an allocation worked stalls the page, so smaller ones are taken on trust. */
export const CHECKED_BYTES: number;
export function losesContext(bytes: number): boolean;
/** @type {(method: string, bytes: number, kind: string) => RangeError} */
export const tooLarge: (method: string, bytes: number, kind: string) => RangeError;
/** Keeps a copy of a source on the GPU up to date: through edits, growth and a lost context. */
export class GpuCopy {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Source | DynamicFloatArray} source
     * @param {GpuStorage} storage
     */
    constructor(gl: WebGL2RenderingContext, source: Source | DynamicFloatArray, storage: GpuStorage);
    /**
     * Sends what has changed, and returns the number of bytes.
     * @param {string} method
     */
    upload(method: string): number;
    #private;
}
/**
 * Where a copy is kept: a buffer or a texture.
 */
export type GpuStorage = {
    object: GlObject<any>;
    /**
     * how many bytes could be sent in the time that one more call takes
     */
    callCost: number;
    /**
     * discards the contents, and returns the bytes that
     * it has room for; 0 if GL refused
     */
    allocate: (bytes: number) => number;
    /**
     * takes `start, length` pairs
     * in floats, and returns the bytes sent
     */
    write: (floats: Float32Array, ranges: number[]) => number;
};
import type { Source } from '../core/source.js';
import { DynamicFloatArray } from '../instances/dynamic-float-array.js';
import type { GlObject } from './gl-object.js';
