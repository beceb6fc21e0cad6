/**
 * @param {TransformCallback | undefined} getTransform
 * @param {boolean} colored
 * @param {boolean} withCell
 * @returns {RecordFormat}
 */
export function recordFormat(getTransform: TransformCallback | undefined, colored: boolean, withCell: boolean): RecordFormat;
/** The groups of one render call, which the same call of the next frame takes over. */
export class Grouping {
    /**
     * @param {string} method
     * @param {CellPalette} palette
     * @param {RecordFormat} format
     */
    constructor(method: string, palette: CellPalette, format: RecordFormat);
    /**
     * Has the next update ask again for the matrices of the cells that a box touches.
     * @param {number[]} box
     */
    invalidate(box: number[]): void;
    /**
     * Brings the groups up to date. If it throws, they are as they were.
     * @param {string} method
     * @param {Grid} grid
     * @param {GroupingView} view
     */
    update(method: string, grid: Grid, view: GroupingView): void;
    /** The draws whose groups have cells, in order. */
    get filledDraws(): KeyMeshes[];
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
export type GroupingView = {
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
import type { KeyMeshes } from './cell-palette.js';
import { StoreSource } from '../core/source.js';
import type { CellPalette } from './cell-palette.js';
import { Layout } from '../core/layout.js';
