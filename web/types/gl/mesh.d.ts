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
