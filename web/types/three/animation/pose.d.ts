export class Pose {
    /** @param {Matrix4} matrix at rest */
    constructor(matrix: Matrix4);
    /** @type {PoseTraits} */
    traits: PoseTraits;
    /** @type {Bake | undefined} */
    bake: Bake | undefined;
    /** @type {{matrix: number, weights: number} | undefined} where it is in a frame of that bake */
    place: {
        matrix: number;
        weights: number;
    } | undefined;
    matrix: Matrix4;
    /** As GL takes it quickest. */
    floats: Float32Array<ArrayBuffer>;
    /** Whether it is ever turned inside out. */
    mirrored: boolean;
    /**
     * Around every pose.
     * @param {GeometryWatcher} watcher
     */
    boxOf(watcher: GeometryWatcher): Box3;
    /**
     * Poses the part for a ray. Returns a geometry with the posed vertices, if they are not its own.
     * @param {Matrix4} matrix the instance's, which becomes the part's
     * @param {GeometryWatcher} _watcher
     * @param {ArrayLike<number>} [_animation]
     * @param {number} [_time]
     * @returns {BufferGeometry | undefined}
     */
    apply(matrix: Matrix4, _watcher: GeometryWatcher, _animation?: ArrayLike<number>, _time?: number): BufferGeometry | undefined;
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
    place: {
        matrix: number;
        weights: number;
    };
    traits: {
        baked: boolean;
        animated: boolean;
        skinned: boolean;
        morphed: boolean;
    };
    #private;
}
import type { PoseTraits } from '../shading/language.js';
import type { Bake } from './bake.js';
import { Matrix4 } from 'three';
import type { GeometryWatcher } from '../drawing/geometry-watcher.js';
import { Box3 } from 'three';
import type { BufferGeometry } from 'three';
import type { Mesh } from 'three';
