/**
 * Copies a placement into a record.
 * @param {number} from in `heap.f32`
 * @param {Float32Array} floats
 * @param {number} at
 * @param {boolean} rotated
 */
export function place(from: number, floats: Float32Array, at: number, rotated: boolean): void;
/**
 * Returns where the placement is in `heap.f32`, until the next call into the core.
 * @param {string} method
 * @param {any} matrix
 * @param {boolean} rotated
 * @param {number} [row] whose matrix it is
 */
export function decompose(method: string, matrix: any, rotated: boolean, row?: number): number;
/**
 * Writes a placement for each matrix to a block of the heap.
 * @param {string} method
 * @param {Float32Array | Float64Array} matrices
 * @param {number[]} origin subtracted from each position
 * @param {boolean} rotated
 * @param {number} block
 */
export function decomposeAll(method: string, matrices: Float32Array | Float64Array, origin: number[], rotated: boolean, block: number): void;
/**
 * Writes the matrix of the record at `at` in `heap.f32`.
 * @param {string} method
 * @param {number} at
 * @param {boolean} rotated
 * @param {Matrix} out
 */
export function compose(method: string, at: number, rotated: boolean, out: Matrix): void;
import type { Matrix } from '../core/check.js';
