/** A copy of a source or a DynamicFloatArray on the GPU, for use with your own shaders. */
export class GpuBuffer {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Source | DynamicFloatArray} source
     */
    constructor(gl: WebGL2RenderingContext, source: Source | DynamicFloatArray);
    /** The same through growth. It is new after a restore, and attributes then need binding again. */
    get buffer(): WebGLBuffer | null;
    /** Sends what has changed, and returns the number of bytes. It may bind `ARRAY_BUFFER`. */
    upload(): number;
    /**
     * Sets pointers and divisors on the bound vertex array.
     * @param {Record<string, number>} locations by `drawInfo()` name; -1 is skipped
     */
    bindAttributes(locations: Record<string, number>, firstInstance?: number): void;
    /** Deletes the GL buffer at once. The source is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
import type { Source } from '../core/source.js';
import { DynamicFloatArray } from '../instances/dynamic-float-array.js';
