import { GlObject } from './gl-object.js';
import { CHECKED_BYTES, losesContext } from './gpu-copy.js';
import { TEXEL_BYTES, TEXTURE_CALL_COST, textureShapeFor, writeTexels } from './texel-layout.js';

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

/** An RGBA32UI texture, which needs no extension. */
export class TextureStorage {
  callCost = TEXTURE_CALL_COST;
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
    const shape = textureShapeFor(bytes, largest);
    const { width } = shape;
    let { height } = shape;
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
    const gl = this.#gl;
    return this.#whileBound(() =>
      writeTexels(floats, ranges, this.#width, (x, y, columns, rows, words, offset) =>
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
        ),
      ),
    );
  }
}
