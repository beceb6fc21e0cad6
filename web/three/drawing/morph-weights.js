/** The weights of an InstancedMesh's `morphTexture`: a row for each instance, with the base's weight first. */
import { DataTexture, FloatType, RedFormat } from 'three';
import { POSES } from '../shading/variant.js';
import { StaticSource, TEXEL_FIELDS } from './static-source.js';

/** @import { Variant } from '../shading/variant.js' */

/**
 * A texture with a row for each of `count` instances: the one given, or a larger copy of it.
 * @param {DataTexture | null} texture
 * @param {number} targets
 * @param {number} count
 */
export function weightsFor(texture, targets, count) {
  if (texture && texture.image.height >= count) return texture;
  const width = texture?.image.width ?? targets + 1;
  const data = new Float32Array(width * count).map((_, k) => Number(k % width === 0));
  data.set(texture?.image.data ?? []);
  return new DataTexture(data, width, count, RedFormat, FloatType);
}

/**
 * `clone()` would share the weights.
 * @param {DataTexture | null} texture
 */
export function copyOfWeights(texture) {
  if (!texture) return null;
  const { data, width, height } = texture.image;
  return new DataTexture(data?.slice(), width, height, RedFormat, FloatType);
}

export class MorphWeights extends StaticSource {
  #version = 0;
  #textureVersion = -1;

  /** @param {DataTexture} texture */
  constructor(texture) {
    super(TEXEL_FIELDS);
    this.texture = texture;
    this.traits = { baked: false, morphed: true, weightsInRow: texture.image.width };
  }

  get version() {
    return this.#version;
  }

  /** Catches up with the texture. */
  follow() {
    const { image, version } = this.texture;
    if (version === this.#textureVersion) return this;
    const data = /** @type {Float32Array} */ (image.data);
    const length = 4 * Math.ceil(data.length / 4);
    if (length !== this.floats.length) this.floats = new Float32Array(length);
    this.floats.set(data);
    this.#textureVersion = version;
    this.#version++;
    return this;
  }
}

/** @type {NonNullable<Variant['readPose']>} */
export const readMorphWeights = ($, { pose }, _texel, { index }) => ({
  morphWeight(k) {
    // Not in a variable, since `k` may be that of a loop.
    const word = index.mul(pose?.weightsInRow).add(k);
    return $.uintBitsToFloat($.pick($.fetch(POSES, word.shiftRight(2)), word));
  },
});
