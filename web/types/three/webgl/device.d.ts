export class WebglDevice {
    /** @param {{state: object, getContext(): any}} renderer a WebGLRenderer, or a WebGL back end */
    static of(renderer: {
        state: object;
        getContext(): any;
    }): WebglDevice;
    /** @param {{state: object, getContext(): any}} renderer */
    static "__#private@#add"(renderer: {
        state: object;
        getContext(): any;
    }): WebglDevice;
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {any} state
     */
    constructor(gl: WebGL2RenderingContext, state: any);
    /** Once it is true, this device's objects are gone for good, and deleting one would be an error. */
    lost: boolean;
    gl: WebGL2RenderingContext;
    largestSide: number;
    /** Ours are the last units but one, which three.js leaves free. */
    firstUnit: number;
    multiDraw: WEBGL_multi_draw | null;
    /**
     * @param {number} number of the texture in shading/language.js
     * @param {WebGLTexture} texture
     */
    bindTexture(number: number, texture: WebGLTexture): void;
    /**
     * @param {number} width
     * @param {number} height
     */
    createTexture(width: number, height: number): WebGLTexture;
    writeTexture(texture: any, x: number, y: number, columns: number, rows: number, words: Uint32Array<ArrayBufferLike>, offset: number): void;
    /** @param {WebGLTexture} texture */
    deleteTexture(texture: WebGLTexture): void;
    #private;
}
/** A list of indices in one context's buffer. */
export class IndexBuffer {
    /**
     * @param {WebglDevice} device
     * @param {Source} list
     */
    constructor(device: WebglDevice, list: Source);
    /**
     * Sends one span, since on Apple's GPUs each write copies the whole of a buffer that is in use.
     * @param {WebglDevice} device
     */
    upload({ gl }: WebglDevice): WebGLBuffer;
    dispose(): void;
    #private;
}
import type { Source } from '../../for-adapters.js';
