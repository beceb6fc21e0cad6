/** @import { MeshData } from '../core/triangles.js' */
/** A Mesh's buffers in one context. */
export class GpuMesh {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {MeshData} data
     */
    constructor(gl: WebGL2RenderingContext, data: MeshData);
    /**
     * Adds the mesh to the bound vertex array, uploading it if need be.
     * @param {string} method
     */
    bind(method: string): void;
    /** @param {number} instances */
    draw(instances: number): void;
    #private;
}
import type { MeshData } from '../core/triangles.js';
