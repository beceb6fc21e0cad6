/** Averages the samples of a bake into an impostor's textures. */
import {
  Color,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  NoColorSpace,
  SRGBColorSpace,
} from 'three';
import { MIPMAPS } from './impostor-shading.js';
import { VIEW_TEXELS, VIEWS } from './impostor-views.js';

/** @import { Vector3 } from 'three' */
/** @import { Language, Value } from '../../shading/language.js' */

/** Samples along each side of a texel. Thin twigs and needles fall between fewer. */
export const SAMPLES = 3;

/** A texel's sums, four for each texture. The fourth is the number of samples that hit the model. */
const [CHANNELS, HITS] = [12, 3];

/**
 * What a bake draws in each of its two passes, as bytes that `Atlas.addView` reads. A depth of 0 is the
 * background.
 * @param {Language} $
 * @param {Record<'color' | 'normal' | 'depth' | 'roughness' | 'metalness' | 'occlusion' | 'tinted', Value>} surface
 *   the normal is in view space, and the depth from -1 to 1
 */
export function encodeSurface(
  $,
  { color, normal, depth, roughness, metalness, occlusion, tinted },
) {
  /** @type {(share: Value, most: number) => Value} */
  const steps = (share, most) => share.clamp(0, 1).mul(most).add(0.5).floor();
  return [
    $.vec4(color.sqrt(), steps(roughness, 127).mul(2).add(tinted).div(255)),
    $.vec4(
      normal.xy.mul(0.5).add(0.5),
      depth
        .mul(0.5)
        .add(0.5)
        .max(1 / 255),
      steps(metalness, 15).mul(16).add(steps(occlusion, 15)).div(255),
    ),
  ];
}

/**
 * Adds up each two by two texels.
 * @param {Float32Array} sums
 * @param {number} side of the result
 */
function halved(sums, side) {
  const half = new Float32Array(side * side * CHANNELS);
  for (let y = 0, from = 0; y < 2 * side; y++) {
    for (let x = 0; x < 2 * side; x++) {
      const to = ((y >> 1) * side + (x >> 1)) * CHANNELS;
      for (let k = 0; k < CHANNELS; k++) half[to + k] += sums[from++];
    }
  }
  return half;
}

/** Linear values, in 4096 steps, as sRGB bytes. */
const srgbTable = () =>
  Uint8Array.from({ length: 4097 }, (_, k) =>
    Math.round(255 * new Color().setScalar(k / 4096).convertLinearToSRGB().r),
  );

