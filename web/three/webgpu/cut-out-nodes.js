/** Keeps the maps of a material with an alpha test out of their coarsest mipmaps. */
import { LAST_MIPMAP, sharpeningOf } from '../shading/cut-out.js';
import { NODE_LANGUAGE } from './node-language.js';
import { tsl } from './tsl.js';

/** @import { Value } from '../../shading/language.js' */

const { context, dFdx, dFdy, Fn, materialColor, reference, texture, vec2, vec4 } = tsl;

/**
 * @param {Value} node
 * @param {any} material
 */
export const withCoverageKept = (node, material) =>
  context(node, {
    getTextureGradient(/** @type {Value} */ sampled) {
      const { value } = sampled;
      if (
        sampled.levelNode ||
        !(material.alphaTest > 0) ||
        (value !== material.map && value !== material.alphaMap)
      )
        return null;
      const steps = [dFdx, dFdy].map((derivative) => derivative(sampled.getDefaultUV()).toVar());
      // three.js applies the map's repeat afterwards.
      const [dx, dy] = steps.map((each) => each.mul(vec2(...value.repeat)));
      const mean = texture(value, vec2(0.5), LAST_MIPMAP);
      const meanAlpha = value === material.map ? mean.a : mean.g;
      const alphaTest = reference('alphaTest', 'float', material);
      const share = sharpeningOf(NODE_LANGUAGE, { dx, dy, meanAlpha, alphaTest }).toVar();
      return steps.map((each) => each.mul(share));
    },
  });

/**
 * A `colorNode` that does the same in shadows. Their pass samples the map by itself, outside any context,
 * and multiplies that by this node's alpha.
 * @param {any} material
 */
export const colorKeepingCoverage = (material) =>
  Fn((/** @type {any} */ builder) => {
    if (!builder.material.isShadowPassMaterial || !material.map) return vec4(materialColor);
    const [sharp, blurred] = [0, 1].map(() => reference('map', 'texture', material).a);
    return vec4(1, 1, 1, withCoverageKept(sharp, material).div(blurred.max(1e-4)));
  })();
