/**
 * Whether the quaternion at `at` is finite and not zero.
 * @param {Float32Array} q
 * @param {number} at
 */
export function isValidRotation(q: Float32Array, at: number): boolean;
/**
 * Scales the quaternion at `at` to length 1. One that is so already, as nearly as floats can be,
 * keeps its bits: an instance read and written back does not drift.
 * @param {string} method
 * @param {string} name
 * @param {{[index: number]: number}} q
 * @param {number} at
 */
export function normalise(method: string, name: string, q: {
    [index: number]: number;
}, at: number): void;
/**
 * The bytes of whole records, off the heap. The buffer is not touched until all rows have passed,
 * and an iterator may call the library as it likes.
 * @param {string} method
 * @param {Layout} layout
 * @param {any} rows
 */
export function encodeRows(method: string, layout: Layout, rows: any): Uint8Array<ArrayBufferLike>;
/**
 * The bits of one field's values, off the heap.
 * @param {string} method
 * @param {Field} field
 * @param {unknown} values
 * @param {number} room how many instances there are to write to
 */
export function encodeColumn(method: string, { name, size }: Field, values: unknown, room: number): Uint32Array<ArrayBufferLike>;
/**
 * @param {Layout} layout
 * @param {Float32Array} floats
 * @param {number} at
 * @param {any} out
 * @returns {Instance}
 */
export function decodeRow(layout: Layout, floats: Float32Array, at: number, out: any): Instance;
/**
 * The quaternion and the user's attributes are there where the layout has them.
 */
export type Instance = Record<"x" | "y" | "z" | "sx" | "sy" | "sz" | "r" | "g" | "b" | "a", number> & Partial<Record<"qx" | "qy" | "qz" | "qw", number>> & Record<string, any>;
export type Rows = Iterable<Partial<Instance>> | Float32Array;
import type { Layout } from '../core/layout.js';
import type { Field } from '../core/layout.js';