export class Atlas {
  #srgb = srgbTable();
  /** For each mipmap, each texture's bytes. */
  #mipmaps = Array.from({ length: MIPMAPS }, (_, level) =>
    [0, 1, 2].map(() => new Uint8ClampedArray(4 * ((VIEWS * VIEW_TEXELS) >> level) ** 2)),
  );
  /** Of the finest texels, how many have met the model, and how many of those only in part. */
  #counts = { hit: 0, partly: 0 };

  get hasContent() {
    return this.#counts.hit > 0;
  }

  /** Whether it is like leaves. Of a solid, only the outline is partly covered. */
  get isPorous() {
    return this.#counts.partly > this.#counts.hit / 3;
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {{passes: Uint8Array[], topFirst: boolean}} strip of a whole row of views
   * @param {Vector3[]} axes turn a normal from the view's space into the model's
   */
  addView(column, row, { passes: [first, second], topFirst }, [right, up, toEye]) {
    const side = VIEW_TEXELS * SAMPLES;
    const sums = new Float32Array(VIEW_TEXELS ** 2 * CHANNELS);
    for (let y = 0; y < side; y++) {
      let from = 4 * side * (VIEWS * (topFirst ? side - 1 - y : y) + column);
      for (let x = 0; x < side; x++, from += 4) {
        if (!second[from + 2]) continue;
        const at = (Math.floor(y / SAMPLES) * VIEW_TEXELS + Math.floor(x / SAMPLES)) * CHANNELS;
        for (let k = 0; k < 3; k++) sums[at + k] += (first[from + k] / 255) ** 2;
        sums[at + HITS]++;

        // prettier-ignore
        const a = second[from] / 127.5 - 1, b = second[from + 1] / 127.5 - 1, c = Math.sqrt(Math.max(0, 1 - a * a - b * b));
        // prettier-ignore
        const nx = a * right.x + b * up.x + c * toEye.x, ny = a * right.y + b * up.y + c * toEye.y, nz = a * right.z + b * up.z + c * toEye.z;
        const half = 0.5 / Math.sqrt(nx * nx + ny * ny + nz * nz);
        sums[at + 4] += 0.5 + nx * half;
        sums[at + 5] += 0.5 + ny * half;
        sums[at + 6] += 0.5 + nz * half;
        sums[at + 7] += second[from + 2] / 255;

        sums[at + 8] += (first[from + 3] >> 1) / 127;
        sums[at + 9] += (second[from + 3] >> 4) / 15;
        sums[at + 10] += (second[from + 3] & 15) / 15;
        sums[at + 11] += first[from + 3] & 1;
      }
    }
    const pyramid = [sums];
    for (let size = VIEW_TEXELS / 2; size >= 1; size /= 2)
      pyramid.push(halved(pyramid[pyramid.length - 1], size));
    for (let at = HITS; at < sums.length; at += CHANNELS) {
      if (sums[at]) this.#counts.hit++;
      if (sums[at] % SAMPLES ** 2) this.#counts.partly++;
    }
    for (let level = 0; level < MIPMAPS; level++) this.#write(column, row, level, pyramid);
  }

  /**
   * Coverage is the true share of the samples, in every mipmap. An empty texel takes its other values from
   * the first coarser one that is not empty, so that filtering draws no dark fringe.
   * @param {number} column
   * @param {number} row
   * @param {number} level
   * @param {Float32Array[]} pyramid
   */
  #write(column, row, level, pyramid) {
    const side = VIEW_TEXELS >> level;
    const [color, surface, finish] = this.#mipmaps[level];
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        let [up, from] = [0, (y * side + x) * CHANNELS];
        const to = 4 * ((row * side + y) * VIEWS * side + column * side + x);
        color[to + 3] = (255 * pyramid[level][from + HITS]) / (SAMPLES << level) ** 2;
        while (!pyramid[level + up][from + HITS] && level + up + 1 < pyramid.length)
          from = ((y >> ++up) * (side >> up) + (x >> up)) * CHANNELS;
        const sums = pyramid[level + up];
        const share = 1 / (sums[from + HITS] || 1);
        for (let k = 0; k < 4; k++) {
          if (k < HITS) color[to + k] = this.#srgb[Math.round(4096 * sums[from + k] * share)];
          surface[to + k] = 255 * sums[from + 4 + k] * share;
          finish[to + k] = 255 * sums[from + 8 + k] * share;
        }
      }
    }
  }

  /** Their texels stay in memory, so they need no particular renderer, and outlast a lost context. */
  toTextures() {
    // Leaves choose their mipmaps by noise.
    const minFilter = this.isPorous ? LinearMipmapNearestFilter : LinearMipmapLinearFilter;
    return [0, 1, 2].map((k) => {
      const all = this.#mipmaps.map((textures, level) => {
        const side = (VIEWS * VIEW_TEXELS) >> level;
        return { data: new Uint8Array(textures[k].buffer), width: side, height: side };
      });
      // The finish varies little, and so has half the resolution.
      const mipmaps = all.slice(k === 2 ? 1 : 0);
      return Object.assign(new DataTexture(mipmaps[0].data, mipmaps[0].width, mipmaps[0].height), {
        mipmaps,
        colorSpace: k ? NoColorSpace : SRGBColorSpace,
        magFilter: LinearFilter,
        minFilter,
        needsUpdate: true,
      });
    });
  }
}
