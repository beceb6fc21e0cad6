export namespace LOCATIONS {
    let position: number;
    let scale: number;
    let color: number;
    let rotation: number;
    let matrix: number;
}
export const LOCATION_COUNT: 6;
/** @typedef {Record<'MATRIX' | 'ROTATION' | 'FLAT' | 'OPEN' | 'DISCARD_BACKS', boolean>} Features */
/** The Renderer's shaders, compiled for one set of features. */
export class Program {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Features} features
     */
    constructor(gl: WebGL2RenderingContext, features: Features);
    /** @type {GlObject<WebGLProgram>} */
    object: GlObject<WebGLProgram>;
    /** Makes it the current program, and returns its uniforms. */
    use(): Record<"origin" | "camera" | "tint" | "ambient" | "lightColor" | "toLight" | "handedness" | "opaque", WebGLUniformLocation | null>;
    #private;
}
export type Features = Record<"MATRIX" | "ROTATION" | "FLAT" | "OPEN" | "DISCARD_BACKS", boolean>;
import { GlObject } from './gl-object.js';
