/** @typedef {{center: Vector3, radius: number, rank: number}} Leaf */
export class Foliage {
    /**
     * @param {Uint32Array} indices
     * @param {Vertices} vertices
     * @param {number} modelRadius in the vertices' units
     * @param {boolean} isCutOut whether its material has an alpha test or the like
     */
    constructor(indices: Uint32Array, { positions, places }: Vertices, modelRadius: number, isCutOut: boolean);
    usualRadius: number;
    /** @param {number} vertex */
    has(vertex: number): boolean;
    /**
     * Returns the triangles of the leaves that remain, and writes their grown positions.
     * @param {Uint32Array} indices of leaves alone
     * @param {number} error how far a leaf's edge may move
     * @param {Float32Array} positions
     */
    thin(indices: Uint32Array, error: number, positions: Float32Array): Uint32Array<ArrayBuffer>;
    #private;
}
export type Leaf = {
    center: Vector3;
    radius: number;
    rank: number;
};
import type { Vertices } from './vertices.js';
import { Vector3 } from 'three';
