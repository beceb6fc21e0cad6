/** @typedef {(address: number, first: number, count: number) => void} PieceCallback */
/**
 * Hands `take` the address of each piece of `values`, and which groups of `size` it holds.
 * @param {NumberArray} values
 * @param {keyof typeof heap} type what to convert them to
 * @param {number} size
 * @param {PieceCallback} take must not allocate
 */
export function sendPieces(values: NumberArray, type: keyof typeof heap, size: number, take: PieceCallback): void;
/**
 * Fills `out` with what `give` writes at each address.
 * @param {NumberArray} out
 * @param {keyof typeof heap} type what `give` writes
 * @param {number} size
 * @param {PieceCallback} give must not allocate
 */
export function receivePieces(out: NumberArray, type: keyof typeof heap, size: number, give: PieceCallback): void;
export type NumberArray = Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array;
export type PieceCallback = (address: number, first: number, count: number) => void;
import { heap } from './core.js';
