/**
 * @typedef {object} MeshData
 * @property {Float32Array} positions
 * @property {Float32Array | null} normals
 * @property {Uint16Array | Uint32Array | null} indices
 * @property {boolean} solid whether back faces can be culled
 */
/** @type {WeakMap<object, MeshData>} */
export const meshData: WeakMap<object, MeshData>;
/** Triangles for a Renderer, anticlockwise from outside. */
export class Mesh {
    /** The unit cube around the origin, not indexed. */
    static cube(): Mesh;
    /**
     * The arrays are copied. Without normals, shading is flat.
     * @param {{positions: ArrayLike<number>, normals?: ArrayLike<number>, indices?: ArrayLike<number>}} options
     */
    constructor(options: {
        positions: ArrayLike<number>;
        normals?: ArrayLike<number>;
        indices?: ArrayLike<number>;
    });
    /** The box around the positions. */
    get bounds(): {
        min: number[];
        max: number[];
    };
    /** Deletes its GL buffers, in every renderer that has drawn it. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type MeshData = {
    positions: Float32Array;
    normals: Float32Array | null;
    indices: Uint16Array | Uint32Array | null;
    /**
     * whether back faces can be culled
     */
    solid: boolean;
};
