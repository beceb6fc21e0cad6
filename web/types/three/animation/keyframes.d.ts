/**
 * The frames of a clip, from its start to its end.
 * @param {Rig} rig
 * @param {number} steps
 * @param {(share: number) => Float32Array} localsAt those that move, at a share of the clip's duration
 * @param {{frames: number}} spare how many more than the steps' own there is room for; it is counted down
 */
export function keyframesOf(rig: Rig, steps: number, localsAt: (share: number) => Float32Array, spare: {
    frames: number;
}): {
    slot: number;
    locals: Float32Array<ArrayBufferLike>;
}[];
/**
 * Chooses the moments at which a clip is baked. A shader blends two frames' matrices along a straight
 * line, which cuts the corner of whatever turns. So a step is halved until that no longer shows.
 */
/** @import { Rig } from './rig.js' */
/** A step of the clip is at most so many slots, and a frame starts at a slot. */
export const MOST_SLOTS: 32;
export type Sample = {
    slot: number;
    locals: Float32Array;
    worlds: Float32Array;
};
import type { Rig } from './rig.js';
