/** The short way to pixels: one light, and one draw call for each mesh. */
export class Renderer {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl: WebGL2RenderingContext);
    /** @param {Matrix} viewProjection */
    setCamera(viewProjection: Matrix): void;
    /**
     * What is left out takes its default.
     * @param {LightOptions} [options]
     */
    setLight(options?: LightOptions): void;
    /** A copy of the totals since `resetStats()`. The bytes are instance data only. */
    get stats(): {
        drawCalls: number;
        instances: number;
        uploadedBytes: number;
    };
    resetStats(): void;
    /**
     * Uploads what has changed, and draws in one call. Clearing and the viewport are the caller's.
     * @param {Mesh} mesh
     * @param {Source | Float32Array} instances a source, or matrices, which are sent whole each time
     * @param {Material} material
     * @param {number} [count] by default, all
     */
    drawMeshInstanced(mesh: Mesh, instances: Source | Float32Array, material: Material, count?: number): void;
    /** Deletes its programs, and its copies of meshes and sources, at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type LightOptions = {
    /**
     * RGB
     */
    ambient?: ArrayLike<number> | undefined;
    /**
     * the way the light travels
     */
    direction?: Vector | undefined;
    /**
     * RGB
     */
    color?: ArrayLike<number> | undefined;
};
/**
 * All that is kept for drawing one mesh with one set of instances.
 */
export type Pairing = {
    binding: Binding;
    records: DrawInfo;
    indexed: boolean;
    /**
     * without and with mirrored instances, once they are needed
     */
    programs: Program[];
};
import type { Matrix } from '../core/check.js';
import type { Mesh } from './mesh.js';
import type { Source } from '../core/source.js';
import { Material } from './material.js';
import type { Vector } from '../core/check.js';
import { Binding } from './binding.js';
import type { DrawInfo } from '../core/layout.js';
import { Program } from './program.js';
