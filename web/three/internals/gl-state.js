/**
 * A WebGL context that three.js manages.
 *
 * Relies on: `renderer.state` caching texture bindings and the unpack state, and being new once a context
 * is restored; and on three.js setting the unpack state that it needs before each upload of its own.
 */
import { GlDevice } from '../../for-adapters.js';

/** @type {WeakMap<object, ThreeGlDevice>} by three.js's state */
const devices = new WeakMap();

export class ThreeGlDevice extends GlDevice {
  /** three.js checks none of its own, and a check would wait for the GPU in the middle of a frame. */
  checksAllocations = false;
  /** The copies of sources on this device, for drawing/gpu-copies.js. */
  textures = new WeakMap();
  #state;

  /** @param {{state: any, getContext(): any}} renderer */
  constructor(renderer) {
    super(renderer.getContext());
    const { gl } = this;
    devices.set((this.#state = renderer.state), this);
    /** Our units count down from the last but one. three.js gives out its own from the first. */
    this.topUnit = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 2;
    this.multiDraw = gl.getExtension('WEBGL_multi_draw');
  }

  /** @param {{state: object, getContext(): any}} renderer a WebGLRenderer, or a WebGL back end */
  static of(renderer) {
    return devices.get(renderer.state) ?? new ThreeGlDevice(renderer);
  }

  /**
   * @param {number} number of the texture in shading/variant.js
   * @param {WebGLTexture} texture
   */
  bindTexture(number, texture) {
    const { gl } = this;
    this.#state.bindTexture(gl.TEXTURE_2D, texture, gl.TEXTURE0 + this.topUnit - number);
  }

  /**
   * @param {WebGLTexture} texture
   * @param {() => void} action
   */
  whileBound(texture, action) {
    const { gl } = this;
    this.#state.activeTexture(gl.TEXTURE0 + this.topUnit);
    this.bindTexture(0, texture);
    // Older releases keep no cache of these.
    const unpacker = this.#state.pixelStorei ? this.#state : gl;
    unpacker.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    unpacker.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    action();
  }

  /** three.js enables it again for the next material that needs it. */
  disableFaceCulling() {
    this.#state.disable(this.gl.CULL_FACE);
  }
}
