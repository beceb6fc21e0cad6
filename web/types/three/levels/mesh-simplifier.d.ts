/** Errors and areas are in the model's units, and inside it in the geometry's. */
export class MeshSimplifier {
    /**
     * @param {Mesh} mesh
     * @param {number} scale from the geometry's units to the model's
     * @param {number} modelRadius
     */
    constructor({ geometry, material }: Mesh, scale: number, modelRadius: number);
    area: number;
    // @ts-ignore
    get triangles(): number;
    /**
     * Goes on from the last step.
     * @param {number} modelError how far it may depart from the original
     * @param {number} mostLostArea Twigs thinner than the error would all collapse, though together they
     *   show. So the error is lowered until no more surface than this is lost.
     */
    simplify(modelError: number, mostLostArea: number): void;
    /** As it is after the last step. */
    toGeometry(): import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap> & {
        name: string;
        morphTargetsRelative: boolean;
    };
    #private;
}
/**
 * Some triangles, and how far they have departed from the original.
 */
export type Stage = {
    indices: Uint32Array;
    error: number;
};
import type { Mesh } from 'three';
