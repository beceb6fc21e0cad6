export class Vertices {
    /**
     * @param {BufferGeometry} geometry
     * @param {boolean} textured whether any of its materials reads `uv`
     */
    constructor(geometry: BufferGeometry, textured: boolean);
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    positions: Float32Array<ArrayBufferLike>;
    /** For each vertex, the first one in the same place. */
    places: Uint32Array<ArrayBufferLike>;
    attributes: Float32Array<ArrayBufferLike>;
    /** @type {number[]} */
    weights: number[];
    /** For each vertex, the first one that is equal in every way. Simplifying stops at duplicates. */
    welded: Uint32Array<ArrayBuffer>;
    seams: Uint8Array<ArrayBuffer>;
    /**
     * The welded indices of a range of the geometry.
     * @param {{start: number, count: number}} range
     */
    indicesOf({ start, count }: {
        start: number;
        count: number;
    }): Uint32Array<ArrayBuffer>;
    /**
     * A geometry with only the vertices that some triangles use.
     * @param {{indices: Uint32Array, slot: number}[]} groups
     * @param {Float32Array} positions
     */
    toGeometry(groups: {
        indices: Uint32Array;
        slot: number;
    }[], positions: Float32Array): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap> & {
        name: string;
        morphTargetsRelative: boolean;
    };
    #private;
}
import { BufferGeometry } from 'three';
