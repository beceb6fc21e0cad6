/** How a Renderer shades a mesh. Immutable. */
export class Material {
    /** @param {{color?: ArrayLike<number>, lit?: boolean, transparent?: boolean}} [options] */
    constructor(options?: {
        color?: ArrayLike<number>;
        lit?: boolean;
        transparent?: boolean;
    });
    /**
     * Multiplies the instance's colour.
     * @readonly
     */
    readonly color: readonly number[];
    /** @readonly */
    readonly lit: boolean;
    /**
     * Blends, and writes no depth.
     * @readonly
     */
    readonly transparent: boolean;
}
