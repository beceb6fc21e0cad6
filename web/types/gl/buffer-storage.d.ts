/**
 * The same for contents that are sent whole, with an error if GL refuses them.
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 * @param {number} target
 * @param {ArrayBufferView} contents not empty
 * @param {number} usage
 */
export function sendWhole(method: string, gl: WebGL2RenderingContext, target: number, contents: ArrayBufferView, usage: number): void;
/**
 * Records in a GL buffer. On Apple's GPUs, each `bufferSubData` on a buffer that is in use copies
 * the whole of it. So small or scattered ranges go in one call to a staging buffer, and the GPU
 * copies them from there.
 */
export class BufferStorage {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl: WebGL2RenderingContext);
    callCost: number;
    /** @type {GlObject<WebGLBuffer>} */
    object: GlObject<WebGLBuffer>;
    objects: GlObject<WebGLBuffer>[];
    /** @param {number} bytes */
    allocate(bytes: number): number;
    /**
     * @param {Float32Array} floats
     * @param {number[]} ranges
     */
    write(floats: Float32Array, ranges: number[]): number;
    #private;
}
import { GlObject } from './gl-object.js';
