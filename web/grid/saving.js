/** Writes and reads the format that docs/grids.md describes. The core checks it. */
import { core, exchange, heap, loadCore, readDoubles, withCopy } from '../core/core.js';
import { checkChecksum, checkFault, dataViewOf, sealed } from '../core/saved-bytes.js';
import { GRID_FRAME, SAVED_GRID_HEADER } from '../generated/boundary.js';

const HEADER = SAVED_GRID_HEADER.bytes;

/**
 * @param {number} grid its address
 * @param {Int32Array} chunks
 */
export function writeGrid(grid, chunks) {
  // In a set order, so that equal grids give equal bytes.
  const order = Array.from({ length: chunks.length / 3 }, (_, k) => 3 * k).sort(
    (a, b) =>
      chunks[a + 2] - chunks[b + 2] || chunks[a + 1] - chunks[b + 1] || chunks[a] - chunks[b],
  );
  const area = core.ib_transfer_area();
  const pieces = order.map((at) =>
    heap.u8.slice(
      area,
      area + core.ib_cell_grid_encode_chunk(grid, chunks[at], chunks[at + 1], chunks[at + 2], area),
    ),
  );
  core.ib_saved_grid_describe(
    grid,
    pieces.reduce((sum, piece) => sum + piece.length, 0),
    exchange,
  );
  const bytes = new Uint8Array(heap.u32[(exchange + SAVED_GRID_HEADER.length) / 4]);
  [heap.u8.subarray(exchange, exchange + HEADER), ...pieces].reduce(
    (at, piece) => (bytes.set(piece, at), at + piece.length),
    0,
  );
  return sealed(bytes);
}

/**
 * Checks all that can be checked with no allocation, and returns the grid's options.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readFrame(method, bytes) {
  loadCore();
  heap.u8.fill(0, exchange, exchange + HEADER).set(bytes.subarray(0, HEADER), exchange);
  checkFault(method, core.ib_saved_grid_check(exchange, bytes.length));
  const [origin, cellSize] = [GRID_FRAME.origin, GRID_FRAME.cell_size].map((field) =>
    readDoubles(exchange + SAVED_GRID_HEADER.frame + field, 3),
  );
  checkChecksum(method, bytes);
  return { origin, cellSize };
}

/**
 * @param {string} method
 * @param {number} grid the address of an empty one
 * @param {Uint8Array} bytes
 */
export function readChunks(method, grid, bytes) {
  const [body, count] = [
    bytes.subarray(HEADER),
    dataViewOf(bytes).getUint32(SAVED_GRID_HEADER.chunk_count, true),
  ];
  checkFault(
    method,
    withCopy(method, body, (words) =>
      core.ib_cell_grid_decode(grid, words, body.length / 2, count),
    ),
  );
}
