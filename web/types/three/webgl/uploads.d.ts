/** @import { WebGLRenderer } from 'three' */
/** @import { Source } from '../../instances/for-adapters.js' */
/** One source's copy in each context. It holds no renderer or context alive. */
export class Uploads {
    /**
     * @param {Source} source
     * @param {boolean} asTexture or else as a buffer
     */
    constructor(source: Source, asTexture: boolean);
    /**
     * Sends what has changed, and returns the GL texture or buffer.
     * @param {WebGLRenderer} renderer
     */
    in(renderer: WebGLRenderer): object | null;
    dispose(): void;
    #private;
}
/** The textures that one draw reads, by sampler. */
export class TextureInputs {
    /** @type {any[]} */
    textures: any[];
    /**
     * @param {WebGLRenderer} renderer
     * @param {number} sampler
     * @param {Source} source
     */
    upload(renderer: WebGLRenderer, sampler: number, source: Source): object | null;
    dispose(): void;
    #private;
}
import type { WebGLRenderer } from 'three';
import type { Source } from '../../instances/for-adapters.js';
