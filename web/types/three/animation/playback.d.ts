/** @import { InstanceBuffer } from '../../index.js' */
/** The attributes of a buffer whose instances fade between clips. */
export const animationAttributes: Readonly<{
    animation: 3;
    animationNext: 4;
    animationFade: 4;
    animationFrom0: 4;
    animationFrom1: 4;
    animationFrom2: 4;
}>;
/** It reads and writes the records of one buffer, one at a time. */
export class Playback {
    /** @param {InstanceBuffer} instances */
    constructor(instances: InstanceBuffer);
    clip: number;
    offset: number;
    speed: number;
    /** The clip that follows, or -1. */
    next: number;
    nextAt: number;
    fadeStart: number;
    fade: number;
    canPlay: boolean;
    canFade: boolean;
    /**
     * Whether a record has a fade that is not over, though it may be yet to start. The seal is not checked.
     * @param {Float32Array} records
     * @param {number} index
     * @param {number} time
     */
    hasFadeLeft(records: Float32Array, index: number, time: number): boolean;
    /**
     * Whether the record that was last read needs a blended pose. The margin covers a shader that goes on
     * to the next clip a moment early.
     * @param {number} time
     */
    isFading(time: number): boolean;
    /**
     * @param {Float32Array} records
     * @param {number} index
     * @param {ClipInfo[]} clips of its kind
     * @param {number} time if its clip has given way to the next by then, that is the one that it has
     */
    read(records: Float32Array, index: number, clips: ClipInfo[], time: number): this;
    /**
     * Where its own clip is.
     * @param {ClipInfo[]} clips
     * @param {number} time
     */
    clipTime(clips: ClipInfo[], time: number): number;
    /**
     * The clips that make up its pose, oldest first, with their times and weights. The result is reused.
     *
     * A record has room for three clips that fade out. When it has three, the lightest fades out first, and
     * only then does the new clip start to count. So there are never four, and no interruption jumps.
     * @param {ClipInfo[]} clips
     * @param {number} time
     */
    mixAt(clips: ClipInfo[], time: number): {
        /** @type {Layer[]} */
        layers: Layer[];
        count: number;
    };
    /**
     * Starts a clip on an instance.
     * @param {number} index
     * @param {ClipInfo[]} clips of its kind
     * @param {number} time
     * @param {Order} order
     */
    play(index: number, clips: ClipInfo[], time: number, { clip, fade, speed, startAt, next }: Order): void;
    #private;
}
export type ClipInfo = {
    name: string;
    duration: number;
    loop: boolean;
};
/**
 * a clip of -1 is the rest pose
 */
export type Layer = {
    clip: number;
    once: boolean;
    time: number;
    speed: number;
    weight: number;
};
/**
 * `next` may be -1
 */
export type Order = {
    clip: number;
    fade: number;
    speed: number;
    startAt: number;
    next: number;
};
import type { InstanceBuffer } from '../../index.js';
