import { lifetimes } from '../core/lifetime.js';
import { DynamicFloatArray } from '../instances/dynamic-float-array.js';
import { uploadRanges } from './upload-ranges.js';

/** @import { Source } from '../core/source.js' */
/** @import { GlObject } from './gl-object.js' */

/**
 * Where a copy is kept: a buffer or a texture.
 * @typedef {object} GpuStorage
 * @property {GlObject<any>} object
 * @property {number} callCost how many bytes could be sent in the time that one more call takes
 * @property {(bytes: number) => number} allocate discards the contents, and returns the bytes that
 *   it has room for; 0 if GL refused
 * @property {(floats: Float32Array, ranges: number[]) => number} write takes `start, length` pairs
 *   in floats, and returns the bytes sent
 */

/** Asking GL whether an allocation worked stalls the page, so smaller ones are taken on trust. */
export const CHECKED_BYTES = 2 ** 20;

/**
 * Chromium's software renderer refuses more than 2^30 bytes, and loses the context over the last
 * few below that.
 * @param {number} bytes
 */
export const losesContext = (bytes) => bytes > 2 ** 30 - 4096 && bytes <= 2 ** 30;

/** @type {(method: string, bytes: number, kind: string) => RangeError} */
export const tooLarge = (method, bytes, kind) =>
  new RangeError(`${method}: this context cannot hold ${bytes} bytes in one ${kind.toLowerCase()}`);

/** Keeps a copy of a source on the GPU up to date: through edits, growth and a lost context. */
export class GpuCopy {
  #gl;
  #source;
  #storage;
  /** In floats. */
  #stride;
  /** The GL object that the two fields below describe. */
  #filled = null;
  #capacityBytes = 0;
  #version = -1;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source | DynamicFloatArray} source
   * @param {GpuStorage} storage
   */
  constructor(gl, source, storage) {
    this.#gl = gl;
    this.#source = source;
    this.#storage = storage;
    this.#stride =
      source instanceof DynamicFloatArray ? source.stride : source.drawInfo().stride / 4;
  }

  /**
   * Sends what has changed, and returns the number of bytes.
   * @param {string} method
   */
  upload(method) {
    const source = this.#source;
    lifetimes.get(source)?.check(method);
    if (this.#gl.isContextLost()) return 0;

    const object = this.#storage.object.in(this.#gl);
    if (object !== this.#filled) {
      this.#filled = object;
      this.#capacityBytes = 0;
      this.#version = -1;
    }
    const tracked = !(source instanceof DynamicFloatArray);
    if (tracked && source.version === this.#version) return 0;

    const floats = source.pack();
    if (floats.byteLength > this.#capacityBytes && !this.#grow(method, floats.byteLength)) return 0;
    const ranges =
      tracked && this.#version >= 0
        ? uploadRanges(source, this.#version, this.#stride, this.#storage.callCost)
        : [0, floats.length];
    const sent = this.#storage.write(floats, ranges);
    if (tracked) this.#version = source.version;
    return sent;
  }

  /**
   * False if the context was lost meanwhile.
   * @param {string} method
   * @param {number} needed in bytes
   */
  #grow(method, needed) {
    // Exact at first, since most sources never grow; then with room, if GL has it.
    const roomy = Math.floor((this.#capacityBytes * 1.5) / 4) * 4;
    this.#version = -1;
    this.#capacityBytes =
      (roomy > needed && this.#storage.allocate(roomy)) || this.#storage.allocate(needed);
    if (this.#gl.isContextLost()) return false;
    if (this.#capacityBytes) return true;
    throw tooLarge(method, needed, this.#storage.object.kind);
  }
}
