/**
 * @typedef {object} KindCallbacks
 * @property {(cell: number) => unknown} [getKey] cells with equal keys share a draw
 * @property {(cell: number) => ReadonlyArray<readonly any[]>} getMeshesAndMaterial
 *   `[mesh, material]` pairs; none for air
 * @property {(cell: number) => boolean} [isOpaque] a cell between six opaque ones is left out
 */
/** @typedef {{group: number, parts: unknown[][], smallestCell: number}} Draw */
/** Asks the callbacks what each cell value means, once, and tells the core. */
export class CellKinds {
    /**
     * @param {string} method
     * @param {KindCallbacks} callbacks
     */
    constructor(method: string, callbacks: KindCallbacks);
    /** Rises whenever the answers are forgotten. */
    epoch: number;
    address: number;
    lifetime: Lifetime;
    /** One for each key that has meshes, in order of its smallest cell value. */
    get draws(): Draw[];
    forget(): void;
    /**
     * Defines the value that a plan has stopped at.
     * @param {string} method
     */
    learn(method: string): void;
    #private;
}
export type KindCallbacks = {
    /**
     * cells with equal keys share a draw
     */
    getKey?: ((cell: number) => unknown) | undefined;
    /**
     *   `[mesh, material]` pairs; none for air
     */
    getMeshesAndMaterial: (cell: number) => ReadonlyArray<readonly any[]>;
    /**
     * a cell between six opaque ones is left out
     */
    isOpaque?: ((cell: number) => boolean) | undefined;
};
export type Draw = {
    group: number;
    parts: unknown[][];
    smallestCell: number;
};
import { Lifetime } from '../core/lifetime.js';
