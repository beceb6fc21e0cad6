/** Shader code for instances that are fading. src/view/kind_levels.h describes their fade words. */
import { FADE_STEPS } from '../../for-adapters.js';

/** @import { Language, Value } from './language.js' */

/**
 * The noise from which, and below which, an instance shows.
 * @type {($: Language, word: Value) => Value}
 */
export const fadeOf = ($, word) =>
  $.vec2($.float($.bitAnd(word, $.uint(0xffff))), $.float($.shiftRight(word, $.uint(16))));

/**
 * Whether a pixel belongs to another level of the instance, or to none.
 * @param {Language} $
 * @param {Value} fade
 * @param {Value} pixel
 */
export function isFadedOut($, fade, pixel) {
  // Jimenez's interleaved gradient noise, in which every few pixels cover the whole range.
  const noise = $.fract($.mul(52.9829189, $.fract($.dot(pixel, $.vec2(0.06711056, 0.00583715)))));
  // Half-way between whole numbers, so that the rounding of a varying cannot open a hole.
  const step = $.add($.floor($.mul(noise, FADE_STEPS)), 0.5);
  return $.or($.lessThan(step, $.swizzle(fade, 'x')), $.lessThan($.swizzle(fade, 'y'), step));
}
