export function writeRows(floats: Float32Array, texel: number, matrix: Matrix4): void;
export function bonesOf(mesh: Mesh): number;
export function morphsOf(mesh: Mesh): number;
export class Bake {
    /**
     * @param {string} method
     * @param {PoseSampler} sampler
     * @param {Mesh[]} meshes
     * @param {Clip[]} clips
     * @param {number} fps
     */
    constructor(method: string, sampler: PoseSampler, meshes: Mesh[], clips: Clip[], fps: number);
    /**
     * Where each mesh's matrix and weights are in a frame.
     * @type {Map<Mesh, {matrix: number, weights: number}>}
     */
    places: Map<Mesh, {
        matrix: number;
        weights: number;
    }>;
    frameTexels: number;
    frameCount: number;
    clipCount: number;
    floats: Float32Array<ArrayBuffer>;
    /** @param {number} frame */
    frameStart(frame: number): number;
    /**
     * The frame before a moment, and how far it is to the next, as the shader finds them.
     * @param {ArrayLike<number> | undefined} animation an instance's clip, time offset and speed
     * @param {number} time
     */
    momentOf(animation: ArrayLike<number> | undefined, time: number): {
        frame: number;
        blend: number;
    };
    /**
     * One float of a frame.
     * @param {{frame: number, blend: number}} moment
     * @param {number} at in floats
     */
    valueAt({ frame, blend }: {
        frame: number;
        blend: number;
    }, at: number): number;
    /**
     * @param {{frame: number, blend: number}} moment
     * @param {number} texel in a frame
     */
    matrixAt(moment: {
        frame: number;
        blend: number;
    }, texel: number, matrix?: Matrix4): Matrix4;
    #private;
}
export type Clip = {
    clip: AnimationClip;
    loop: boolean;
};
import { Matrix4 } from 'three';
import type { Mesh } from 'three';
import type { PoseSampler } from './pose-sampler.js';
import type { AnimationClip } from 'three';
