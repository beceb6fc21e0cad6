/** @type {(a: KeyMeshes, b: KeyMeshes) => number} */
export const bySmallestCell: (a: KeyMeshes, b: KeyMeshes) => number;
/** Asks the callbacks what each cell value means, once, and tells the core. */
export class CellPalette {
    /**
     * @param {string} method
     * @param {CellCallbacks} callbacks
     */
    constructor(method: string, callbacks: CellCallbacks);
    /** Rises whenever the answers are forgotten. */
    epoch: number;
    /** Rises whenever `draws` may differ. */
    revision: number;
    /**
     * With holes, for keys that have no meshes or are no longer known.
     * @type {KeyMeshes[]}
     */
    drawsByGroup: KeyMeshes[];
    address: number;
    lifetime: Lifetime;
    /** One for each key that has meshes, in order of its smallest cell value. */
    get draws(): KeyMeshes[];
    /** @param {number} cell a value that it has been asked about */
    drawOf(cell: number): KeyMeshes | undefined;
    forget(): void;
    /**
     * Defines the values that the core has listed as unknown.
     * @param {string} method
     */
    learn(method: string): void;
    #private;
}
export type CellCallbacks = {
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
    /**
     * RGB or RGBA
     */
    getColor?: ((cell: number) => ArrayLike<number> | {
        isColor: true;
        r: number;
        g: number;
        b: number;
    }) | undefined;
};
export type KeyMeshes = {
    group: number;
    parts: unknown[][];
    smallestCell: number;
};
import { Lifetime } from '../core/lifetime.js';
