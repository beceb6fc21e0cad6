export class Pose {
    /** @param {Matrix4} matrix at rest */
    constructor(matrix: Matrix4);
    /** @type {PoseTraits} */
    traits: PoseTraits;
    /** @type {Bake | undefined} */
    bake: Bake | undefined;
    /**
     * For the shader: the number of clips, the texels in a frame, and where its matrix and weights are.
     * @type {Uint32Array | undefined}
     */
    layout: Uint32Array | undefined;
    matrix: Matrix4;
    /** As GL takes it quickest. */
    floats: Float32Array<ArrayBuffer>;
    /** Whether it is ever turned inside out. */
    mirrored: boolean;
    /**
     * Around every pose.
     * @param {DrawGeometry} shape
     */
    boxOf(shape: DrawGeometry): Box3;
    /**
     * Poses a mesh that is at an instance, for a ray.
     * @param {Mesh} probe
     * @param {ArrayLike<number>} [_animation]
     * @param {number} [_time]
     */
    apply(probe: Mesh, _animation?: ArrayLike<number>, _time?: number): void;
    /** @param {BufferGeometry} geometry */
    restGeometry(geometry: BufferGeometry): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
}
export class BakedPose extends Pose {
    /**
     * @param {Bake} bake
     * @param {Mesh} mesh
     */
    constructor(bake: Bake, mesh: Mesh);
    bake: Bake;
    layout: Uint32Array<ArrayBuffer>;
    traits: {
        isBaked: boolean;
        animated: boolean;
        skinned: boolean;
        morphed: boolean;
    };
    #private;
}
export type PoseTraits = {
    isBaked: boolean;
    animated?: boolean;
    skinned?: boolean;
    morphed?: boolean;
};
import type { Bake } from './bake.js';
import { Matrix4 } from 'three';
import type { DrawGeometry } from './draw-geometry.js';
import { Box3 } from 'three';
import type { Mesh } from 'three';
import type { BufferGeometry } from 'three';
