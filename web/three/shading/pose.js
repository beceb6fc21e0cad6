/** Shader code that puts a part in its place in its model. animation/bake.js describes the texels. */
import { POSES } from './language.js';

/** @import { Language, Value, Variant } from './language.js' */

/**
 * @typedef {object} ShaderPose
 * @property {Value} matrix from the part to the instance
 * @property {(bone: Value, row: number) => Value} [boneRow] one of the top three rows of a bone's matrix
 * @property {(place: Value) => Value} [morphWeight] place 0 is the base shape's, and 1 the first target's
 */

/** @type {($: Language, rowOf: (row: number) => Value) => Value} */
export const matrixOfRows = ($, rowOf) =>
  $.transpose($.mat4(rowOf(0), rowOf(1), rowOf(2), $.vec4(0, 0, 0, 1)));

/** @type {($: Language, texel: Value) => Value} */
const floatsAt = ($, texel) => $.uintBitsToFloat($.fetch(POSES, texel));

/**
 * Returns a reader of the instance's pose, blended between the two frames around its moment.
 * @param {Language} $
 * @param {{clips: Value, clipCount: Value, frameTexels: Value}} bake
 * @param {Value | undefined} animation the instance's clip, time offset and speed
 * @returns {(texel: Value) => Value}
 */
function sampleFrames($, { clips, clipCount, frameTexels }, animation) {
  const rest = $.variable('uint', $.add(clips, clipCount));
  if (!animation) return (texel) => floatsAt($, $.add(rest, texel));

  const playback = $.variable('vec3', animation);
  const [clip, offset, speed] = [...'xyz'].map((k) => $.swizzle(playback, k));
  const playing = $.variable(
    'bool',
    $.and($.greaterThanEqual(clip, 0), $.lessThan(clip, $.float(clipCount))),
  );
  const ifPlaying = (/** @type {Value} */ value) => $.select(playing, value, $.float(0));
  const header = $.variable('vec4', floatsAt($, $.add(clips, $.uint(ifPlaying(clip)))));
  const [firstFrame, steps, duration, loops] = [...'xyzw'].map((k) => $.swizzle(header, k));
  const share = $.variable('float', $.div($.add($.mul($.time, speed), offset), duration));
  const progress = $.variable(
    'float',
    $.mul($.mix($.clamp(share, 0, 1), $.fract(share), loops), steps),
  );
  const step = $.variable('float', $.min($.floor(progress), $.sub(steps, 1)));
  const blend = $.variable('float', ifPlaying($.sub(progress, step)));
  const frame = $.uint(ifPlaying($.add(firstFrame, step)));
  const before = $.variable('uint', $.add(rest, $.mul(frame, frameTexels)));
  const after = $.variable('uint', $.add(before, frameTexels));
  return (texel) =>
    $.mix(floatsAt($, $.add(before, texel)), floatsAt($, $.add(after, texel)), blend);
}

/**
 * @param {Language} $
 * @param {Variant} variant with a pose
 * @param {Value} poseTexel where the part is in POSES
 * @param {Value | undefined} animation
 * @returns {ShaderPose}
 */
export function readPose($, { pose, indexing }, poseTexel, animation) {
  /** @type {(read: (texel: Value) => Value, start: Value) => Value} */
  const matrixAt = (read, start) => matrixOfRows($, (row) => read($.add(start, $.uint(row))));
  if (!pose?.baked) {
    const fetched = () => matrixAt((texel) => floatsAt($, texel), poseTexel);
    return { matrix: indexing === 'ranges' ? fetched() : $.partMatrix };
  }

  const [bake, place] = [0, 1].map((k) =>
    $.variable('uvec4', $.fetch(POSES, $.add(poseTexel, $.uint(k)))),
  );
  const [clips, clipCount, frameTexels] = [...'xyz'].map((k) => $.swizzle(bake, k));
  const [matrix, weights] = [...'xy'].map((k) => $.swizzle(place, k));
  const posed = sampleFrames($, { clips, clipCount, frameTexels }, pose.animated && animation);
  return {
    matrix: matrixAt(posed, matrix),
    boneRow: (bone, row) => posed($.add(matrix, $.mul(bone, $.uint(3)), $.uint(3 + row))),
    morphWeight: (k) =>
      $.element(posed($.add(weights, $.shiftRight(k, $.uint(2)))), $.bitAnd(k, $.uint(3))),
  };
}
