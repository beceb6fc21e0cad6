/**
 * Shader code that puts a part in its place in its model. The texels are described in
 * models/pose-table.js, in animation/bake.js, and at `ib_poses` in src/instancing/crowd.h.
 */
import { componentsOf } from '../../shading/language.js';
import { readPlayback, shareOfClip } from './playback.js';
import { BLENDS, FRAMES, POSES } from './variant.js';

/** @import { Value } from '../../shading/language.js' */
/** @import { DrawLanguage, PoseTraits, Variant } from './variant.js' */

/**
 * @typedef {object} ShaderPose
 * @property {Value} [matrix] from the part to the instance, unless they are in the same place
 * @property {Value} [hidden] whether the instance is without this part
 * @property {(bone: Value) => Value} [boneMatrix]
 * @property {[Value, Value]} [binding] three.js's `bindMatrix` and its inverse, unless they do nothing
 * @property {(place: Value) => Value} [morphWeight] place 0 is the base shape's, and 1 the first target's
 */

/** Of a word that names one clip: how many bits say how far through it the instance is. */
const SHARE_BITS = 19;

/** @typedef {(texel: Value) => Value} Reader */
/** @typedef {(use: (read: Reader) => Value) => Value} FrameAccess makes a value from texels of a frame */

/** @type {($: DrawLanguage, read: Reader, first: Value) => Value} */
const matrixAt = ($, read, first) =>
  $.mat4(read(first), read(first.add(1)), read(first.add(2)), $.vec4(0, 0, 0, 1)).transpose();

/** @type {($: DrawLanguage, texture: number, start: Value) => Reader} */
const readerOf = ($, texture, start) => (texel) =>
  $.uintBitsToFloat($.fetch(texture, start.add(texel)));

/** @type {($: DrawLanguage, texture: number, start: Value, word: Value) => Value} */
const wordAt = ($, texture, start, word) =>
  $.pick($.fetch(texture, start.add(word.shiftRight(2))), word).toVar();

/**
 * Returns a reader of the instance's pose, blended between the two frames around its moment.
 * @param {DrawLanguage} $
 * @param {Value[]} bake as in the table of poses
 * @param {import('./playback.js').ShaderPlayback} playback
 * @param {{applies: Value, clip: Value, share: Value}} [standIn] a moment to show in place of the record's
 * @returns {Reader}
 */
function sampleFrames($, [start, clipCount, frameTexels, rest], playback, standIn) {
  const clip = standIn
    ? $.select(standIn.applies, standIn.clip, playback.clip).toVar()
    : playback.clip;
  const isPlaying = clip
    .greaterThanEqual(0)
    .and(clip.lessThan($.float(clipCount)))
    .toVar();
  const header = $.fetch(FRAMES, start.add($.uint($.select(isPlaying, clip, $.float(0)))));
  const [firstSlot, packed, duration, rate] = componentsOf(header.toVar());
  const slots = $.float(packed.shiftRight(1)).toVar();
  const loops = $.float(packed.bitAnd(1));
  const share = shareOfClip($, playback, { duration: $.uintBitsToFloat(duration), loops, rate });
  const progress = (standIn ? $.select(standIn.applies, standIn.share, share) : share)
    .mul(slots)
    .toVar();
  const slot = $.uint(progress.min(slots.sub(1))).toVar();
  const word = wordAt($, FRAMES, start, firstSlot.add(slot).toVar());
  // The gap between two frames is a power of two, and starts at a multiple of itself.
  const gap = word.bitAnd(63).toVar();
  const gapStart = slot.sub(slot.bitAnd(gap.sub(1)));
  const along = progress.sub($.float(gapStart)).div($.float(gap));
  const blend = $.select(isPlaying, along, $.float(0)).toVar();
  const frame = $.select(isPlaying, word.shiftRight(6), $.uint(0));
  const before = rest.add(frame.mul(frameTexels)).toVar();
  const after = before.add(frameTexels).toVar();
  return (texel) =>
    $.mix(readerOf($, FRAMES, before)(texel), readerOf($, FRAMES, after)(texel), blend);
}

/**
 * @param {DrawLanguage} $
 * @param {PoseTraits} traits
 * @param {(texel: number) => Value[]} wordsAt of the part's entry
 * @param {{index: Value, record: Map<string, Value>}} instance
 * @returns {FrameAccess}
 */
function accessFrame($, { animated, fades = false }, wordsAt, { index, record }) {
  const bake = wordsAt(4);
  if (!animated) return (use) => use(readerOf($, FRAMES, bake[3]));
  const playback = readPlayback($, record, fades);
  if (!fades) {
    const baked = sampleFrames($, bake, playback);
    return (use) => use(baked);
  }

  const isListed = $.float(index).lessThan($.clock.z).toVar();
  const stored = wordAt($, BLENDS, $.uint(0), $.select(isListed, index, $.uint(0)).toVar());
  const word = $.select(isListed, stored, $.uint(0)).toVar();
  const namesClip = word.shiftRight(31).toVar();
  const baked = sampleFrames($, bake, playback, {
    applies: $.uint(0).lessThan(namesClip).toVar(),
    clip: $.float(word.shiftRight(SHARE_BITS).bitAnd(2 ** (31 - SHARE_BITS) - 1)).sub(1),
    share: $.float(word.bitAnd(2 ** SHARE_BITS - 1)).div(2 ** SHARE_BITS - 1),
  });
  const texel = word.mul($.uint(1).sub(namesClip)).toVar();
  const isPosed = $.uint(0).lessThan(texel).toVar();
  const posed = readerOf($, BLENDS, texel.add(wordsAt(5)[0]).toVar());
  return (use) => $.branch(isPosed, use(posed), use(baked));
}

/**
 * @param {DrawLanguage} $
 * @param {Variant} variant with a pose
 * @param {Value} poseTexel where the part is in POSES
 * @param {{index: Value, record: Map<string, Value>}} instance
 * @returns {ShaderPose}
 */
export function readPose($, { pose, indexing }, poseTexel, instance) {
  const wordsAt = (/** @type {number} */ texel) =>
    componentsOf($.fetch(POSES, poseTexel.add(texel)).toVar());
  const ownMatrix = (/** @type {number} */ texel) =>
    matrixAt($, readerOf($, POSES, poseTexel), $.uint(texel));
  const [needs, anchor, palette, weights] = pose?.baked || pose?.optional ? wordsAt(3) : [];
  const hidden =
    pose?.optional && instance.record.get('parts').bitAnd(needs).lessThan(needs).toVar();
  if (!pose?.baked) return { hidden, matrix: indexing === 'ranges' ? ownMatrix(0) : $.partMatrix };

  const inFrame = accessFrame($, pose, wordsAt, instance);
  const frameMatrix = (/** @type {Value} */ texel) => inFrame((read) => matrixAt($, read, texel));
  return {
    hidden,
    matrix: pose.jointed ? frameMatrix(anchor).mul(ownMatrix(0)) : pose.bound && ownMatrix(0),
    binding: pose.bound ? [ownMatrix(6), ownMatrix(9)] : undefined,
    boneMatrix: (bone) => frameMatrix(palette.add(bone.mul(3))),
    morphWeight: (k) =>
      $.pick(
        inFrame((read) => read(weights.add(k.shiftRight(2)))),
        k,
      ),
  };
}
