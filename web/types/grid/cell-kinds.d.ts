/** Asks the callbacks what each cell value means, once, and tells the core. */
export class CellKinds {
    /**
     * @param {string} method
     * @param {KindCallbacks} callbacks
     */
    constructor(method: string, callbacks: KindCallbacks);
    /**
     * One for each key that has meshes, in order of its smallest cell value.
     * @type {Draw[]}
     */
    draws: Draw[];
    /** Rises whenever the answers are forgotten. */
    epoch: number;
    address: number;
    lifetime: Lifetime;
    forget(): void;
    /**
     * Defines the values that the last plan met for the first time.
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
import { Lifetime } from '../lifetime.js';
