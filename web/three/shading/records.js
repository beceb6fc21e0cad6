/** Shader code that reads a record out of a texture. */

/** @import { Language, RecordLayout, Value } from './language.js' */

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
 * @param {number} texture
 * @param {RecordLayout} layout
 * @param {Value} index
 * @returns {Map<string, Value>}
 */
export function readRecord($, texture, { stride, attributes }, index) {
  const wordCount = stride / 4;
  const mostSkipped = [0, 3, 2, 3][wordCount % 4];
  const start = $.variable('uint', $.mul(index, $.uint(wordCount)));
  const firstTexel = $.variable('uint', $.shiftRight(start, $.uint(2)));
  let words = Array.from({ length: Math.ceil((wordCount + mostSkipped) / 4) }, (_, k) =>
    $.variable('uvec4', $.fetch(texture, $.add(firstTexel, $.uint(k)))),
  ).flatMap((texel) => [...'xyzw'].map((component) => $.swizzle(texel, component)));

  for (const by of [2, 1].filter((bit) => mostSkipped & bit)) {
    const aligned = $.variable('bool', $.equal($.bitAnd(start, $.uint(by)), $.uint(0)));
    words = words
      .slice(by)
      .map((later, k) => $.variable('uint', $.select(aligned, words[k], later)));
  }
  return new Map(attributes.map((field) => [field.name, fieldOf($, words, field)]));
}
