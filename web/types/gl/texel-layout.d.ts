/** @typedef {(x: number, y: number, columns: number, rows: number, words: Uint32Array, offset: number) => void} RectangleWriter */
/**
 * The width and height that hold some bytes. The height may be too great.
 * @param {number} bytes
 * @param {number} largest side that a texture may have
 */
export function textureShapeFor(bytes: number, largest: number): {
    width: number;
    height: number;
};
/**
 * Writes each range as the rest of a row, then whole rows, then the start of a row. Returns the bytes sent.
 * @param {Float32Array} floats
 * @param {number[]} ranges `start, length` pairs, in floats
 * @param {number} width
 * @param {RectangleWriter} write
 */
export function writeTexels(floats: Float32Array, ranges: number[], width: number, write: RectangleWriter): number;
export const TEXEL_BYTES: 16;
/** A small write to a texture takes about 4 µs in Chromium, as this many bytes do. */
export const TEXTURE_CALL_COST: 16384;
export type RectangleWriter = (x: number, y: number, columns: number, rows: number, words: Uint32Array, offset: number) => void;
