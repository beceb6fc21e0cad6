/**
 * Shader code that finds an instance's clip, and how far through it the instance is.
 * docs/formats.md describes the attributes, and src/crowd/track.c must agree about when a clip wraps or gives way.
 *
 * After a day a float counts seconds in steps of 8 ms. So times here are whole epochs and some seconds,
 * and the epochs are multiplied as integers, which wrap round exactly and which no compiler rearranges.
 */
import { componentsOf } from '../../shading/language.js';

/** @import { Value } from '../../shading/language.js' */
/** @import { DrawLanguage } from './variant.js' */

/** In seconds. A float holds a few of these to a twentieth of a millisecond. */
export const EPOCH = 256;
/** Within this many seconds of its end, a clip counts as over, so that rounding cannot undo a start. */
const SLACK = 2e-4;
/** Odd, and small enough to be written as floats. */
const SEAL_FACTORS = [40503, 9973, 2654435];

const WRAP = 2 ** 32;

/** @typedef {{epochs: Value, seconds: Value}} Time */
/** @typedef {{clip: Value, speed: Value, once: Value, time: Time}} ShaderPlayback `once` is 0 or 1 */

/**
 * The model's time, times a speed, plus an offset.
 * @type {($: DrawLanguage, speed: Value, offset: Value, remainder: Value) => Time}
 */
function timeAt($, speed, offset, remainder) {
  const { x: epochs, y: seconds } = $.clock;
  const sign = epochs.mul(speed).sign().toVar();
  const wrapped = $.uint(epochs.abs()).mul($.uint(speed.abs().fract().mul(WRAP)));
  const fraction = $.float(wrapped).div(WRAP).toVar();
  const whole = epochs.mul(speed).abs().sub(fraction).add(0.5).floor();
  const shift = offset.abs().div(EPOCH).toVar();
  const parts = sign.mul(fraction).add(offset.sign().mul(shift.fract()));
  return {
    epochs: sign.mul(whole).add(offset.sign().mul(shift.floor())).toVar(),
    seconds: parts.mul(EPOCH).add(seconds.mul(speed)).add(remainder).toVar(),
  };
}

/** @type {(time: Time) => Value} exact while the time is short */
const secondsOf = ({ epochs, seconds }) => epochs.mul(EPOCH).add(seconds);

/** @type {($: DrawLanguage, clip: Value, offset: Value, speed: Value) => Value} */
function sealOf($, clip, offset, speed) {
  const [a, b, c] = SEAL_FACTORS;
  const [clipBits, speedBits] = [clip, speed].map((each) => $.floatBitsToUint(each).shiftRight(8));
  const sum = clipBits.mul(a).add(speedBits.mul(b)).add($.floatBitsToUint(offset));
  return $.float(sum.mul(c).shiftRight(8));
}

/**
 * @param {DrawLanguage} $
 * @param {Map<string, Value>} record
 * @param {boolean} fades whether it has all of `animationAttributes`
 * @returns {ShaderPlayback}
 */
export function readPlayback($, record, fades) {
  const { x: clip, y: offset, z: speed } = record.get('animation').toVar();
  if (!fades) return { clip, speed, once: $.float(0), time: timeAt($, speed, offset, 0) };

  const isSealed = record.get('animationFade').w.equal(sealOf($, clip, offset, speed));
  const queued = record.get('animationNext').mul($.float(isSealed)).toVar();
  const [next, nextOffset, nextRemainder, remainder] = componentsOf(queued);
  const sinceNext = secondsOf(timeAt($, $.float(1), nextOffset, nextRemainder));
  const isNext = $.float(0).lessThan(next).and(sinceNext.add(SLACK).greaterThanEqual(0)).toVar();
  const current = $.select(
    isNext,
    $.vec4(next.sub(1), nextOffset, nextRemainder, 1),
    $.vec4(clip, offset, remainder, speed),
  ).toVar();
  return {
    clip: current.x,
    speed: current.w,
    once: next.sign().sub($.float(isNext)),
    time: timeAt($, current.w, current.y, current.z),
  };
}

/**
 * How far through its clip an instance is, from 0 to 1.
 * @param {DrawLanguage} $
 * @param {ShaderPlayback} playback
 * @param {{duration: Value, loops: Value, rate: Value}} clip as in animation/bake.js
 */
export function shareOfClip($, { speed, once, time }, { duration, loops, rate }) {
  const slack = speed.abs().max(1).mul(SLACK).div(duration).toVar();
  const ofEpochs = $.float($.uint($.int(time.epochs)).mul(rate)).div(WRAP);
  const looped = ofEpochs.add(time.seconds.div(duration)).add(slack).fract().sub(slack);
  const straight = secondsOf(time).div(duration);
  return $.select(once.lessThan(loops), looped, straight).clamp(0, 1);
}
