export class DirectWriter {
    /** @param {InstanceBuffer} instances */
    constructor(instances: InstanceBuffer);
    /**
     * Decomposes an ordinary matrix as the core does. For any other, or a bad index, it writes nothing
     * and returns false, and `setAnyMatrix` then knows what to do.
     * @param {number} index
     * @param {ArrayLike<number>} m
     * @param {number} o where the matrix starts
     */
    setMatrix(index: number, m: ArrayLike<number>, o: number): boolean;
    /**
     * As `InstanceBuffer.setMatrix`, but its errors name the adapter's call.
     * @param {string} method
     * @param {number} index
     * @param {Matrix} matrix
     */
    setAnyMatrix(method: string, index: number, matrix: Matrix): void;
    /**
     * Takes the translations of some matrices, for as long as nothing else in them differs from `known`,
     * which it brings up to date. Returns the first index that it has not dealt with.
     * @param {Float32Array} matrices aligned to 8 bytes
     * @param {Float32Array} known what the records are, as matrices
     * @returns {(first: number, end: number) => number}
     */
    translator(matrices: Float32Array, known: Float32Array): (first: number, end: number) => number;
    /**
     * Keeps the alpha. False, having written nothing, if any argument is in doubt.
     * @param {number} index
     * @param {number} r
     * @param {number} g
     * @param {number} b
     */
    setRgb(index: number, r: number, g: number, b: number): boolean;
    #private;
}
import type { Matrix } from '../core/check.js';
import type { InstanceBuffer } from './instance-buffer.js';
