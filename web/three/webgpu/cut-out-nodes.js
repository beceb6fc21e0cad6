/** Keeps the maps of a material with an alpha test out of their coarsest mipmaps. */
import { WIDEST_CUT_OUT_SAMPLE } from '../shading/cut-out.js';
import { tsl } from './tsl.js';

/** @import { Value } from '../../shading/language.js' */

const { context, dFdx, dFdy, float, Fn, materialColor, max, reference, vec4 } = tsl;

/**
 * @param {Value} node
 * @param {any} material
 */
export const withCoverageKept = (node, material) =>
  context(node, {
    getTextureGradient(/** @type {Value} */ sampled) {
      const { value } = sampled;
      if (!(material.alphaTest > 0) || (value !== material.map && value !== material.alphaMap))
        return null;
      const steps = [dFdx, dFdy].map((derivative) => derivative(sampled.getDefaultUV()).toVar());
      // three.js applies the map's repeat afterwards.
      const widest = max(...steps.map((each) => each.length())).mul(Math.max(...value.repeat));
      const share = float(WIDEST_CUT_OUT_SAMPLE).div(widest).min(1).toVar();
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
