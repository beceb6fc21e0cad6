/**
 * A matrix for each cell that a plan adds.
 * @param {string} method
 * @param {number} grouping
 * @param {Grid} grid
 * @param {TransformCallback} getTransform
 */
export function askTransforms(method: string, grouping: number, { origin, cellSize }: Grid, getTransform: TransformCallback): Float32Array<ArrayBuffer>;
/**
 * `position` and `matrix` are used again for the next cell.
 */
export type TransformCallback = (position: number[], cell: number, matrix: number[]) => Matrix | void;
import type { Grid } from './cell-grid.js';
import type { Matrix } from '../core/check.js';
