/**
 * @param {number} grid its address
 * @param {Int32Array} chunks
 */
export function writeGrid(grid: number, chunks: Int32Array): Uint8Array<ArrayBuffer>;
/**
 * Checks all that can be checked with no allocation, and returns the grid's options.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readFrame(method: string, bytes: Uint8Array): {
    origin: number[];
    cellSize: number[];
};
/**
 * @param {string} method
 * @param {number} grid the address of an empty one
 * @param {Uint8Array} bytes
 */
export function readChunks(method: string, grid: number, bytes: Uint8Array): void;
