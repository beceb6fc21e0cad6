import { GlObject } from './gl-object.js';
import { CHECKED_BYTES, losesContext } from './gpu-copy.js';

const TEXEL_WORDS = 4;
const TEXEL_BYTES = 16;

/**
 * All that would change how a 2D upload is read, with the values that change nothing. Chromium asks
 * its GPU process for the row length, so these are read only when there is something to send.
 */
const UNPACK_DEFAULTS = /** @type {const} */ ([
  ['UNPACK_ROW_LENGTH', 0],
  ['UNPACK_SKIP_ROWS', 0],
  ['UNPACK_SKIP_PIXELS', 0],
  ['UNPACK_FLIP_Y_WEBGL', false],
  ['UNPACK_PREMULTIPLY_ALPHA_WEBGL', false],
]);

/**
 * Records end to end in an RGBA32UI texture, row after row. Integers keep every bit, and need no
 * extension. The width is a power of two, so that a shader finds a texel with a shift and a mask.
 */
export class TextureStorage {
  /** A small `texSubImage2D` takes about 4 µs in Chromium. */
  callCost = 16384;
  #gl;
  #width = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    /** @type {GlObject<WebGLTexture>} */
    this.object = new GlObject(gl, 'Texture');
    this.objects = [this.object];
  }

  /**
   * Runs `action` with the texture bound and plain unpacking, and puts the caller's state back.
   * @template T
   * @param {() => T} action
   */
  #whileBound(action) {
    const gl = this.#gl;
    const texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const unpackBuffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING);
    const found = UNPACK_DEFAULTS.map(([name]) => gl.getParameter(gl[name]));
    UNPACK_DEFAULTS.forEach(([name, value], k) => found[k] && gl.pixelStorei(gl[name], value));
    if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, this.object.in(gl));
    try {
      return action();
    } finally {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpackBuffer);
      UNPACK_DEFAULTS.forEach(([name], k) => found[k] && gl.pixelStorei(gl[name], found[k]));
    }
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const gl = this.#gl;
    const largest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    const texels = Math.ceil(bytes / TEXEL_BYTES);
    const width = 2 ** Math.min(Math.ceil(Math.log2(texels)), Math.floor(Math.log2(largest)));
    let height = Math.ceil(texels / width);
    if (losesContext(width * height * TEXEL_BYTES)) height++;
    if (!(height <= largest)) return 0;

    const capacity = width * height * TEXEL_BYTES;
    const checked = capacity >= CHECKED_BYTES;
    // A texture cannot be asked its size, so only an error tells; and an older one would mislead.
    while (checked && gl.getError() && !gl.isContextLost());
    this.#whileBound(() => {
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32UI,
        width,
        height,
        0,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        null,
      );
    });
    this.#width = width;
    return checked && gl.getError() ? 0 : capacity;
  }

  /**
   * @param {Float32Array} floats
   * @param {number[]} ranges
   */
  write(floats, ranges) {
    if (!floats.length || !ranges.length) return 0;
    const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
    return this.#whileBound(() => {
      let sent = 0;
      for (let i = 0; i < ranges.length; i += 2) {
        const first = Math.floor(ranges[i] / TEXEL_WORDS);
        const end = Math.ceil((ranges[i] + ranges[i + 1]) / TEXEL_WORDS);
        this.#writeTexels(words, first, end);
        sent += Math.min(end * TEXEL_WORDS, words.length) - first * TEXEL_WORDS;
      }
      return sent * 4;
    });
  }

  /**
   * As the rest of a row, then whole rows, then the start of a row.
   * @param {Uint32Array} words
   * @param {number} first
   * @param {number} end
   */
  #writeTexels(words, first, end) {
    const width = this.#width;
    const wholeEnd = Math.min(end, Math.floor(words.length / TEXEL_WORDS));
    for (let at = first; at < wholeEnd;) {
      const columns = Math.min(wholeEnd - at, width - (at % width));
      const rows = columns === width ? Math.floor((wholeEnd - at) / width) : 1;
      this.#writeRectangle(at, columns, rows, words, at * TEXEL_WORDS);
      at += columns * rows;
    }
    if (wholeEnd === end) return;
    // The records end inside a texel, and GL does not read past the end of a view.
    const padded = new Uint32Array(TEXEL_WORDS);
    padded.set(words.subarray(wholeEnd * TEXEL_WORDS));
    this.#writeRectangle(wholeEnd, 1, 1, padded, 0);
  }

  /**
   * @param {number} texel the first
   * @param {number} columns
   * @param {number} rows
   * @param {Uint32Array} words
   * @param {number} offset into `words`
   */
  #writeRectangle(texel, columns, rows, words, offset) {
    const gl = this.#gl;
    const [x, y] = [texel % this.#width, Math.floor(texel / this.#width)];
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      x,
      y,
      columns,
      rows,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      words,
      offset,
    );
  }
}
