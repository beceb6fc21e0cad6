export namespace POSE_TEXEL {
    let stride: number;
    let attributes: {
        readonly name: "texel";
        readonly size: 4;
        readonly offset: 0;
        readonly type: "float32";
        readonly normalized: false;
    }[];
}
export function bonesOf(mesh: Mesh): number;
export function morphsOf(mesh: Mesh): number;
export class Bake extends StaticSource {
    /**
     * @param {string} method
     * @param {Puppet} puppet
     * @param {Mesh[]} meshes
     * @param {Clip[]} clips
     * @param {number} fps
     */
    constructor(method: string, puppet: Puppet, meshes: Mesh[], clips: Clip[], fps: number);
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
import type { Mesh } from 'three';
import { StaticSource } from './static-source.js';
import { Matrix4 } from 'three';
import type { Puppet } from './puppet.js';
import type { AnimationClip } from 'three';
