import { uploadRanges } from './upload-ranges.js';

/** @import { Source } from '../core/source.js' */

/** @typedef {Source | {pack(): Float32Array, version?: undefined}} Uploadable without a version, it is sent whole each time */

/** @type {(method: string, bytes: number, kind: string) => RangeError} */
export const tooLarge = (method, bytes, kind) =>
  new RangeError(`${method}: this context cannot hold ${bytes} bytes in one ${kind}`);

/**
 * Keeps a copy of a source on one device up to date, through edits and growth. A subclass says where
 * the copy is: in a buffer or in a texture.
 * @abstract
 */
export class GpuCopy {
  capacityBytes = 0;
  #device;
  #source;
  #kind;
  #callCost;
  /** The source's version that the copy has, or -1. */
  #version = -1;
  /** In floats. */
  #stride = 0;

  /**
   * @param {{gl?: WebGL2RenderingContext}} device
   * @param {Uploadable} source
   * @param {'buffer' | 'texture'} kind
   * @param {number} callCost how many bytes could be sent in the time that one more call takes
   */
  constructor(device, source, kind, callCost) {
    this.#device = device;
    this.#source = source;
    this.#kind = kind;
    this.#callCost = callCost;
  }

  /**
   * Sends what has changed, and returns the number of bytes.
   * @param {string} method
   */
  upload(method) {
    const source = this.#source;
    if (source.version === this.#version) return 0;
    const floats = source.pack();
    if (floats.byteLength > this.capacityBytes && !this.#grow(method, floats.byteLength)) return 0;
    let ranges = [0, floats.length];
    if (source.version !== undefined && this.#version >= 0) {
      this.#stride ||= source.drawInfo().stride / 4;
      ranges = uploadRanges(source, this.#version, this.#stride, this.#callCost);
    }
    // GL would take a length of 0 to mean the rest of the view.
    const sent = ranges[1] ? this.write(floats, ranges) : 0;
    this.#version = source.version ?? -1;
    return sent;
  }

  /**
   * False if the context was lost meanwhile.
   * @param {string} method
   * @param {number} needed in bytes
   */
  #grow(method, needed) {
    // Exact at first, since most sources never grow; then with room, if the GPU has it.
    const roomy = Math.floor((this.capacityBytes * 1.5) / 4) * 4;
    this.#version = -1;
    this.capacityBytes = (roomy > needed && this.allocate(roomy)) || this.allocate(needed);
    if (this.capacityBytes || this.#device.gl?.isContextLost()) return this.capacityBytes > 0;
    throw tooLarge(method, needed, this.#kind);
  }

  /**
   * Discards the contents. Returns the bytes that there is room for, or 0 if the GPU refused.
   * @abstract
   * @param {number} _bytes
   * @returns {number}
   */
  allocate(_bytes) {
    return 0;
  }

  /**
   * Returns the bytes sent.
   * @abstract
   * @param {Float32Array} _floats
   * @param {number[]} _ranges `start, length` pairs, in floats
   * @returns {number}
   */
  write(_floats, _ranges) {
    return 0;
  }
}
