/** Textures and attributes for either back end of WebGPURenderer. */
import {
  ExternalTexture,
  InstancedBufferAttribute,
  NearestFilter,
  RGBAIntegerFormat,
  UnsignedIntType,
} from 'three/webgpu';
import { remember } from '../../base/remember.js';
import { ThreeGlDevice } from '../internals/gl-state.js';

/** @import { Source } from '../../for-adapters.js' */
/** @import { Device } from '../drawing/gpu-copies.js' */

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

/** @type {(gpu: any) => import('../../for-adapters.js').Device} */
const webgpuDevice = (gpu) => ({
  largestSide: gpu.limits.maxTextureDimension2D,
  createTexture: (width, height) =>
    gpu.createTexture({ size: { width, height }, format: 'rgba32uint', usage: TEXTURE_USAGE }),
  writeTexture(texture, rectangles) {
    for (const { x, y, columns, rows, words, offset } of rectangles) {
      const texels = words.subarray(offset, offset + 4 * columns * rows);
      const layout = { bytesPerRow: texels.byteLength / rows };
      gpu.queue.writeTexture({ texture, origin: [x, y] }, texels, layout, [columns, rows]);
    }
  },
  deleteTexture: (texture) => texture.destroy(),
});

/**
 * A device whose textures nodes can read. three.js would upload the whole of its own texture at each change.
 * @param {any} backend
 * @returns {Device}
 */
function wrappingDevice(backend) {
  const native = backend.isWebGPUBackend ? webgpuDevice(backend.device) : ThreeGlDevice.of(backend);
  return {
    textures: new WeakMap(),
    largestSide: native.largestSide,
    createTexture(width, height) {
      const texture = new ExternalTexture(native.createTexture(width, height));
      // A binding notices another texture by its version.
      return Object.assign(texture, INTEGER_TEXELS, { version: texture.id });
    },
    writeTexture: (texture, rectangles) => native.writeTexture(texture.sourceTexture, rectangles),
    deleteTexture: (texture) =>
      afterThisRender(() => {
        native.deleteTexture(texture.sourceTexture);
        texture.dispose();
      }),
  };
}

/** @type {WeakMap<object, Device>} */
const devices = new WeakMap();

/** @param {{backend: object}} renderer */
export const deviceOf = ({ backend }) => remember(devices, backend, wrappingDevice);

/** One range of a list, as an attribute. A draw cannot start inside one, so each range has its own. */
export class IndexAttribute {
  #list;
  /** @type {InstancedBufferAttribute | undefined} */
  #attribute;
  #filledFor = [-1, 0, 0];

  /** @param {Source} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {{first: number, count: number}} span */
  upload({ first, count }) {
    const { version } = this.#list;
    const wanted = [version, first, count];
    if (wanted.every((each, k) => each === this.#filledFor[k])) return this.#attribute;
    this.#filledFor = wanted;
    if (!this.#attribute || this.#attribute.count < count) {
      this.dispose();
      this.#attribute = new InstancedBufferAttribute(new Uint32Array(Math.ceil(1.5 * count)), 1);
    }
    const attribute = this.#attribute;
    // A copy, since a render inside this one may move the heap before three.js uploads it.
    const { buffer, byteOffset } = this.#list.pack();
    attribute.array.set(new Uint32Array(buffer, byteOffset + 4 * first, count));
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(0, count);
    attribute.needsUpdate = true;
    return attribute;
  }

  dispose() {
    const attribute = this.#attribute;
    afterThisRender(() => attribute?.dispose());
  }
}
