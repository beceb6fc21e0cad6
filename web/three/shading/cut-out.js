/** Shader code that keeps far leaves from thinning away. */

/** @import { Language, Value } from '../../shading/language.js' */

/** Leaves keep the mipmap that they have when their map is this many pixels across. */
const FEWEST_PIXELS = 16;

/** Any mipmap beyond the last is the mean of the whole map. */
export const LAST_MIPMAP = 32;

/**
 * What to multiply the gradients of a map with an alpha test by. If its mean alpha fails the test, so do its
 * coarse mipmaps, and far trees would go bare. Other maps, and near leaves, get 1.
 * @param {Language} $
 * @param {{dx: Value, dy: Value, meanAlpha: Value, alphaTest: Value}} map `dx` and `dy` are those of its uv
 */
export function sharpeningOf($, { dx, dy, meanAlpha, alphaTest }) {
  // Along a pixel's shorter side in the map, so that a leaf seen edge on does not count as far.
  const area = dx.x.mul(dy.y).sub(dx.y.mul(dy.x)).abs();
  const across = area.div(dx.length().max(dy.length()).max(1e-9));
  return $.float(1).div(across.mul(FEWEST_PIXELS).mul($.step(meanAlpha, alphaTest)).max(1));
}
