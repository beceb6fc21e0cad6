/** Copies of records on the GPU, for whichever renderers draw them. None of this waits for the GPU. */
import {
  losesContext,
  TEXEL_BYTES,
  TEXTURE_CALL_COST,
  textureShapeFor,
  uploadRanges,
  writeTexels,
} from '../../for-adapters.js';
import { Shared } from './shared.js';

/** @import { Source } from '../../for-adapters.js' */

/**
 * A WebGL context or a WebGPU device. Its textures have four 32-bit integers a texel.
 * @typedef {object} Device
 * @property {number} largestSide of a texture: a power of two
 * @property {(width: number, height: number) => any} createTexture
 * @property {(texture: any, ...rectangle: Parameters<import('../../for-adapters.js').RectangleWriter>) => void} writeTexture
 * @property {(texture: any) => void} deleteTexture
 */

/** One source in one device's texture. */
class TextureCopy {
  #device;
  #source;
  /** In floats. */
  #stride;
  /** @type {any} */
  #texture;
  #width = 0;
  #capacityBytes = 0;
  #version = -1;

  /**
   * @param {Device} device
   * @param {Source} source
   */
  constructor(device, source) {
    this.#device = new WeakRef(device);
    this.#source = source;
    this.#stride = source.drawInfo().stride / 4;
  }

  /**
   * Sends what has changed, and returns the texture.
   * @param {Device} device
   */
  upload(device) {
    if (this.#source.version !== this.#version) this.#send(device);
    return this.#texture;
  }

  /** @param {Device} device */
  #send(device) {
    const source = this.#source;
    const floats = source.pack();
    const needed = Math.max(floats.byteLength, TEXEL_BYTES);
    if (needed > this.#capacityBytes) this.#grow(device, needed);
    const ranges =
      this.#version < 0
        ? [0, floats.length]
        : uploadRanges(source, this.#version, this.#stride, TEXTURE_CALL_COST);
    writeTexels(floats, ranges, this.#width, device.writeTexture.bind(device, this.#texture));
    this.#version = source.version;
  }

  /**
   * Exact at first, since most sources never grow; then with room, if the device has it.
   * @param {Device} device
   * @param {number} needed in bytes
   */
  #grow(device, needed) {
    const shape = [Math.max(needed, 1.5 * this.#capacityBytes), needed]
      .map((bytes) => textureShapeFor(bytes, device.largestSide))
      .map(({ width, height }) => [width, height + +losesContext(width * height * TEXEL_BYTES)])
      .find(([, height]) => height <= device.largestSide);
    if (!shape)
      throw new RangeError(`This GPU cannot hold ${needed} bytes of instances in a texture`);
    this.dispose();
    const [width, height] = shape;
    this.#texture = device.createTexture(width, height);
    this.#width = width;
    this.#capacityBytes = width * height * TEXEL_BYTES;
    this.#version = -1;
  }

  dispose() {
    if (this.#texture) this.#device.deref()?.deleteTexture(this.#texture);
  }
}

/**
 * One source's copy on each device. It keeps no renderer alive.
 * @template {{upload(device: any): unknown, dispose(): void}} Copy
 */
export class Copies {
  /** @type {WeakMap<Device, Copy>} */
  #byDevice = new WeakMap();
  /** @type {WeakRef<Copy>[]} */
  #all = [];
  #source;
  #CopyClass;

  /**
   * @param {Source} source
   * @param {new (device: any, source: Source) => Copy} CopyClass
   */
  constructor(source, CopyClass) {
    this.#source = source;
    this.#CopyClass = CopyClass;
  }

  /**
   * Sends what has changed, and returns the device's texture or buffer.
   * @param {Device} device
   */
  on(device) {
    let copy = this.#byDevice.get(device);
    if (!copy) {
      this.#byDevice.set(device, (copy = new this.#CopyClass(device, this.#source)));
      this.#all.push(new WeakRef(copy));
    }
    return copy.upload(device);
  }

  dispose() {
    for (const copy of this.#all) copy.deref()?.dispose();
  }
}

/** @param {Source} source */
export const texturesOf = (source) => new Copies(source, TextureCopy);

/** So that each buffer is on the GPU once, for all its meshes, parts and cameras. */
export const sharedTextures = new Shared(texturesOf);
