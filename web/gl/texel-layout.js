/**
 * Records lie end to end in a texture of four 32-bit integers a texel, row after row. Integers keep
 * every bit. The width is a power of two, so that a shader finds a texel with a shift and a mask.
 */
const TEXEL_WORDS = 4;
export const TEXEL_BYTES = 16;

/** A small write to a texture takes about 4 µs in Chromium, as this many bytes do. */
export const TEXTURE_CALL_COST = 16384;

/** @typedef {(x: number, y: number, columns: number, rows: number, words: Uint32Array, offset: number) => void} RectangleWriter */

/**
 * The width and height that hold some bytes. The height may be too great.
 * @param {number} bytes
 * @param {number} largest side that a texture may have
 */
export function textureShapeFor(bytes, largest) {
  const texels = Math.ceil(bytes / TEXEL_BYTES);
  const width = 2 ** Math.min(Math.ceil(Math.log2(texels)), Math.floor(Math.log2(largest)));
  return { width, height: Math.ceil(texels / width) };
}

/**
 * Writes each range as the rest of a row, then whole rows, then the start of a row. Returns the bytes sent.
 * @param {Float32Array} floats
 * @param {number[]} ranges `start, length` pairs, in floats
 * @param {number} width
 * @param {RectangleWriter} write
 */
export function writeTexels(floats, ranges, width, write) {
  const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  let sent = 0;
  for (let i = 0; i < ranges.length; i += 2) {
    const first = Math.floor(ranges[i] / TEXEL_WORDS);
    const end = Math.ceil((ranges[i] + ranges[i + 1]) / TEXEL_WORDS);
    const wholeEnd = Math.min(end, Math.floor(words.length / TEXEL_WORDS));
    for (let at = first; at < wholeEnd;) {
      const columns = Math.min(wholeEnd - at, width - (at % width));
      const rows = columns === width ? Math.floor((wholeEnd - at) / width) : 1;
      write(at % width, Math.floor(at / width), columns, rows, words, at * TEXEL_WORDS);
      at += columns * rows;
    }
    if (wholeEnd < end) {
      // The records end inside a texel, and nothing reads past the end of a view.
      const padded = new Uint32Array(TEXEL_WORDS);
      padded.set(words.subarray(wholeEnd * TEXEL_WORDS));
      write(wholeEnd % width, Math.floor(wholeEnd / width), 1, 1, padded, 0);
    }
    sent += Math.min(end * TEXEL_WORDS, words.length) - first * TEXEL_WORDS;
  }
  return sent * 4;
}
