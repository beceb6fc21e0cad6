export class DirectWriter {
    /** @param {InstanceBuffer} instances */
    constructor(instances: InstanceBuffer);
    /**
     * Decomposes an ordinary matrix as the core does. For any other, or a bad index, it writes nothing
     * and returns false, and `setMatrix` then knows what to do.
     * @param {number} index
     * @param {ArrayLike<number>} m
     * @param {number} o where the matrix starts
     */
    setMatrix(index: number, m: ArrayLike<number>, o: number): boolean;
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
import type { InstanceBuffer } from './instance-buffer.js';
