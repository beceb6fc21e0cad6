/** @import { DrawInfo } from '../core/layout.js' */
/** @import { GpuMesh } from './gpu-mesh.js' */
/** A vertex array that pairs one mesh with one set of instances. */
export class Binding {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {GpuMesh} mesh
     * @param {DrawInfo} info
     * @param {Map<string, number>} locations of the attributes that the shader reads
     */
    constructor(gl: WebGL2RenderingContext, mesh: GpuMesh, info: DrawInfo, locations: Map<string, number>);
    /**
     * Draws with the current program.
     * @param {string} method
     * @param {WebGLBuffer | null} buffer of instances; always the same, until the context is lost
     * @param {number} first
     * @param {number} count
     */
    draw(method: string, buffer: WebGLBuffer | null, first: number, count: number): void;
    #private;
}
import type { GpuMesh } from './gpu-mesh.js';
import type { DrawInfo } from '../core/layout.js';
