export function durationOf({ duration }: AnimationClip): number;
export class Bake {
    /**
     * @param {string} method
     * @param {PoseSampler} sampler
     * @param {RigReader} reader
     * @param {Clip[]} clips
     * @param {number} fps
     */
    constructor(method: string, sampler: PoseSampler, reader: RigReader, clips: Clip[], fps: number);
    id: number;
    rig: Rig;
    durations: number[];
    frameCount: number;
    /** The texel of the first frame. */
    framesStart: number;
    floats: Float32Array<ArrayBuffer>;
    // @ts-ignore
    get clipCount(): number;
    /** @param {number} frame */
    frameAt(frame: number): Float32Array<ArrayBuffer>;
    /** @param {number} frame */
    localsAt(frame: number): Float32Array<ArrayBuffer>;
    /**
     * Gives the rig the locals that AnimationMixer would for some weighted clips.
     * @param {{layers: Layer[], count: number}} mix
     */
    pose({ layers, count }: {
        layers: Layer[];
        count: number;
    }): Rig;
    /**
     * The frame that the GPU draws for them.
     * @param {{layers: Layer[], count: number}} mix
     */
    frameFor(mix: {
        layers: Layer[];
        count: number;
    }): Float32Array<ArrayBuffer>;
    #private;
}
export type Clip = {
    clip: AnimationClip;
    loop: boolean;
};
import type { AnimationClip } from 'three';
import { Rig } from './rig.js';
import type { Layer } from './playback.js';
import type { PoseSampler } from './pose-sampler.js';
import type { RigReader } from './read-rig.js';
