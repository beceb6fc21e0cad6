/** Textures for either back end of WebGPURenderer. */
import { ExternalTexture, NearestFilter, RGBAIntegerFormat, UnsignedIntType } from 'three/webgpu';
import { remember } from '../../base/remember.js';
import { ThreeGlDevice } from '../internals/gl-state.js';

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
    gl: native.gl,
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
