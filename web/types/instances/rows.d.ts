/**
 * The `origin` among a call's options, which is its only one.
 * @param {string} method
 * @param {{origin?: Vector}} options
 */
export function checkOrigin(method: string, options: {
    origin?: Vector;
}): number[];
/**
 * Scales the quaternion at `at` to length 1, or returns false if it is zero. One that is so already,
 * as nearly as floats can be, keeps its bits: an instance read and written back does not drift.
 * @param {Float64Array} q
 * @param {number} at
 */
export function normalise(q: Float64Array, at: number): boolean;
/**
 * The bytes of whole records, off the heap and good until the next call, and their layers and kinds.
 * The buffer is not touched until all rows have passed, so an iterator may call the library.
 * @param {string} method
 * @param {Layout} layout
 * @param {any} rows
 * @returns {{records: Uint8Array, sides: SideValues}}
 */
export function encodeRows(method: string, layout: Layout, rows: any, origin?: number[]): {
    records: Uint8Array;
    sides: SideValues;
};
/**
 * @param {Layout} layout
 * @param {number} at in `heap.f32`
 * @param {any} out
 * @returns {Instance}
 */
export function decodeRow({ rotated, custom }: Layout, at: number, out: any): Instance;
/** @import { Vector } from '../core/check.js' */
/** @import { Field, Layout } from '../core/layout.js' */
/** @import { SideValues } from '../core/side-columns.js' */
/** @typedef {'x' | 'y' | 'z' | 'sx' | 'sy' | 'sz' | 'r' | 'g' | 'b' | 'a'} BaseKey */
/** @typedef {'qx' | 'qy' | 'qz' | 'qw'} RotationKey */
/**
 * The quaternion and the user's attributes are there where the layout has them.
 * @typedef {Record<BaseKey, number> & Partial<Record<RotationKey, number>> & Record<string, any>} Instance
 */
/** @typedef {Iterable<Partial<Instance>> | Float32Array} Rows */
/**
 * What the rows of one call share.
 * @typedef {object} Encoding
 * @property {string} method
 * @property {Layout} layout
 * @property {number[]} origin
 * @property {Record<string, number[]>} sides each side column so far, once a row has a value for it
 */
export const NO_ORIGIN: number[];
export type BaseKey = "x" | "y" | "z" | "sx" | "sy" | "sz" | "r" | "g" | "b" | "a";
export type RotationKey = "qx" | "qy" | "qz" | "qw";
/**
 * The quaternion and the user's attributes are there where the layout has them.
 */
export type Instance = Record<BaseKey, number> & Partial<Record<RotationKey, number>> & Record<string, any>;
export type Rows = Iterable<Partial<Instance>> | Float32Array;
/**
 * What the rows of one call share.
 */
export type Encoding = {
    method: string;
    layout: Layout;
    origin: number[];
    /**
     * each side column so far, once a row has a value for it
     */
    sides: Record<string, number[]>;
};
import type { Vector } from '../core/check.js';
import type { Layout } from '../core/layout.js';
import type { SideValues } from '../core/side-columns.js';
