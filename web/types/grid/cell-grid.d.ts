/** @import { NumberCheck, Vector } from '../core/check.js' */
/** @typedef {{open: (method: string) => number, origin: number[], cellSize: number[]}} Grid */
/**
 * What a render context needs of each grid.
 * @type {WeakMap<object, Grid>}
 */
export const gridInternals: WeakMap<object, Grid>;
/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows the filled chunks. */
export class CellGrid {
    /** @param {{cellSize?: Vector, origin?: Vector}} [options] */
    constructor(options?: {
        cellSize?: Vector;
        origin?: Vector;
    });
    /** How many cells are not empty. */
    get count(): number;
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    get(x: number, y: number, z: number): number;
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} cell
     */
    set(x: number, y: number, z: number, cell: number): void;
    clear(): void;
    /**
     * Sets a block of cells to one value.
     * @param {Vector} min
     * @param {Vector} size
     * @param {number} cell
     */
    fill(min: Vector, size: Vector, cell: number): void;
    /**
     * Sets a block of cells. In `cells`, x runs fastest, then y, then z.
     * @param {Vector} min
     * @param {Vector} size
     * @param {ArrayLike<number>} cells
     */
    setRegion(min: Vector, size: Vector, cells: ArrayLike<number>): void;
    /**
     * A copy of a block of cells, in the order that `setRegion` takes.
     * @param {Vector} min
     * @param {Vector} size
     */
    getRegion(min: Vector, size: Vector): Uint16Array<ArrayBuffer>;
    /**
     * The first cell on the ray that is not empty. `normal` is that of the face entered, or zero from
     * inside, and the distance is in world units.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {{maxDistance?: number}} [options]
     */
    raycast(origin: Vector, direction: Vector, options?: {
        maxDistance?: number;
    }): {
        x: number;
        y: number;
        z: number;
        cell: number;
        normal: number[];
        distance: number;
    } | null;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type Grid = {
    open: (method: string) => number;
    origin: number[];
    cellSize: number[];
};
import type { Vector } from '../core/check.js';
