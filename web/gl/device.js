import { wrongType } from '../base/check.js';
import { remember } from '../base/remember.js';

/** @import { Rectangle } from './texture-copy.js' */

/** Asking GL whether an allocation worked stalls the page, so smaller ones are taken on trust. */
export const CHECKED_BYTES = 2 ** 20;

/** Chromium must ask its GPU process for these, so they are set to 0 for an upload and not put back. */
const UNPACK_OFFSETS = /** @type {const} */ ([
  'UNPACK_ROW_LENGTH',
  'UNPACK_SKIP_ROWS',
  'UNPACK_SKIP_PIXELS',
]);
const UNPACK_FLAGS = /** @type {const} */ ([
  'UNPACK_FLIP_Y_WEBGL',
  'UNPACK_PREMULTIPLY_ALPHA_WEBGL',
]);

/** A WebGL2 context, until it is lost. A restored context is a new device, with none of the old objects. */
export class GlDevice {
  /** Whether a large allocation is checked, which waits for the GPU and clears GL's pending errors. */
  checksAllocations = true;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    /** Once it is true, this device's objects are gone for good, and deleting one would be an error. */
    this.lost = gl.isContextLost();
    /** @type {number} of a texture */
    this.largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    gl.canvas?.addEventListener('webglcontextlost', () => (this.lost = true), { once: true });
  }

  /**
   * Runs `action` with a texture bound and with plain unpacking, and puts the caller's bindings back.
   * @param {WebGLTexture} texture
   * @param {() => void} action
   */
  whileBound(texture, action) {
    const { gl } = this;
    const previous = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const unpackBuffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING);
    const flags = UNPACK_FLAGS.filter((name) => gl.getParameter(gl[name]));
    for (const name of [...UNPACK_OFFSETS, ...flags]) gl.pixelStorei(gl[name], 0);
    if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    action();
    gl.bindTexture(gl.TEXTURE_2D, previous);
    if (unpackBuffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpackBuffer);
    for (const name of flags) gl.pixelStorei(gl[name], true);
  }

  /**
   * An RGBA32UI texture, which needs no extension; or null if GL refuses the memory.
   * @param {number} width
   * @param {number} height
   * @param {WebGLTexture} [resized] a texture to give this size, in place of a new one
   */
  createTexture(width, height, resized) {
    const { gl } = this;
    const texture = resized ?? gl.createTexture();
    const checked = this.checksAllocations && width * height * 16 >= CHECKED_BYTES;
    // A texture cannot be asked its size, so only an error tells; and an older error would mislead.
    while (checked && gl.getError() && !gl.isContextLost());
    this.whileBound(texture, () => {
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      // Only `texImage2D` can resize a texture, but on Direct3D it allocates a chain of mipmaps too.
      if (!resized) return gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, width, height);
      const [format, type] = [gl.RGBA_INTEGER, gl.UNSIGNED_INT];
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, width, height, 0, format, type, null);
    });
    if (!checked || !gl.getError()) return texture;
    if (!resized) this.deleteTexture(texture);
    return null;
  }

  /** @type {(texture: WebGLTexture, rectangles: Rectangle[]) => void} */
  writeTexture(texture, rectangles) {
    const { gl } = this;
    const [format, type] = [gl.RGBA_INTEGER, gl.UNSIGNED_INT];
    this.whileBound(texture, () => {
      for (const { x, y, columns, rows, words, offset } of rectangles)
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, columns, rows, format, type, words, offset);
    });
  }

  /** @param {WebGLTexture} texture */
  deleteTexture(texture) {
    if (!this.lost) this.gl.deleteTexture(texture);
  }

  /** @param {WebGLBuffer} buffer */
  deleteBuffer(buffer) {
    if (!this.lost) this.gl.deleteBuffer(buffer);
  }
}

/** @type {WeakMap<WebGL2RenderingContext, {device: GlDevice}>} */
const contexts = new WeakMap();

/** @param {WebGL2RenderingContext} gl */
function startWatching(gl) {
  // Without this the browser never restores the context.
  gl.canvas?.addEventListener('webglcontextlost', (event) => event.preventDefault());
  return { device: new GlDevice(gl) };
}

/**
 * Keeps something that is made of a context's objects, and makes it again after each restore.
 * @template {{dispose(): void}} T
 */
export class PerDevice {
  #context;
  #make;
  /** @type {{device: GlDevice, value: T} | undefined} */
  #made;

  /**
   * @param {string} method
   * @param {WebGL2RenderingContext} gl
   * @param {(device: GlDevice) => T} make
   */
  constructor(method, gl, make) {
    if (typeof gl?.vertexAttribDivisor !== 'function')
      throw wrongType(method, 'gl', 'a WebGL2 context', gl);
    this.#context = remember(contexts, gl, startWatching);
    this.#make = make;
  }

  /** Nothing while the context is lost. */
  get() {
    const context = this.#context;
    if (context.device.gl.isContextLost()) return undefined;
    if (context.device.lost) context.device = new GlDevice(context.device.gl);
    if (this.#made?.device !== context.device) {
      this.dispose();
      this.#made = { device: context.device, value: this.#make(context.device) };
    }
    return this.#made.value;
  }

  dispose() {
    this.#made?.value.dispose();
    this.#made = undefined;
  }
}
