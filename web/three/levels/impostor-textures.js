/**
 * An impostor's textures. Each is one array of RGBA bytes, with its mipmaps one after another. They are
 * saved as they are, so docs/formats.md describes them.
 */
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  NoColorSpace,
  SRGBColorSpace,
} from 'three';
import { VIEW_TEXELS, VIEWS } from './impostor-views.js';

/** The last is there only for a model that glows, or has an occlusion map. */
export const [COLOR, SURFACE, FINISH, GLOW] = [0, 1, 2, 3];

/** Coarser mipmaps would blur coverage out past the quad's edge, and far forests would thin. */
export const MIPMAPS = 4;

/**
 * The finish and the glow vary little, and so start at half the resolution.
 * @param {number} texture
 */
export const firstMipmapOf = (texture) => Number(texture >= FINISH);

/** @param {number} mipmap */
const sideOf = (mipmap) => (VIEWS * VIEW_TEXELS) >> mipmap;

/** @type {(texture: number, mipmap: number) => number} in bytes */
export const startOfMipmap = (texture, mipmap) =>
  (16 * (sideOf(firstMipmapOf(texture)) ** 2 - sideOf(mipmap) ** 2)) / 3;

/** @param {number} texture */
export const bytesOfTexture = (texture) => startOfMipmap(texture, MIPMAPS);

/**
 * Its texels stay in memory, so it needs no particular renderer, and outlasts a lost context.
 * @param {Uint8Array} bytes
 * @param {number} texture
 */
export function toTexture(bytes, texture) {
  const mipmaps = [];
  for (let k = firstMipmapOf(texture); k < MIPMAPS; k++) {
    const data = bytes.subarray(startOfMipmap(texture, k), startOfMipmap(texture, k + 1));
    mipmaps.push({ data, width: sideOf(k), height: sideOf(k) });
  }
  return Object.assign(new DataTexture(mipmaps[0].data, mipmaps[0].width, mipmaps[0].height), {
    mipmaps,
    colorSpace: texture === COLOR || texture === GLOW ? SRGBColorSpace : NoColorSpace,
    magFilter: LinearFilter,
    minFilter: texture < FINISH ? LinearMipmapLinearFilter : LinearMipmapNearestFilter,
    needsUpdate: true,
  });
}
