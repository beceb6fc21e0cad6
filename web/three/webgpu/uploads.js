/** Copies of records and lists, for either back end of WebGPURenderer. */
import {
  ExternalTexture,
  InstancedBufferAttribute,
  NearestFilter,
  RGBAIntegerFormat,
  UnsignedIntType,
} from 'three/webgpu';
import { GpuTexture } from '../../index.js';
import {
  remember,
  TEXEL_BYTES,
  TEXTURE_CALL_COST,
  textureShapeFor,
  uploadRanges,
  writeTexels,
} from '../../instances/for-adapters.js';
import { Shared } from '../shared.js';

/** @import { Source } from '../../instances/for-adapters.js' */

/** TEXTURE_BINDING and COPY_DST. */
const TEXTURE_USAGE = 4 | 2;

export const INTEGER_TEXELS = {
  format: RGBAIntegerFormat,
  type: UnsignedIntType,
  minFilter: NearestFilter,
  magFilter: NearestFilter,
  generateMipmaps: false,
  flipY: false,
};

/**
 * A render that has been encoded, but not yet sent, may still read it.
 * @param {() => void} free
 */
const afterThisRender = (free) => queueMicrotask(free);

/** What a GpuTexture is to WebGL. */
class DeviceTexture {
  /** @type {any} */
  texture;
  #device;
  #source;
  #stride;
  #capacityBytes = 0;
  #version = -1;

  /**
   * @param {any} device
   * @param {Source} source
   */
  constructor(device, source) {
    this.#device = device;
    this.#source = source;
    this.#stride = source.drawInfo().stride / 4;
  }

  upload() {
    const source = this.#source;
    const floats = source.pack();
    const needed = Math.max(floats.byteLength, TEXEL_BYTES);
    if (needed > this.#capacityBytes) this.#grow(needed);
    const ranges =
      this.#version < 0
        ? [0, floats.length]
        : uploadRanges(source, this.#version, this.#stride, TEXTURE_CALL_COST);
    const { texture } = this;
    writeTexels(floats, ranges, texture.width, (x, y, columns, rows, words, offset) =>
      this.#device.queue.writeTexture(
        { texture, origin: [x, y] },
        words.subarray(offset, offset + 4 * columns * rows),
        { bytesPerRow: columns * TEXEL_BYTES },
        [columns, rows],
      ),
    );
    this.#version = source.version;
  }

  /** @param {number} needed in bytes */
  #grow(needed) {
    const largest = this.#device.limits.maxTextureDimension2D;
    const shape = [Math.max(needed, 1.5 * this.#capacityBytes), needed]
      .map((bytes) => textureShapeFor(bytes, largest))
      .find(({ height }) => height <= largest);
    if (!shape)
      throw new RangeError(
        `WebGPURenderer: this device cannot hold ${needed} bytes of instances in one texture`,
      );
    this.dispose();
    this.texture = this.#device.createTexture({
      size: shape,
      format: 'rgba32uint',
      usage: TEXTURE_USAGE,
    });
    this.#capacityBytes = shape.width * shape.height * TEXEL_BYTES;
    this.#version = -1;
  }

  dispose() {
    const { texture } = this;
    afterThisRender(() => texture?.destroy());
  }
}

/** One source in one renderer. three.js would upload all of a texture of its own at each change. */
class Copy {
  #source;
  #storage;
  #version = -1;
  /** @type {ExternalTexture | undefined} */
  #external;

  /**
   * @param {any} backend
   * @param {Source} source
   */
  constructor(backend, source) {
    this.#source = source;
    this.#storage = backend.isWebGPUBackend
      ? new DeviceTexture(backend.device, source)
      : new GpuTexture(backend.getContext(), source);
  }

  upload() {
    const { version } = this.#source;
    if (version === this.#version) return this.#external;
    this.#storage.upload();
    this.#version = version;
    const { texture } = this.#storage;
    if (this.#external?.sourceTexture !== texture) {
      const old = this.#external;
      afterThisRender(() => old?.dispose());
      const external = new ExternalTexture(texture);
      // A binding notices another texture by its version.
      this.#external = Object.assign(external, INTEGER_TEXELS, { version: external.id });
    }
    return this.#external;
  }

  dispose() {
    this.#storage.dispose();
    afterThisRender(() => this.#external?.dispose());
  }
}

/** One source's texture in each renderer. It holds no renderer alive. */
export class Textures {
  #source;
  /** @type {WeakMap<object, Copy>} */
  #copies = new WeakMap();
  /** @type {WeakRef<Copy>[]} */
  #all = [];

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * Sends what has changed.
   * @param {{backend: object}} renderer
   */
  in({ backend }) {
    let copy = this.#copies.get(backend);
    if (!copy) {
      this.#copies.set(backend, (copy = new Copy(backend, this.#source)));
      this.#all.push(new WeakRef(copy));
    }
    return copy.upload();
  }

  dispose() {
    for (const copy of this.#all) copy.deref()?.dispose();
  }
}

/**
 * So each buffer is on the GPU once, for all its meshes, parts and views.
 * @type {Shared<Source, Textures>}
 */
export const sharedTextures = new Shared((source) => new Textures(source));

/** One view's indices. A draw cannot start inside an attribute, so each level and kind has its own. */
export class IndexAttributes {
  #list;
  /** @type {Map<number, {attribute?: InstancedBufferAttribute, version: number, first: number, count: number}>} */
  #ranges = new Map();

  /** @param {Source} list */
  constructor(list) {
    this.#list = list;
  }

  /**
   * @param {{level: number, kind?: number}} part
   * @param {{first: number, count: number}} batch
   */
  of({ level, kind = 0 }, { first, count }) {
    const range = remember(this.#ranges, level * 65536 + kind, () => ({
      attribute: undefined,
      version: -1,
      first,
      count,
    }));
    const { version } = this.#list;
    if (version === range.version && first === range.first && count === range.count)
      return range.attribute;
    let { attribute } = range;
    if (!attribute || attribute.count < count) {
      const old = attribute;
      afterThisRender(() => old?.dispose());
      attribute = new InstancedBufferAttribute(new Uint32Array(Math.ceil(1.5 * count)), 1);
    }
    // A copy, since a render inside this one may move the heap before three.js uploads it.
    const { buffer, byteOffset } = this.#list.pack();
    attribute.array.set(new Uint32Array(buffer, byteOffset + 4 * first, count));
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(0, count);
    attribute.needsUpdate = true;
    return Object.assign(range, { attribute, version, first, count }).attribute;
  }

  dispose() {
    afterThisRender(() => this.#ranges.forEach(({ attribute }) => attribute?.dispose()));
  }
}
