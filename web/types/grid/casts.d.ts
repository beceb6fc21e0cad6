/** @param {number} address of a `grid_hit` */
export function readHit(address: number): {
    x: number;
    y: number;
    z: number;
    cell: number;
    normal: number[];
    distance: number;
};
/**
 * `isSolid` is asked about each value as the box meets it, and about none beyond the hit. It may
 * use the library, and even edit this grid.
 * @param {string} method
 * @param {Grid} grid
 * @param {number[]} sides
 * @param {number[]} delta
 * @param {(cell: number) => boolean} isSolid
 */
export function sweepBox(method: string, grid: Grid, sides: number[], delta: number[], isSolid: (cell: number) => boolean): {
    fraction: number;
    x: number;
    y: number;
    z: number;
    cell: number;
    normal: number[];
} | null;
import type { Grid } from './cell-grid.js';
