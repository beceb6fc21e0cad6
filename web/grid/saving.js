/** Writes and reads the format that docs/grids.md describes. The core checks it. */
import { core, exchange, heap, loadCore, readDoubles } from '../core/core.js';
import { checkChecksum, checkFault, dataViewOf, sealed } from '../core/saved-bytes.js';
import {
  CHUNK_KEY,
  GRID_FRAME,
  GRID_LOADER,
  LOADING_PIECE_BYTES,
  SAVED_GRID_HEADER,
} from '../generated/boundary.js';

const HEADER = SAVED_GRID_HEADER.bytes;

/**
 * Takes nothing of the heap.
 * @param {number} grid its address
 */
export function writeGrid(grid) {
  const area = core.ib_transfer_area();
  const pieces = [];
  let chunk = core.ib_saved_grid_order(grid);
  for (; chunk; chunk = heap.u32[(chunk + CHUNK_KEY.next) / 4])
    pieces.push(heap.u8.slice(area, area + core.ib_saved_grid_encode(chunk, area)));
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
 * Finds every fault in the bytes, and returns the grid's options.
 * @param {string} method
 * @param {Uint8Array} bytes
 * @param {number} maxBytes
 */
export function checkSavedGrid(method, bytes, maxBytes) {
  loadCore();
  heap.u8.fill(0, exchange, exchange + HEADER).set(bytes.subarray(0, HEADER), exchange);
  checkFault(method, core.ib_saved_grid_check(exchange, bytes.length));
  const [origin, cellSize] = [GRID_FRAME.origin, GRID_FRAME.cell_size].map((field) =>
    readDoubles(exchange + SAVED_GRID_HEADER.frame + field, 3),
  );
  checkChecksum(method, bytes);
  readChunks(method, 0, bytes, maxBytes);
  return { origin, cellSize };
}

/**
 * @param {string} method
 * @param {number} grid the address of an empty one, or 0 only to check the chunks
 * @param {Uint8Array} bytes
 */
export function readChunks(method, grid, bytes, maxBytes = Infinity) {
  const count = dataViewOf(bytes).getUint32(SAVED_GRID_HEADER.chunk_count, true);
  const area = core.ib_grid_loader_piece();
  core.ib_grid_loader_start(exchange, grid, bytes.length, count, maxBytes);
  for (let at; (at = heap.u32[(exchange + GRID_LOADER.at) / 4]) < bytes.length;) {
    const piece = bytes.subarray(at, at + LOADING_PIECE_BYTES);
    heap.u8.set(piece, area);
    const fault = core.ib_grid_loader_read(exchange, area, piece.length);
    if (heap.f64[(exchange + GRID_LOADER.needed_bytes) / 8] > maxBytes)
      throw new RangeError(`${method}: the grid would take more than maxBytes, ${maxBytes}`);
    checkFault(method, fault);
  }
}
