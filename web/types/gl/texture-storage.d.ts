/**
 * Records end to end in an RGBA32UI texture, row after row. Integers keep every bit, and need no
 * extension. The width is a power of two, so that a shader finds a texel with a shift and a mask.
 */
export class TextureStorage {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl: WebGL2RenderingContext);
    /** A small `texSubImage2D` takes about 4 µs in Chromium. */
    callCost: number;
    /** @type {GlObject<WebGLTexture>} */
    object: GlObject<WebGLTexture>;
    objects: GlObject<WebGLTexture>[];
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
