/** Shader code that finds the instance that a vertex belongs to. */
import { fadeOf } from './fade.js';
import { readTag } from './tag.js';
import { FADES, INDICES, RANGES } from './variant.js';

/** @import { Value } from '../../shading/language.js' */
/** @import { DrawLanguage, Variant } from './variant.js' */

/**
 * @typedef {object} Location
 * @property {Value} index in the buffer
 * @property {Value} poseTexel
 * @property {Value} tinted
 * @property {Value} [vertex] its number in its own geometry, if that is packed
 * @property {Value} [isSpare] whether it is of a copy that no instance is left for
 * @property {Value} [side] -1 if only back faces count, 1 if only front faces, and 0 if both
 * @property {Value} [fade] as fade.js gives it
 */

/**
 * Which of `total` a packed vertex is drawn for. drawing/copies.js lays the copies out, and sub-draws.js spreads
 * `total` evenly over the fewest of the GPU's instances.
 * @type {($: DrawLanguage, tag: ReturnType<typeof readTag>, total: Value) => Record<string, Value>}
 */
function unpack($, { copyBits, vertices }, total) {
  const slot = $.drawnVertex.div(vertices.max($.uint(1))).toVar();
  const last = total.sub(1).toVar();
  const inEach = last.div(last.shiftRight(copyBits).add(1)).add(1);
  const copy = slot.sub(slot.shiftRight(copyBits).shiftLeft(copyBits));
  const number = $.drawnInstance.mul(inEach).add(copy).toVar();
  return {
    number: number.min(last).toVar(),
    isSpare: last.lessThan(number).toVar(),
    vertex: $.drawnVertex.sub(slot.mul(vertices)),
  };
}

/**
 * @param {DrawLanguage} $
 * @param {Variant} variant
 * @returns {Location}
 */
export function locate($, { indexing, packed, twoSided, fading }) {
  const range = indexing === 'ranges' && $.fetch(RANGES, $.first.add($.drawnRange)).toVar();
  const [first, count] = range ? [range.x, range.y] : [$.first, $.count];
  const tag = readTag($, range ? range.w : $.tag);
  const { number = $.drawnInstance, ...unpacked } = packed
    ? unpack($, tag, twoSided ? count.shiftLeft($.bothSides) : count)
    : {};
  const place = first.add(twoSided ? number.shiftRight($.bothSides) : number).toVar();
  const wordIn = (/** @type {number} */ texture) =>
    $.pick($.fetch(texture, place.shiftRight(2)), place);
  const listed = () =>
    range ? wordIn(INDICES) : $.branch(tag.flag.equal($.uint(1)), wordIn(INDICES), place);
  return {
    ...unpacked,
    index: indexing === 'none' ? place : listed().toVar(),
    poseTexel: tag.poseTexel.toVar(),
    tinted: $.float(tag.flag),
    side: twoSided ? $.float(number.bitAnd(1)).mul(2).sub(1).mul($.float($.bothSides)) : undefined,
    fade: fading ? fadeOf($, wordIn(FADES).toVar()) : undefined,
  };
}
