/**
 * The lowest cell and the size of a `cell_box`, or null if it is empty.
 * @param {number} address
 */
export function readCellBox(address: number): {
    min: number[];
    size: number[];
} | null;
/** @import { Box, NumberCheck, Vector } from '../core/check.js' */
/** @typedef {{open: (method: string) => number, origin: number[], cellSize: number[]}} Grid */
/**
 * What a render context needs of each grid.
 * @type {WeakMap<object, Grid>}
 */
export const gridInternals: WeakMap<object, Grid>;
/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows what is in them. */
export class CellGrid {
    /**
     * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw, and so does
     * a grid that could take more than `maxBytes` of the heap.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     * @param {{maxBytes?: number}} [options]
     * @returns {CellGrid}
     */
    static deserialize(bytes: ArrayBufferLike | ArrayBufferView, options?: {
        maxBytes?: number;
    }): CellGrid;
    /** @param {{cellSize?: Vector, origin?: Vector}} [options] */
    constructor(options?: {
        cellSize?: Vector;
        origin?: Vector;
    });
    /** Bytes that describe themselves: the cell size, the origin and the cells, compressed. */
    serialize(): Uint8Array<ArrayBuffer>;
    /** Where cell (0, 0, 0) starts. */
    get origin(): readonly number[];
    get cellSize(): readonly number[];
    /** Rises with every change. */
    get version(): number;
    /** The least block that has every filled cell, or null. */
    bounds(): {
        min: number[];
        size: number[];
    } | null;
    /**
     * The lowest cell, as x, y and z, of each aligned block of 16³ that has a cell in it. Given a version,
     * of at least every block that has changed since, emptied ones too.
     */
    chunks(since?: number): Int32Array<ArrayBuffer>;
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
     * @param {{skipEmpty?: boolean}} [options] whether zeros leave the grid as it is
     */
    setRegion(min: Vector, size: Vector, cells: ArrayLike<number>, options?: {
        skipEmpty?: boolean;
    }): void;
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
    /**
     * Moves a box through the world, and gives the first solid cell in its way and the share of `delta`
     * that it got. Touching and sliding are no hit, and cells that it starts inside are ignored.
     * @param {Box} box
     * @param {Vector} delta
     * @param {{isSolid?: (cell: number) => boolean}} [options] by default, every filled cell is
     */
    sweepBox(box: Box, delta: Vector, options?: {
        isSolid?: (cell: number) => boolean;
    }): {
        fraction: number;
        x: number;
        y: number;
        z: number;
        cell: number;
        normal: number[];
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
import type { Box } from '../core/check.js';
