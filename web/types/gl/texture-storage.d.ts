/** An RGBA32UI texture, which needs no extension. */
export class TextureStorage {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl: WebGL2RenderingContext);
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
