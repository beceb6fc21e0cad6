/**
 * What a shader must know of the part that it draws, in one word. From the lowest bit: a flag (1 bit),
 * the logarithm of how many copies of it are packed (3), the vertices in each copy (7), and its place in POSES (21).
 * In a range the flag says that the part is tinted; and otherwise, that its instances are listed in INDICES.
 */

/** @import { Language, Value } from '../../shading/language.js' */

/** @typedef {{copies: number, vertices: number}} Packing `copies` is a power of two, up to 128 */

/** @type {(poseTexel: number, flag: boolean, packing?: Packing) => number} a pose starts at every fourth texel at most */
export const tagOf = (poseTexel, flag, packing) =>
  512 * poseTexel +
  (packing ? 16 * packing.vertices + 2 * Math.log2(packing.copies) : 0) +
  Number(flag);

/** @param {number} tag */
export const copiesIn = (tag) => 1 << ((tag >> 1) & 7);

/** @param {number} tag */
export const withOneCopy = (tag) => (tag & ~(7 << 1)) >>> 0;

/** @type {($: Language, tag: Value) => Record<'flag' | 'copyBits' | 'vertices' | 'poseTexel', Value>} */
export const readTag = ($, tag) => ({
  flag: tag.bitAnd(1),
  copyBits: tag.shiftRight(1).bitAnd(7),
  vertices: tag.shiftRight(4).bitAnd(127),
  poseTexel: tag.shiftRight(11).shiftLeft(2),
});
