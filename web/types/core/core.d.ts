export function loadCore(): void;
/**
 * Passes on a pointer or a flag from the core, for which 0 means that memory ran out.
 * @param {string} method
 * @param {number} result
 */
export function allocated(method: string, result: number): number;
/**
 * Puts doubles in the exchange, and returns their address.
 * @param {ArrayLike<number>} numbers
 * @param {number} [offset] in bytes, for a field of a struct
 */
export function passDoubles(numbers: ArrayLike<number>, offset?: number): number;
/**
 * The same for 32-bit integers, signed or not.
 * @param {ArrayLike<number>} integers
 */
export function passIntegers(integers: ArrayLike<number>, offset?: number): number;
/**
 * @param {number} address
 * @param {number} count
 */
export function readDoubles(address: number, count: number): number[];
/**
 * Lends `use` a block of the heap.
 * @template T
 * @param {string} method
 * @param {number} bytes
 * @param {(address: number) => T} use
 */
export function withBlock<T>(method: string, bytes: number, use: (address: number) => T): T;
/**
 * Lends `use` a copy of `array` on the heap.
 * @template T
 * @param {string} method
 * @param {ArrayBufferView} array
 * @param {(address: number) => T} use
 */
export function withCopy<T>(method: string, array: ArrayBufferView, use: (address: number) => T): T;
/**
 * The bytes of `view`, copied out if they are on the heap, where growth or a write could reach them.
 * @param {ArrayBufferView} view
 */
export function stableBytes(view: ArrayBufferView): Uint8Array<ArrayBufferLike>;
/**
 * `usedBytes` is what live objects hold. `heapBytes` is the size of the wasm memory, which never
 * shrinks.
 * @returns {{usedBytes: number, heapBytes: number}}
 */
export function memoryUsage(): {
    usedBytes: number;
    heapBytes: number;
};
/**
 * The functions of the C core, once `loadCore()` has run.
 * @type {Core}
 */
export let core: Core;
export namespace heap {
    let u8: Uint8Array<ArrayBuffer>;
    let u32: Uint32Array<ArrayBuffer>;
    let f32: Float32Array<ArrayBuffer>;
    let f64: Float64Array<ArrayBuffer>;
}
/** The address of 48 doubles, for the arguments and results of one call at a time. */
export let exchange: number;
/**
 * For a call of the public C API, whose arguments have been checked, so that only memory can fail.
 * @type {(method: string, status: number) => void}
 */
export const succeeded: (method: string, status: number) => void;
import type { Core } from '../generated/boundary.js';
