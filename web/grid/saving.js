/** Writes and reads the format that docs/grids.md describes. The core checks the chunks. */
import { core, heap, loadCore, withCopy } from '../core/core.js';
import { checkChecksum, checkFault, dataViewOf, sealed } from '../core/saved-bytes.js';
import {
  SAVED_ALIGNMENT,
  SAVED_CUT,
  SAVED_FOREIGN,
  SAVED_INCONSISTENT,
  SAVED_NEWER,
  SAVED_OVERLONG,
} from '../generated/boundary.js';

const MAGIC = [...'IWCG'].map((letter) => letter.charCodeAt(0));
const FORMAT_VERSION = 1;
/** In bytes. */
const [VERSION, LENGTH, CHUNK_COUNT, RESERVED, FRAME, HEADER] = [4, 8, 16, 20, 24, 72];

/**
 * @param {number} grid its address
 * @param {Int32Array} chunks
 * @param {number[]} frame the origin, and then the cell size
 */
export function writeGrid(grid, chunks, frame) {
  // In a set order, so that equal grids give equal bytes.
  const order = Array.from({ length: chunks.length / 3 }, (_, k) => 3 * k).sort(
    (a, b) =>
      chunks[a + 2] - chunks[b + 2] || chunks[a + 1] - chunks[b + 1] || chunks[a] - chunks[b],
  );
  const area = core.ib_transfer_area();
  const pieces = order.map((at) =>
    heap.u8.slice(
      area,
      area + core.ib_grid_encode_chunk(grid, chunks[at], chunks[at + 1], chunks[at + 2], area),
    ),
  );
  const length = pieces.reduce((sum, piece) => sum + piece.length, HEADER);
  const bytes = new Uint8Array(Math.ceil(length / SAVED_ALIGNMENT) * SAVED_ALIGNMENT);
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), HEADER);

  const view = dataViewOf(bytes);
  bytes.set(MAGIC);
  view.setUint32(VERSION, FORMAT_VERSION, true);
  view.setUint32(LENGTH, bytes.length, true);
  view.setUint32(CHUNK_COUNT, order.length, true);
  frame.forEach((value, k) => view.setFloat64(FRAME + 8 * k, value, true));
  return sealed(bytes);
}

/** @param {Uint8Array} bytes */
function faultOfHeader(bytes) {
  const word = (/** @type {number} */ at) =>
    at + 4 <= bytes.length ? dataViewOf(bytes).getUint32(at, true) : 0;
  if (MAGIC.some((letter, k) => k < bytes.length && bytes[k] !== letter)) return SAVED_FOREIGN;
  if (word(VERSION) > FORMAT_VERSION) return SAVED_NEWER;
  if (bytes.length < Math.max(HEADER, word(LENGTH))) return SAVED_CUT;
  if (!word(VERSION) || word(RESERVED) || word(LENGTH) % SAVED_ALIGNMENT) return SAVED_INCONSISTENT;
  return bytes.length > word(LENGTH) ? SAVED_OVERLONG : 0;
}

/**
 * Checks all that can be checked with no allocation, and returns the grid's options.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readFrame(method, bytes) {
  loadCore();
  checkFault(method, faultOfHeader(bytes));
  checkChecksum(method, bytes);
  const frame = Array.from({ length: 6 }, (_, k) =>
    dataViewOf(bytes).getFloat64(FRAME + 8 * k, true),
  );
  if (!frame.map(Math.fround).every((value, k) => Number.isFinite(value) && (k < 3 || value > 0)))
    checkFault(method, SAVED_INCONSISTENT);
  return { origin: frame.slice(0, 3), cellSize: frame.slice(3) };
}

/**
 * @param {string} method
 * @param {number} grid the address of an empty one
 * @param {Uint8Array} bytes
 */
export function readChunks(method, grid, bytes) {
  const [body, count] = [bytes.subarray(HEADER), dataViewOf(bytes).getUint32(CHUNK_COUNT, true)];
  checkFault(
    method,
    withCopy(method, body, (words) => core.ib_grid_decode(grid, words, body.length / 2, count)),
  );
}
