/**
 * @param {TransformCallback | undefined} getTransform
 * @param {boolean} colored
 * @param {boolean} withCell
 * @returns {RecordFormat}
 */
export function recordFormat(getTransform: TransformCallback | undefined, colored: boolean, withCell: boolean): RecordFormat;
/** The groups of one render call, which the same call of the next frame takes over. */
export class Pass {
    /**
     * @param {string} method
     * @param {CellKinds} kinds
     * @param {RecordFormat} format
     */
    constructor(method: string, kinds: CellKinds, format: RecordFormat);
    /**
     * Has the next update ask again for the matrices of the cells that a box touches.
     * @param {number[]} box
     */
    invalidate(box: number[]): void;
    /**
     * Brings the groups up to date. If it throws, they are as they were.
     * @param {string} method
     * @param {Grid} grid
     * @param {View} view
     */
    update(method: string, grid: Grid, view: View): void;
    /** The draws whose groups have cells, in order. */
    get filledDraws(): Draw[];
    /**
     * Undefined if that group has never had a cell.
     * @param {number} number
     */
    group(number: number): StoreSource | undefined;
    dispose(): void;
    #private;
}
/**
 * A `grid_view`.
 */
export type View = {
    viewProjection: number[];
    margin: number;
    volume: number[];
    /**
     * asked just before it is needed
     */
    occlusion?: (() => {
        image: number;
        version: number;
    }) | undefined;
};
export type RecordFormat = {
    flags: number;
    layout: Layout;
    getTransform?: TransformCallback;
};
import type { TransformCallback } from './transforms.js';
import type { Grid } from './cell-grid.js';
import type { Draw } from './cell-kinds.js';
import { StoreSource } from '../core/source.js';
import type { CellKinds } from './cell-kinds.js';
import { Layout } from '../core/layout.js';
