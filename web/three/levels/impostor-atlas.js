/** Averages the samples of a bake into an impostor's textures. */
import { Color } from 'three';
import {
  bytesOfTexture,
  COLOR,
  FINISH,
  firstMipmapOf,
  GLOW,
  MIPMAPS,
  startOfMipmap,
  SURFACE,
} from './impostor-textures.js';
import { VIEW_TEXELS, VIEWS } from './impostor-views.js';

/** @import { Vector3 } from 'three' */
/** @import { Language, Value } from '../../shading/language.js' */

/** Samples along each side of a texel. Thin twigs and needles fall between fewer. */
export const SAMPLES = 3;

/** Where each of a texel's sums starts. A sample counts for as much as it covers. */
const SUMS = {
  color: 0,
  coverage: 3,
  normal: 4,
  depth: 7,
  roughness: 8,
  metalness: 9,
  // Brightness: of what takes the tint, of the main material, and of all.
  tinted: 10,
  main: 11,
  brightness: 12,
  occlusion: 13,
  // The glow up to 1, the rest of it, and how much has such a rest.
  glow: 14,
  glare: 17,
  glaring: 20,
};
const CHANNELS = 21;

/** In bytes. Finer steps would not show, and would make a saved impostor much larger. */
const STEPS = { color: 2, normal: 6, depth: 3 };
/** @type {(value: number, step: number) => number} */
const inSteps = (value, step) => step * Math.round(value / step);

/**
 * What a bake draws in each pass. It blends as the model does, so each value is in a colour's place.
 * @param {Language} $
 * @param {Record<'color' | 'normal' | 'depth' | 'roughness' | 'metalness' | 'occlusion' | 'glow' | 'traits' | 'pass', Value>} surface
 *   The normal is in view space, the depth from -1 to 1, and the glow at most 1. `traits` is as BakingTraits
 *   in materials.js.
 */
export function encodeSurface($, surface) {
  const { color, normal, depth, roughness, metalness, occlusion, glow, traits, pass } = surface;
  const isLit = $.step(traits.z, 0);
  const passes = [
    color.mul(isLit).sqrt(),
    normal.mul(0.5).add(0.5),
    // A black metal reflects no light.
    $.vec3(depth.mul(0.5).add(0.5), roughness, metalness.max(isLit.oneMinus())),
    $.vec3(occlusion, traits.x, traits.y),
    glow.add(color.mul(traits.z)).sqrt(),
  ];
  return passes.reduce((earlier, each, k) => $.mix(earlier, each, $.step(k, pass)));
}

/**
 * Whether a bake leaves out a sample that alpha-to-coverage would.
 * @type {($: Language, alpha: Value, pixel: Value) => Value}
 */
export const isUncovered = ($, alpha, pixel) =>
  alpha.lessThan(pixel.dot($.vec2(0.7548777, 0.5698403)).fract());

/**
 * The summed RGB and coverage of a picture from the first pass.
 * @param {Uint8Array} bytes
 */
