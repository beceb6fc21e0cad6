export namespace LOCATIONS {
    let position: number;
    let scale: number;
    let color: number;
    let rotation: number;
    let matrix: number;
}
/** The Renderer's shaders, compiled for one set of features. */
export class Program {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {boolean[]} features in the order of FEATURES
     */
    constructor(gl: WebGL2RenderingContext, features: boolean[]);
    /** @type {GlObject<WebGLProgram>} */
    object: GlObject<WebGLProgram>;
    /**
     * Makes it the current program. None of the three may be changed once it has been passed.
     * @param {ReturnType<typeof splitCamera>} camera
     * @param {Record<'ambient' | 'color' | 'toLight', number[]>} light
     * @param {Material} material
     */
    use(camera: ReturnType<typeof splitCamera>, light: Record<"ambient" | "color" | "toLight", number[]>, material: Material): void;
    #private;
}
import { GlObject } from './gl-object.js';
import type { splitCamera } from './camera.js';
import type { Material } from './material.js';
