/**
 * Whether a pixel belongs to another level of the instance, or to none.
 * @param {Language} $
 * @param {Value} fade
 * @param {Value} pixel
 */
export function isFadedOut($: Language, fade: Value, pixel: Value): any;
/** @import { Language, Value } from './language.js' */
/**
 * The noise from which, and below which, an instance shows.
 * @type {($: Language, word: Value) => Value}
 */
export const fadeOf: ($: Language, word: Value) => Value;
import type { Language } from './language.js';
import type { Value } from './language.js';
