/** Textures and buffers in a WebGL context that three.js manages, by way of its cache of GL's state. */
import { remember } from '../../for-adapters.js';
import { TEXTURE_COUNT } from '../shading/language.js';

/** @import { Source } from '../../for-adapters.js' */

/**
 * All that would change how an upload is read. Asking GL for them would wait for the GPU process, and
 * three.js sets those that it changes before each upload of its own.
 */
const UNPACKING = /** @type {const} */ (['UNPACK_FLIP_Y_WEBGL', 'UNPACK_PREMULTIPLY_ALPHA_WEBGL']);

/** @type {WeakMap<object, WebglDevice>} by three.js's state, which is new once a context is restored */
const devices = new WeakMap();

export class WebglDevice {
  /** Once it is true, this device's objects are gone for good, and deleting one would be an error. */
  lost = false;
  #state;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {any} state
   */
  constructor(gl, state) {
    this.gl = gl;
    this.#state = state;
    this.largestSide = 2 ** Math.floor(Math.log2(gl.getParameter(gl.MAX_TEXTURE_SIZE)));
    /** Ours are the last units but one, which three.js leaves free. */
    this.firstUnit = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1 - TEXTURE_COUNT;
    this.multiDraw = gl.getExtension('WEBGL_multi_draw');
    gl.canvas.addEventListener('webglcontextlost', () => (this.lost = true), { once: true });
  }

  /** @param {{state: object, getContext(): any}} renderer a WebGLRenderer, or a WebGL back end */
  static of(renderer) {
    const { state } = renderer;
    return devices.get(state) ?? WebglDevice.#add(renderer);
  }

  /** @param {{state: object, getContext(): any}} renderer */
  static #add(renderer) {
    return remember(
      devices,
      renderer.state,
      (state) => new WebglDevice(renderer.getContext(), state),
    );
  }

  /**
   * @param {number} number of the texture in shading/language.js
   * @param {WebGLTexture} texture
   */
  bindTexture(number, texture) {
    const { gl } = this;
    this.#state.bindTexture(gl.TEXTURE_2D, texture, gl.TEXTURE0 + this.firstUnit + number);
  }

  /** @param {WebGLTexture} texture */
  #bindForUpload(texture) {
    this.#state.activeTexture(this.gl.TEXTURE0 + this.firstUnit);
    this.bindTexture(0, texture);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  createTexture(width, height) {
    const { gl } = this;
    const texture = gl.createTexture();
    this.#bindForUpload(texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    // On Direct3D, `texImage2D` would allocate a whole chain of mipmaps.
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, width, height);
    return texture;
  }

  /** @type {import('../drawing/gpu-copies.js').Device['writeTexture']} */
  writeTexture(texture, x, y, columns, rows, words, offset) {
    const { gl } = this;
    this.#bindForUpload(texture);
    // Older releases of three.js keep no cache of these.
    const unpacker = this.#state.pixelStorei ? this.#state : gl;
    for (const name of UNPACKING) unpacker.pixelStorei(gl[name], false);
    const [format, type] = [gl.RGBA_INTEGER, gl.UNSIGNED_INT];
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, columns, rows, format, type, words, offset);
  }

  /** @param {WebGLTexture} texture */
  deleteTexture(texture) {
    if (!this.lost) this.gl.deleteTexture(texture);
  }
}

/** A list of indices in one context's buffer. */
export class IndexBuffer {
  #device;
  #list;
  #buffer;
  #capacity = 0;
  #version = 0;

  /**
   * @param {WebglDevice} device
   * @param {Source} list
   */
  constructor(device, list) {
    this.#device = new WeakRef(device);
    this.#list = list;
    this.#buffer = device.gl.createBuffer();
  }

  /**
   * Sends one span, since on Apple's GPUs each write copies the whole of a buffer that is in use.
   * @param {WebglDevice} device
   */
  upload({ gl }) {
    const list = this.#list;
    const { count, version } = list;
    const grows = count > this.#capacity;
    const changes = grows ? [0, count] : list.changesSince(this.#version);
    if (changes.length) {
      const [first, end] = [changes[0], changes[changes.length - 2] + changes[changes.length - 1]];
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
      if (grows) this.#capacity = Math.max(count, Math.ceil(1.5 * this.#capacity));
      // On Direct3D every draw copies a buffer that is said to be dynamic.
      if (grows) gl.bufferData(gl.ARRAY_BUFFER, 4 * this.#capacity, gl.STATIC_DRAW);
      gl.bufferSubData(gl.ARRAY_BUFFER, 4 * first, list.pack(), first, end - first);
    }
    this.#version = version;
    return this.#buffer;
  }

  dispose() {
    const device = this.#device.deref();
    if (device && !device.lost) device.gl.deleteBuffer(this.#buffer);
  }
}
