/**
 * An array that is frozen through and through is checked once, and gives the same object every time.
 * @param {string} method
 * @param {unknown} bounds
 * @returns {Meshes}
 */
export function checkMeshes(method: string, bounds: unknown): Meshes;
/**
 * A `meshBounds` argument that stands for meshes which have been checked already.
 * @param {Meshes} meshes
 * @returns {MeshBounds}
 */
export function asMeshBounds(meshes: Meshes): MeshBounds;
/**
 * A block of the heap with a shape for each kind, or 0 if one box serves all.
 * @param {string} method
 * @param {Meshes} meshes
 */
export function makeTable(method: string, { numbers, byKind }: Meshes): number;
/**
 * Puts a `mesh_bounds` in the exchange.
 * @param {Meshes} meshes
 * @param {number} table
 * @param {number} offset
 */
export function passMeshes({ numbers }: Meshes, table: number, offset: number): void;
/**
 * Passes the meshes for one query of a buffer. Returns a table to give to `freeing` afterwards, or 0.
 * The buffer keeps the tables of meshes that come again.
 * @param {string} method
 * @param {Store} store
 * @param {Meshes} meshes
 * @param {number} offset
 */
export function lendMeshes(method: string, store: Store, meshes: Meshes, offset: number): number;
/**
 * Passes on the result of a call that was lent a table, and frees the table.
 * @param {number} table
 * @param {number} result
 */
export function freeing(table: number, result: number): number;
/** @type {(a: Meshes, b: Meshes) => boolean} */
export const sameMeshes: (a: Meshes, b: Meshes) => boolean;
export type MeshBounds = Box | ReadonlyArray<Box | null | undefined>;
export type Meshes = {
    /**
     * six for each box, and NaN for none; never changed
     */
    numbers: number[];
    byKind: boolean;
    /**
     * whether a query has had this very object, and so more are likely to
     */
    queried?: boolean | undefined;
};
import type { Store } from '../core/store.js';
import type { Box } from '../core/check.js';
