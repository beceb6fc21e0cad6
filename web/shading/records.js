/** Shader code that reads a record out of a texture of four 32-bit words a texel. */
import { componentsOf } from './language.js';

/** @import { Language, Value } from './language.js' */

/**
 * A buffer's `drawInfo()`, or the same for other records.
 * @typedef {object} RecordLayout
 * @property {number} stride in bytes
 * @property {{name: string, size: number, type: 'float32' | 'uint32', offset: number, signed?: boolean}[]} attributes
 */

/**
 * @param {Language} $
 * @param {Value[]} words of the whole record
 * @param {RecordLayout['attributes'][number]} field
 */
function fieldOf($, words, { size, type, offset, signed }) {
  const [scalar, vector] =
    type === 'float32' ? [$.uintBitsToFloat, 'vec'] : signed ? [$.int, 'ivec'] : [$.uint, 'uvec'];
  const parts = words.slice(offset / 4, offset / 4 + size).map((word) => scalar(word));
  if (size === 1) return parts[0];
  if (size <= 4) return $[`${vector}${size}`](...parts);
  const side = Math.sqrt(size);
  const columns = Array.from({ length: side }, (_, k) =>
    $[`vec${side}`](...parts.slice(k * side, (k + 1) * side)),
  );
  return $[`mat${side}`](...columns);
}

/**
 * The fields of one record, by name. Records lie end to end, so one may start up to three words into
 * a texel. This fetches enough texels for that, and shifts their words down by two and then by one.
 * The compiler drops the fetches of fields that a pass does not use.
 * @param {Language} $
 * @param {(texel: Value) => Value} fetch gives a uvec4, counting texels row after row
 * @param {RecordLayout} layout
 * @param {Value} index
 * @returns {Map<string, Value>}
 */
export function readRecord($, fetch, { stride, attributes }, index) {
  const wordCount = stride / 4;
  const mostSkipped = [0, 3, 2, 3][wordCount % 4];
  const start = index.mul(wordCount).toVar();
  const firstTexel = start.shiftRight(2).toVar();
  let words = Array.from({ length: Math.ceil((wordCount + mostSkipped) / 4) }, (_, k) =>
    fetch(firstTexel.add(k)).toVar(),
  ).flatMap(componentsOf);

  for (const shift of [2, 1].filter((bit) => mostSkipped & bit)) {
    const isAligned = start.bitAnd(shift).equal($.uint(0)).toVar();
    words = words.slice(shift).map((later, k) => $.select(isAligned, words[k], later).toVar());
  }
  return new Map(attributes.map((field) => [field.name, fieldOf($, words, field)]));
}
