/**
 * Shader code that puts a part in its place in its model. The texels are described in
 * models/pose-table.js, and in bake.js and blend-table.js of animation/.
 */
import { BLENDS, FRAMES, POSES } from './language.js';
import { componentsOf, readPlayback, shareOfClip } from './playback.js';

/** @import { Language, PoseTraits, Value, Variant } from './language.js' */

/**
 * @typedef {object} ShaderPose
 * @property {Value} [matrix] from the part to the instance, unless they are in the same place
 * @property {Value} [hidden] whether the instance is without this part
 * @property {(bone: Value) => Value} [boneMatrix]
 * @property {[Value, Value]} [binding] three.js's `bindMatrix` and its inverse, unless they do nothing
 * @property {(place: Value) => Value} [morphWeight] place 0 is the base shape's, and 1 the first target's
 */

/** @typedef {(texel: Value) => Value} Reader */
/** @typedef {(use: (read: Reader) => Value) => Value} FrameAccess makes a value from texels of a frame */

/** @type {($: Language, read: Reader, first: Value) => Value} */
const matrixAt = ($, read, first) =>
  $.transpose(
    $.mat4(...[0, 1, 2].map((row) => read($.add(first, $.uint(row)))), $.vec4(0, 0, 0, 1)),
  );

/** @type {($: Language, texture: number, start: Value) => Reader} */
const readerOf = ($, texture, start) => (texel) =>
  $.uintBitsToFloat($.fetch(texture, $.add(start, texel)));

/** @type {($: Language, texture: number, start: Value, word: Value) => Value} */
function wordAt($, texture, start, word) {
  const four = $.variable('uvec4', $.fetch(texture, $.add(start, $.shiftRight(word, $.uint(2)))));
  return $.variable('uint', $.element(four, $.bitAnd(word, $.uint(3))));
}

/**
 * Returns a reader of the instance's pose, blended between the two frames around its moment.
 * @param {Language} $
 * @param {Value[]} bake as in the table of poses
 * @param {import('./playback.js').ShaderPlayback} playback
 * @returns {Reader}
 */
function sampleFrames($, [start, clipCount, frameTexels, rest], playback) {
  const { clip } = playback;
  const playing = $.variable(
    'bool',
    $.and($.greaterThanEqual(clip, 0), $.lessThan(clip, $.float(clipCount))),
  );
  const header = $.fetch(FRAMES, $.add(start, $.uint($.select(playing, clip, $.float(0)))));
  const [firstSlot, packed, duration, rate] = componentsOf($, $.variable('uvec4', header));
  const slots = $.variable('float', $.float($.shiftRight(packed, $.uint(1))));
  const loops = $.float($.bitAnd(packed, $.uint(1)));
  const share = shareOfClip($, playback, { duration: $.uintBitsToFloat(duration), loops, rate });
  const progress = $.variable('float', $.mul(share, slots));
  const slot = $.variable('uint', $.uint($.min(progress, $.sub(slots, 1))));
  const word = wordAt($, FRAMES, start, $.variable('uint', $.add(firstSlot, slot)));
  // The gap between two frames is a power of two, and starts at a multiple of itself.
  const gap = $.variable('uint', $.bitAnd(word, $.uint(63)));
  const gapStart = $.sub(slot, $.bitAnd(slot, $.sub(gap, $.uint(1))));
  const along = $.div($.sub(progress, $.float(gapStart)), $.float(gap));
  const blend = $.variable('float', $.select(playing, along, $.float(0)));
  const frame = $.select(playing, $.shiftRight(word, $.uint(6)), $.uint(0));
  const before = $.variable('uint', $.add(rest, $.mul(frame, frameTexels)));
  const after = $.variable('uint', $.add(before, frameTexels));
  return (texel) =>
    $.mix(readerOf($, FRAMES, before)(texel), readerOf($, FRAMES, after)(texel), blend);
}

/**
 * @param {Language} $
 * @param {PoseTraits} traits
 * @param {(texel: number) => Value[]} wordsAt of the part's entry
 * @param {{index: Value, record: Map<string, Value>}} instance
 * @returns {FrameAccess}
 */
function accessFrame($, { animated, fades = false }, wordsAt, { index, record }) {
  const bake = wordsAt(4);
  if (!animated) return (use) => use(readerOf($, FRAMES, bake[3]));
  const baked = sampleFrames($, bake, readPlayback($, record, fades));
  if (!fades) return (use) => use(baked);

  const listed = $.variable('bool', $.lessThan($.float(index), $.swizzle($.clock, 'z')));
  const word = wordAt($, BLENDS, $.uint(0), $.variable('uint', $.select(listed, index, $.uint(0))));
  const isFading = $.variable('bool', $.and(listed, $.lessThan($.uint(0), word)));
  const blended = readerOf($, BLENDS, $.variable('uint', $.add(word, wordsAt(5)[0])));
  return (use) => $.branch(isFading, use(blended), use(baked));
}

/**
 * @param {Language} $
 * @param {Variant} variant with a pose
 * @param {Value} poseTexel where the part is in POSES
 * @param {{index: Value, record: Map<string, Value>}} instance
 * @returns {ShaderPose}
 */
export function readPose($, { pose, indexing }, poseTexel, instance) {
  const wordsAt = (/** @type {number} */ texel) =>
    componentsOf($, $.variable('uvec4', $.fetch(POSES, $.add(poseTexel, $.uint(texel)))));
  const ownMatrix = (/** @type {number} */ texel) =>
    matrixAt($, readerOf($, POSES, poseTexel), $.uint(texel));
  const [needs, anchor, palette, weights] = pose?.baked || pose?.optional ? wordsAt(3) : [];
  const hidden =
    pose?.optional &&
    $.variable('bool', $.lessThan($.bitAnd(instance.record.get('parts'), needs), needs));
  if (!pose?.baked) return { hidden, matrix: indexing === 'ranges' ? ownMatrix(0) : $.partMatrix };

  const inFrame = accessFrame($, pose, wordsAt, instance);
  const frameMatrix = (/** @type {Value} */ texel) => inFrame((read) => matrixAt($, read, texel));
  return {
    hidden,
    matrix: pose.jointed ? $.mul(frameMatrix(anchor), ownMatrix(0)) : pose.bound && ownMatrix(0),
    binding: pose.bound ? [ownMatrix(6), ownMatrix(9)] : undefined,
    boneMatrix: (bone) => frameMatrix($.add(palette, $.mul(bone, $.uint(3)))),
    morphWeight: (k) =>
      $.element(
        inFrame((read) => read($.add(weights, $.shiftRight(k, $.uint(2))))),
        $.bitAnd(k, $.uint(3)),
      ),
  };
}
