/** What the races have in common. */

/** @import { Object3D, PerspectiveCamera, WebGLRenderer } from 'three' */

/**
 * @typedef {object} Racer
 * @property {string} name
 * @property {string} does what it does in a frame, and with which settings
 * @property {Object3D} object
 * @property {(time: number) => void} [move] edits the instances, which is timed too
 * @property {() => unknown} dispose
 */

/**
 * @typedef {object} Course
 * @property {string} things what it draws
 * @property {number[]} counts to choose from
 * @property {string} about
 * @property {(count: number) => string} warning if setting up will take long, or else empty
 * @property {(count: number, aspect: number) => PerspectiveCamera} createCamera
 * @property {(count: number, renderer: WebGLRenderer, signal: AbortSignal) => AsyncGenerator<Racer>} enter
 *   makes the racers one at a time, ours first
 */

export const OURS = 'instancing-wasm';
