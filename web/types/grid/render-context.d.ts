/** Groups a grid's cells into instanced draws, and keeps the groups: a frame costs what changed. */
export class InstancedRenderContext {
    /** @param {ContextOptions} options */
    constructor(options: ContextOptions);
    /**
     * Calls `renderer.drawMeshInstanced(mesh, group, material)` for each key and sub-mesh.
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderInstanced(grid: CellGrid, renderer: GroupRenderer): void;
    /**
     * Only the cells that the closed box touches. It is in world units, and sides may be infinite.
     * @param {Box} box
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderVolumeInstanced(box: Box, grid: CellGrid, renderer: GroupRenderer): void;
    /**
     * At least every cell that the frustum touches, each grown by the context's `margin`.
     * @param {Matrix} viewProjection
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderVisibleInstanced(viewProjection: Matrix, grid: CellGrid, renderer: GroupRenderer): void;
    /** Starts a frame. Each render call in it keeps its own groups, good until the next reset. */
    resetFrameBuffers(): void;
    /**
     * From the next render call on, forgets every callback's answers; or given a box in the world, only
     * those of `getTransform` for the cells that it touches.
     * @param {Box} [box]
     */
    invalidate(box?: Box): void;
    /** Frees the memory at once, that of the groups too. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type ContextOptions = import("./grouper.js").ContextOptions;
export type GroupRenderer = {
    drawMeshInstanced(mesh: any, group: Source, material: any): unknown;
};
import type { CellGrid } from './cell-grid.js';
import type { Box } from '../core/check.js';
import type { Matrix } from '../core/check.js';
import type { Source } from '../core/source.js';
