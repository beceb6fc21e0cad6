/**
 * Writes a matrix to a block for each cell that a plan adds. A callback may grow the heap, so no view
 * of it is kept.
 * @param {string} method
 * @param {number} grouping
 * @param {Grid} grid
 * @param {TransformCallback} getTransform
 * @param {number} block
 */
export function askTransforms(method: string, grouping: number, grid: Grid, getTransform: TransformCallback, block: number): void;
/** @import { Matrix } from '../core/check.js' */
/** @import { Grid } from './cell-grid.js' */
/**
 * `position` and `matrix` are used again for the next cell.
 * @callback TransformCallback
 * @param {number[]} position the cell's centre in the world
 * @param {number} cell
 * @param {number[]} matrix set to that translation and the cell's size
 * @returns {Matrix | void} 16 numbers to use instead
 */
/** Asks for one cell's matrix after another. */
export class TransformAsker {
    /**
     * @param {string} method
     * @param {Grid} grid
     * @param {TransformCallback} getTransform
     */
    constructor(method: string, grid: Grid, getTransform: TransformCallback);
    /** The checked answer. */
    floats: Float32Array<ArrayBuffer>;
    method: string;
    grid: Grid;
    getTransform: TransformCallback;
    /**
     * @param {number[]} at
     * @param {number} cell
     */
    ask(at: number[], cell: number): Float32Array<ArrayBuffer>;
    #private;
}
/**
 * `position` and `matrix` are used again for the next cell.
 */
export type TransformCallback = (position: number[], cell: number, matrix: number[]) => Matrix | void;
import type { Grid } from './cell-grid.js';
import type { Matrix } from '../core/check.js';
