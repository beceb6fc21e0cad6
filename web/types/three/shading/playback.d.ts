/**
 * @param {Language} $
 * @param {Map<string, Value>} record
 * @param {boolean} fades whether it has all of `animationAttributes`
 * @returns {ShaderPlayback}
 */
export function readPlayback($: Language, record: Map<string, Value>, fades: boolean): ShaderPlayback;
/**
 * How far through its clip an instance is, from 0 to 1.
 * @param {Language} $
 * @param {ShaderPlayback} playback
 * @param {{duration: Value, loops: Value, rate: Value}} clip as in animation/bake.js
 */
export function shareOfClip($: Language, { speed, once, time }: ShaderPlayback, { duration, loops, rate }: {
    duration: Value;
    loops: Value;
    rate: Value;
}): any;
/**
 * Shader code that finds an instance's clip, and how far through it the instance is.
 * animation/playback.js describes the attributes.
 *
 * After a day a float counts seconds in steps of 8 ms. So times here are whole epochs and some seconds,
 * and the epochs are multiplied as integers, which wrap round exactly and which no compiler rearranges.
 */
/** @import { Language, Value } from './language.js' */
/** In seconds. A float holds a few of these to a twentieth of a millisecond. */
export const EPOCH: 256;
/** Within this many seconds of its end, a clip counts as over, so that rounding cannot undo a start. */
export const SLACK: 0.0002;
/** Odd, and small enough to be written as floats. */
export const SEAL_FACTORS: number[];
/** @typedef {{epochs: Value, seconds: Value}} Time */
/** @typedef {{clip: Value, speed: Value, once: Value, time: Time}} ShaderPlayback `once` is 0 or 1 */
/** @type {($: Language, vector: Value) => Value[]} */
export const componentsOf: ($: Language, vector: Value) => Value[];
export type Time = {
    epochs: Value;
    seconds: Value;
};
/**
 * `once` is 0 or 1
 */
export type ShaderPlayback = {
    clip: Value;
    speed: Value;
    once: Value;
    time: Time;
};
import type { Language } from './language.js';
import type { Value } from './language.js';
