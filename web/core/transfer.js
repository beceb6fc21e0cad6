/** Moves long arrays in and out of the heap, a piece at a time, so that it never has to grow. */
import { TRANSFER_BYTES } from '../generated/boundary.js';
import { core, heap } from './core.js';

/** @typedef {Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array} NumberArray */

/**
 * @param {NumberArray} window a view of the heap, whose type the core sees
 * @param {number} length of the whole array
 * @param {number} size how many numbers belong together
 * @param {(at: number, start: number, end: number, address: number) => void} move
 */
function inPieces(window, length, size, move) {
  const address = core.ib_transfer_area();
  const step = Math.floor(TRANSFER_BYTES / window.BYTES_PER_ELEMENT / size) * size;
  for (let start = 0; start < length; start += step) {
    move(address / window.BYTES_PER_ELEMENT, start, Math.min(start + step, length), address);
  }
}

/** @typedef {(address: number, first: number, count: number) => void} PieceCallback */

/**
 * Hands `take` the address of each piece of `values`, and which groups of `size` it holds.
 * @param {NumberArray} values
 * @param {keyof typeof heap} type what to convert them to
 * @param {number} size
 * @param {PieceCallback} take must not allocate
 */
export function sendPieces(values, type, size, take) {
  inPieces(heap[type], values.length, size, (at, start, end, address) => {
    heap[type].set(values.subarray(start, end), at);
    take(address, start / size, (end - start) / size);
  });
}

/**
 * Fills `out` with what `give` writes at each address.
 * @param {NumberArray} out
 * @param {keyof typeof heap} type what `give` writes
 * @param {number} size
 * @param {PieceCallback} give must not allocate
 */
export function receivePieces(out, type, size, give) {
  inPieces(heap[type], out.length, size, (at, start, end, address) => {
    give(address, start / size, (end - start) / size);
    out.set(heap[type].subarray(at, at + end - start), start);
  });
}
