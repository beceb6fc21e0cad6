/** @import { Source } from '../core/source.js' */
/**
 * What one draw reads its instances from.
 * @typedef {object} UploadedInstances
 * @property {WebGLBuffer | null} buffer with a record, an index or a matrix for each
 * @property {number} first
 * @property {WebGLTexture | null} texture with the records, if the buffer has indices
 * @property {boolean} mirrored whether some may be turned inside out
 * @property {number} bytes that were sent
 */
/**
 * The list of indices that `instances` is, or is a level of.
 * @param {object} instances
 */
export function indexListOf(instances: object): DrawList | undefined;
/** A Renderer's copies of all that it draws instances from. */
export class InstanceUploads {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Lifetime} lifetime the renderer's
     */
    constructor(gl: WebGL2RenderingContext, lifetime: Lifetime);
    /** @type {GlObject<WebGLBuffer>} */
    matrices: GlObject<WebGLBuffer>;
    /**
     * @param {string} method
     * @param {Source | Float32Array} instances
     * @returns {UploadedInstances}
     */
    upload(method: string, instances: Source | Float32Array): UploadedInstances;
    #private;
}
/**
 * What one draw reads its instances from.
 */
export type UploadedInstances = {
    /**
     * with a record, an index or a matrix for each
     */
    buffer: WebGLBuffer | null;
    first: number;
    /**
     * with the records, if the buffer has indices
     */
    texture: WebGLTexture | null;
    /**
     * whether some may be turned inside out
     */
    mirrored: boolean;
    /**
     * that were sent
     */
    bytes: number;
};
import { DrawList } from '../instances/draw-list.js';
import { GlObject } from './gl-object.js';
import type { Source } from '../core/source.js';
import { Lifetime } from '../core/lifetime.js';
