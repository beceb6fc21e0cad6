/**
 * @param {string} method
 * @param {unknown} bounds
 * @returns {Meshes}
 */
export function checkMeshes(method: string, bounds: unknown): Meshes;
/**
 * Puts a `mesh_bounds` in the exchange, and returns the block of its kinds, or 0. The caller frees
 * that, or hands it on.
 * @param {string} method
 * @param {Meshes} meshes
 * @param {number} offset
 */
export function passMeshes(method: string, { numbers, byKind }: Meshes, offset: number): number;
/**
 * Passes on the result of a call that was lent such a block, and frees the block.
 * @param {number} block
 * @param {number} result
 */
export function freeing(block: number, result: number): number;
export type MeshBounds = Box | ReadonlyArray<Box | null | undefined>;
/**
 * six for each box, and NaN for none
 */
export type Meshes = {
    numbers: number[];
    byKind: boolean;
};
import type { Box } from '../core/check.js';
