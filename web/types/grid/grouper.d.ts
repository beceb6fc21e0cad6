/**
 * @param {string} method
 * @param {CellGrid} grid
 */
export function checkGrid(method: string, grid: CellGrid): Grid;
/** @type {GroupingView} */
export const EVERYTHING: GroupingView;
export class Grouper {
    /**
     * @param {string} method
     * @param {ContextOptions} options
     * @param {string[]} [moreKeys] that the options may have
     */
    constructor(method: string, options: ContextOptions, moreKeys?: string[]);
    /** Rises with each invalidation. */
    invalidations: number;
    margin: number;
    format: import("./grouping.js").RecordFormat;
    palette: CellPalette;
    /** @param {string} method */
    newGrouping(method: string): Grouping;
    /** @param {Grouping} grouping */
    endGrouping(grouping: Grouping): void;
    /**
     * Counts from the next `beginCall`, since a callback may be running.
     * @param {string} method
     * @param {Box} [box]
     */
    invalidate(method: string, box?: Box): void;
    beginCall(): void;
    /**
     * Asks about every value in the grid, for a renderer that must know its draws before its views. It
     * always takes the same grid, and looks only at what has changed.
     * @param {string} method
     * @param {Grid} grid
     */
    describeAllValues(method: string, grid: Grid): void;
    #private;
}
/**
 * `margin` is how far, in world units, a cell's meshes may reach past the cell. `cellAttribute` gives
 * each record the cell's value, as the attribute `cell`.
 */
export type ContextOptions = CellCallbacks & {
    getTransform?: TransformCallback;
    margin?: number;
    cellAttribute?: boolean;
};
import type { CellGrid } from './cell-grid.js';
import type { Grid } from './cell-grid.js';
import type { GroupingView } from './grouping.js';
import { CellPalette } from './cell-palette.js';
import { Grouping } from './grouping.js';
import type { Box } from '../core/check.js';
import type { CellCallbacks } from './cell-palette.js';
import type { TransformCallback } from './transforms.js';
