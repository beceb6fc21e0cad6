/** The groups of one render call, which the same call of the next frame takes over. */
export class Pass {
    /**
     * @param {string} method
     * @param {CellKinds} kinds
     * @param {TransformCallback | undefined} getTransform
     */
    constructor(method: string, kinds: CellKinds, getTransform: TransformCallback | undefined);
    /**
     * Brings the groups up to date. If it throws, they are as they were.
     * @param {string} method
     * @param {Grid} grid
     * @param {View} view
     */
    update(method: string, grid: Grid, view: View): void;
    /**
     * Undefined if that group has never had a cell.
     * @param {number} number
     */
    group(number: number): StoreSource | undefined;
    #private;
}
/**
 * a `grid_view`
 */
export type View = {
    viewProjection: number[];
    margin: number;
    cells: number[];
};
import type { Grid } from './cell-grid.js';
import { StoreSource } from '../core/source.js';
import type { CellKinds } from './cell-kinds.js';
import type { TransformCallback } from './transforms.js';
