/**
 * What a program is compiled for.
 * @typedef {object} Variant
 * @property {DrawInfo} records
 * @property {boolean} indexed whether the records are in a texture, and the attribute is an index
 * @property {boolean} faceted whether the mesh lacks normals
 * @property {boolean} open
 * @property {boolean} discardBacks
 */
/**
 * The text that goes before each of the two shaders.
 * @param {Variant} variant
 */
export function shaderHeaders({ records, indexed, faceted, open, discardBacks }: Variant): string[];
/** @import { DrawInfo } from '../core/layout.js' */
/** @import { splitCamera } from './camera.js' */
/** @import { Material } from './material.js' */
/** Of the instance attributes, after the mesh's vertex and normal. A matrix takes four. */
export const RECORD_LOCATIONS: Map<string, number>;
export const INDEX_LOCATIONS: Map<string, number>;
/** The Renderer's shaders, compiled for one set of features. */
export class Program {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {string[]} headers from `shaderHeaders`
     */
    constructor(gl: WebGL2RenderingContext, headers: string[]);
    /** @type {GlObject<WebGLProgram>} */
    object: GlObject<WebGLProgram>;
    /**
     * Makes it the current program. None of the three may be changed once it has been passed.
     * @param {ReturnType<typeof splitCamera>} camera
     * @param {Record<'ambient' | 'color' | 'toLight', number[]>} light
     * @param {Material} material
     */
    use(camera: ReturnType<typeof splitCamera>, light: Record<"ambient" | "color" | "toLight", number[]>, material: Material): void;
    /**
     * Runs `draw` with a texture of records on the active unit, and then gives the unit back.
     * @param {WebGLTexture} texture
     * @param {() => void} draw
     */
    withRecords(texture: WebGLTexture, draw: () => void): void;
    #private;
}
/**
 * What a program is compiled for.
 */
export type Variant = {
    records: DrawInfo;
    /**
     * whether the records are in a texture, and the attribute is an index
     */
    indexed: boolean;
    /**
     * whether the mesh lacks normals
     */
    faceted: boolean;
    open: boolean;
    discardBacks: boolean;
};
import { GlObject } from './gl-object.js';
import type { splitCamera } from './camera.js';
import type { Material } from './material.js';
import type { DrawInfo } from '../core/layout.js';
