/**
 * Records lie end to end in a texture of four 32-bit integers a texel, row after row. Integers keep
 * every bit. The width is a power of two, so that a shader finds a texel with a shift and a mask.
 */
import { GpuCopy } from './gpu-copy.js';
import { fewerRanges } from './upload-ranges.js';

/** @import { Source } from '../core/source.js' */

/** @typedef {{x: number, y: number, columns: number, rows: number, words: Uint32Array, offset: number}} Rectangle its texels start at `offset` in `words` */

/**
 * A WebGL context or a WebGPU device, as far as textures go.
 * @typedef {object} Device
 * @property {WebGL2RenderingContext} [gl]
 * @property {number} largestSide of a texture
 * @property {(width: number, height: number, resized?: any) => any} createTexture null if it refuses
 * @property {(texture: any, rectangles: Rectangle[]) => void} writeTexture
 * @property {(texture: any) => void} deleteTexture
 */

const TEXEL_WORDS = 4;
const TEXEL_BYTES = 16;

/** A small write to a texture takes about 4 µs in Chromium, as this many bytes do. */
const CALL_COST = 16384;
/**
 * WebGL on Metal makes a buffer and a blit for each call. So more ranges than calls are joined into a third as many,
 * since a long one takes three calls. Only a gap of over so many bytes is never sent to save a call.
 */
const [MOST_CALLS, WIDEST_GAP] = [16, 2 ** 18];

/**
 * The width of each of a device's textures that has more than one row.
 * @param {Device} device
 */
export const rowTexelsOf = ({ largestSide }) => 2 ** Math.floor(Math.log2(largestSide));

export class TextureCopy extends GpuCopy {
  #device;
  #width = 0;
  #keepsTexture;

  /**
   * @param {Device} device
   * @param {Source} source
   * @param {any} [texture] one to keep through growth. Otherwise growth makes another
   */
  constructor(device, source, texture) {
    super(device, source, 'texture', CALL_COST);
    this.#device = device;
    this.#keepsTexture = texture !== undefined;
    this.texture = texture;
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const device = this.#device;
    const texels = Math.ceil(bytes / TEXEL_BYTES);
    const width = Math.min(2 ** Math.ceil(Math.log2(texels)), rowTexelsOf(device));
    const height = Math.ceil(texels / width);
    if (!(height <= device.largestSide)) return 0;
    if (!this.#keepsTexture) this.dispose();
    const texture = device.createTexture(width, height, this.texture);
    if (!texture) return 0;
    this.texture = texture;
    this.#width = width;
    return width * height * TEXEL_BYTES;
  }

  /**
   * Writes each range as the rest of a row, then whole rows, then the start of a row.
   * @param {Float32Array} floats
   * @param {number[]} ranges
   */
  write(floats, ranges) {
    if (this.#device.gl && ranges.length / 2 > MOST_CALLS)
      ranges = fewerRanges(ranges, Math.floor(MOST_CALLS / 3), WIDEST_GAP / 4);
    const width = this.#width;
    const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
    /** @type {Rectangle[]} */
    const rectangles = [];
    /** @type {(at: number, columns: number, rows: number, words: Uint32Array, offset: number) => unknown} */
    const add = (at, columns, rows, words, offset) =>
      rectangles.push({ x: at % width, y: Math.floor(at / width), columns, rows, words, offset });
    let sent = 0;
    for (let i = 0; i < ranges.length; i += 2) {
      const first = Math.floor(ranges[i] / TEXEL_WORDS);
      const end = Math.ceil((ranges[i] + ranges[i + 1]) / TEXEL_WORDS);
      const wholeEnd = Math.min(end, Math.floor(words.length / TEXEL_WORDS));
      for (let at = first; at < wholeEnd;) {
        const columns = Math.min(wholeEnd - at, width - (at % width));
        const rows = columns === width ? Math.floor((wholeEnd - at) / width) : 1;
        add(at, columns, rows, words, at * TEXEL_WORDS);
        at += columns * rows;
      }
      if (wholeEnd < end) {
        // The records end inside a texel, and nothing may read past the end of a view.
        const padded = new Uint32Array(TEXEL_WORDS);
        padded.set(words.subarray(wholeEnd * TEXEL_WORDS));
        add(wholeEnd, 1, 1, padded, 0);
      }
      sent += Math.min(end * TEXEL_WORDS, words.length) - first * TEXEL_WORDS;
    }
    this.#device.writeTexture(this.texture, rectangles);
    return sent * 4;
  }

  dispose() {
    if (this.texture) this.#device.deleteTexture(this.texture);
    this.texture = undefined;
  }
}