export function totalColorOf(bytes) {
  const total = [0, 0, 0, 0];
  for (let at = 0; at < bytes.length; at += 4)
    for (let k = 0; k < 4 && bytes[at + 3]; k++) total[k] += bytes[at + k] ** 2 / bytes[at + 3];
  return total;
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

/**
 * How much of a texel's glow above 1 is kept. A screen clips a small lamp before it averages it, and filtering
 * would spread the rest over the dark around it. So only the inside of a lamp keeps that.
 * @type {(sums: Float32Array, at: number, side: number) => number}
 */
function glaringAround(sums, at, side) {
  let least = 1;
  for (const step of [0, -1, 1, -side, side]) {
    const next = at + step * CHANNELS;
    if (sums[next + SUMS.coverage])
      least = Math.min(least, sums[next + SUMS.glaring] / sums[next + SUMS.coverage]);
  }
  return least ** 3;
}

/** Linear values, in 4096 steps, as sRGB bytes. */
const srgbTable = () =>
  Uint8Array.from({ length: 4097 }, (_, k) =>
    Math.round(255 * new Color().setScalar(k / 4096).convertLinearToSRGB().r),
  );

export class Atlas {
  #srgb = srgbTable();
  #glow;
  /** Of the finest texels, how many have met the model, and how many of those only in part. */
  #counts = { hit: 0, partly: 0 };
  /** The sum of the colours of all that has the main material. */
  mainColor = [0, 0, 0];
  /** For each mipmap, what to multiply the summed RGB and coverage by. */
  thickening = Array(MIPMAPS).fill([1, 1, 1, 1]);

  /**
   * @param {number} glow what a glow of 1 in the bake stands for; 0 if nothing glows
   * @param {boolean} isOccluded
   */
  constructor(glow, isOccluded) {
    this.#glow = glow;
    const kinds = [COLOR, SURFACE, FINISH, ...(glow || isOccluded ? [GLOW] : [])];
    this.textures = kinds.map((texture) => new Uint8Array(bytesOfTexture(texture)));
    this.passCount = glow ? 5 : 4;
  }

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
  addView(column, row, { passes, topFirst }, axes) {
    const side = VIEW_TEXELS * SAMPLES;
    const sums = new Float32Array(VIEW_TEXELS ** 2 * CHANNELS);
    for (let y = 0; y < side; y++) {
      let from = 4 * side * (VIEWS * (topFirst ? side - 1 - y : y) + column);
      for (let x = 0; x < side; x++, from += 4) {
        const texel = Math.floor(y / SAMPLES) * VIEW_TEXELS + Math.floor(x / SAMPLES);
        if (passes[0][from + 3]) this.#addSample(sums, texel * CHANNELS, passes, from, axes);
      }
    }
    const pyramid = [sums];
    for (let size = VIEW_TEXELS / 2; size >= 1; size /= 2)
      pyramid.push(halved(pyramid[pyramid.length - 1], size));
    for (let at = SUMS.coverage; at < sums.length; at += CHANNELS) {
      if (sums[at]) this.#counts.hit++;
      if (sums[at] % SAMPLES ** 2) this.#counts.partly++;
    }
    for (let mipmap = 0; mipmap < MIPMAPS; mipmap++) this.#write(column, row, mipmap, pyramid);
  }

  /**
   * @param {Float32Array} sums
   * @param {number} at
   * @param {Uint8Array[]} passes as `encodeSurface` draws them, times their alpha
   * @param {number} from
   * @param {Vector3[]} axes
   */
  #addSample(sums, at, passes, from, axes) {
    // prettier-ignore
    const colors = passes[0], normals = passes[1], surface = passes[2], masks = passes[3], glows = passes[4];
    const perAlpha = 1 / colors[from + 3];
    const covered = colors[from + 3] / 255;
    sums[at + SUMS.coverage] += covered;
    for (let k = 0; k < 3; k++) {
      const color = (colors[from + k] * perAlpha) ** 2 * covered;
      const main = color * masks[from + 2] * perAlpha;
      sums[at + SUMS.color + k] += color;
      sums[at + SUMS.depth + k] += surface[from + k] / 255;
      sums[at + SUMS.brightness] += color;
      sums[at + SUMS.tinted] += color * masks[from + 1] * perAlpha;
      sums[at + SUMS.main] += main;
      this.mainColor[k] += main;
      if (!glows) continue;
      const glow = (glows[from + k] * perAlpha) ** 2 * this.#glow;
      sums[at + SUMS.glow + k] += Math.min(glow, 1) * covered;
      sums[at + SUMS.glare + k] += Math.max(glow - 1, 0) * covered;
    }
    sums[at + SUMS.occlusion] += masks[from] / 255;
    if (
      glows &&
      (Math.max(glows[from], glows[from + 1], glows[from + 2]) * perAlpha) ** 2 * this.#glow > 1
    )
      sums[at + SUMS.glaring] += covered;

    // prettier-ignore
    const right = axes[0], up = axes[1], toEye = axes[2];
    // prettier-ignore
    const a = normals[from] * perAlpha - 0.5, b = normals[from + 1] * perAlpha - 0.5, c = normals[from + 2] * perAlpha - 0.5;
    // prettier-ignore
    const nx = a * right.x + b * up.x + c * toEye.x, ny = a * right.y + b * up.y + c * toEye.y, nz = a * right.z + b * up.z + c * toEye.z;
    const scale =
      2 * covered * Math.sqrt((a * a + b * b + c * c) / (nx * nx + ny * ny + nz * nz) || 0);
    sums[at + SUMS.normal] += nx * scale;
    sums[at + SUMS.normal + 1] += ny * scale;
    sums[at + SUMS.normal + 2] += nz * scale;
  }

  /**
   * Colours and normals are times their coverage, so that filtering weighs them by it. For its other values
   * an empty texel takes those of the first coarser one that is not empty.
   * @param {number} column
   * @param {number} row
   * @param {number} mipmap
   * @param {Float32Array[]} pyramid
   */
  #write(column, row, mipmap, pyramid) {
    const [side, own] = [VIEW_TEXELS >> mipmap, pyramid[mipmap]];
    const [color, surface, finish, glow] = this.textures.map(({ buffer }, texture) =>
      mipmap < firstMipmapOf(texture)
        ? undefined
        : new Uint8ClampedArray(buffer, startOfMipmap(texture, mipmap)),
    );
    const thickening = this.thickening[mipmap];
    const samples = (SAMPLES << mipmap) ** 2 / thickening[3];
    const toSrgb = (/** @type {number} */ value) =>
      this.#srgb[Math.round(4096 * Math.min(value, 1))];
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        const at = (y * side + x) * CHANNELS;
        const to = 4 * ((row * side + y) * VIEWS * side + column * side + x);
        const perSample = 1 / Math.max(samples, own[at + SUMS.coverage]);
        let [up, from] = [0, at];
        while (!pyramid[mipmap + up][from + SUMS.coverage] && mipmap + up + 1 < pyramid.length)
          from = ((y >> ++up) * (side >> up) + (x >> up)) * CHANNELS;
        const near = pyramid[mipmap + up];
        const share = 1 / (near[from + SUMS.coverage] || 1);
        for (let k = 0; k < 3 && color && surface; k++) {
          color[to + k] = inSteps(
            toSrgb((own[at + SUMS.color + k] * perSample * thickening[k]) / thickening[3]),
            STEPS.color,
          );
          surface[to + k] =
            127 + inSteps(127 * own[at + SUMS.normal + k] * perSample, STEPS.normal);
          color[to + 3] = 255 * own[at + SUMS.coverage] * perSample;
          surface[to + 3] = inSteps(255 * near[from + SUMS.depth] * share, STEPS.depth);
        }
        for (let k = 0; k < 2 && finish; k++) {
          finish[to + k] = 255 * near[from + SUMS.roughness + k] * share;
          finish[to + 2 + k] = (255 * near[from + SUMS.tinted + k]) / near[from + SUMS.brightness];
        }
        const glaring = glow && this.#glow > 1 ? glaringAround(near, from, side >> up) : 0;
        for (let k = 0; k < 3 && glow; k++) {
          const sum = near[from + SUMS.glow + k] + glaring * near[from + SUMS.glare + k];
          glow[to + k] = toSrgb((sum * share) / (this.#glow || 1));
          glow[to + 3] = 255 * near[from + SUMS.occlusion] * share;
        }
      }
    }
  }
}
