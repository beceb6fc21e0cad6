/** @import { MeshData } from './mesh.js' */
/** A Mesh's buffers in one context. */
export class GpuMesh {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {MeshData} data
     */
    constructor(gl: WebGL2RenderingContext, data: MeshData);
    /**
     * Draws with the bound program, and the instance attributes of the bound vertex array.
     * @param {number} instances
     */
    draw(instances: number): void;
    #private;
}
import type { MeshData } from './mesh.js';
