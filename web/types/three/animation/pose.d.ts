export class Pose {
    /** @param {Matrix4} matrix at rest */
    constructor(matrix: Matrix4);
    /** @type {PoseTraits} */
    traits: PoseTraits;
    /** The bits of `parts` that an instance must have, to show this part. */
    needs: number;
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
     * @param {Float32Array} [_frame]
     * @returns {BufferGeometry | undefined}
     */
    apply(matrix: Matrix4, _watcher: GeometryWatcher, _frame?: Float32Array): BufferGeometry | undefined;
    /** @param {BufferGeometry} geometry */
    restGeometry(geometry: BufferGeometry): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
}
/**
 * A vertex is morphed; then, in a skin, multiplied by `unbind`, its bones and `bind`, as three.js does; and
 * then by the part's matrix. That is `offset`, after the matrix at `anchorTexel` if the part is jointed.
 */
export class BakedPose extends Pose {
    /**
     * @param {Bake} bake
     * @param {RigReader} reader
     * @param {SkinnedMesh} mesh which need not be skinned
     * @param {any} copy the reader's node for it
     * @param {boolean} canFade
     */
    constructor(bake: Bake, reader: RigReader, mesh: SkinnedMesh, copy: any, canFade: boolean);
    /** Where its bake's frame is among the blended frames of one instance, in texels. */
    blendTexel: number;
    bind: Matrix4;
    unbind: Matrix4;
    bake: Bake;
    offset: Matrix4;
    anchorTexel: number;
    paletteTexel: number;
    weightsTexel: number;
    traits: {
        baked: boolean;
        animated: boolean;
        fades: boolean;
        jointed: boolean;
        skinned: boolean;
        bound: boolean;
        morphed: boolean;
    };
    /**
     * Widens a box to hold the part in one frame. A skinned vertex lies among the places where its bones
     * put it, so the boxes of its bones do.
     * @param {Box3} box
     * @param {GeometryWatcher} watcher
     * @param {Float32Array} frame
     */
    expand(box: Box3, watcher: GeometryWatcher, frame: Float32Array): Box3;
    #private;
}
import type { PoseTraits } from '../shading/language.js';
import { Matrix4 } from 'three';
import type { GeometryWatcher } from '../drawing/geometry-watcher.js';
import { Box3 } from 'three';
import type { BufferGeometry } from 'three';
import type { Bake } from './bake.js';
import type { RigReader } from './read-rig.js';
import type { SkinnedMesh } from 'three';
