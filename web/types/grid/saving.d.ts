/**
 * Takes nothing of the heap.
 * @param {number} grid its address
 */
export function writeGrid(grid: number): Uint8Array<ArrayBuffer>;
/**
 * Finds every fault in the bytes, and returns the grid's options.
 * @param {string} method
 * @param {Uint8Array} bytes
 * @param {number} maxBytes
 */
export function checkSavedGrid(method: string, bytes: Uint8Array, maxBytes: number): {
    origin: number[];
    cellSize: number[];
};
/**
 * @param {string} method
 * @param {number} grid the address of an empty one, or 0 only to check the chunks
 * @param {Uint8Array} bytes
 */
export function readChunks(method: string, grid: number, bytes: Uint8Array, maxBytes?: number): void;
