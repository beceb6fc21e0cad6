/** Shader code for instances that are fading. src/instancing/list.h describes their fade words. */
import { IB_FADE_STEPS } from '../../generated/boundary.js';

/** @import { Language, Value } from '../../shading/language.js' */

/**
 * The range of noise values in which an instance shows.
 * @type {($: Language, word: Value) => Value}
 */
export const fadeOf = ($, word) =>
  $.vec2($.float(word.bitAnd(0xffff)), $.float(word.shiftRight(16)));

/**
 * Whether a pixel belongs to another level of the instance, or to none.
 * @param {Language} $
 * @param {Value} fade
 * @param {Value} pixel
 */
export function isFadedOut($, fade, pixel) {
  // Jimenez's interleaved gradient noise, in which every few pixels cover the whole range.
  const noise = pixel.dot($.vec2(0.06711056, 0.00583715)).fract().mul(52.9829189).fract();
  // Half-way between whole numbers, so that the rounding of a varying cannot open a hole.
  const step = noise.mul(IB_FADE_STEPS).floor().add(0.5);
  return step.lessThan(fade.x).or(fade.y.lessThan(step));
}
