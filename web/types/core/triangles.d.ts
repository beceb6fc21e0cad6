/**
 * @param {string} method
 * @param {string} name
 * @param {unknown} value
 * @param {number} multiple
 */
export function copyFloats(method: string, name: string, value: unknown, multiple: number): Float32Array<ArrayBuffer>;
/**
 * @param {string} method
 * @param {{positions?: unknown, indices?: unknown}} arrays
 */
export function copyTriangles(method: string, arrays: {
    positions?: unknown;
    indices?: unknown;
}): {
    positions: Float32Array<ArrayBuffer>;
    indices: Uint32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | null;
};
/** @param {Float32Array} positions */
export function boxAround(positions: Float32Array): {
    min: number[];
    max: number[];
};
/**
 * @typedef {object} MeshData
 * @property {Float32Array} positions
 * @property {Float32Array | null} normals
 * @property {Uint16Array | Uint32Array | null} indices
 * @property {boolean} solid whether back faces can be culled
 */
export const MESH_ARRAYS: string[];
/**
 * What each live Mesh holds.
 * @type {WeakMap<object, MeshData>}
 */
export const meshData: WeakMap<object, MeshData>;
export type MeshData = {
    positions: Float32Array;
    normals: Float32Array | null;
    indices: Uint16Array | Uint32Array | null;
    /**
     * whether back faces can be culled
     */
    solid: boolean;
};
