/**
 * Shader code that finds an instance's clip, and how far through it the instance is.
 * animation/playback.js describes the attributes.
 *
 * After a day a float counts seconds in steps of 8 ms. So times here are whole epochs and some seconds,
 * and the epochs are multiplied as integers, which wrap round exactly and which no compiler rearranges.
 */

/** @import { Language, Value } from './language.js' */

/** In seconds. A float holds a few of these to a twentieth of a millisecond. */
export const EPOCH = 256;
/** Within this many seconds of its end, a clip counts as over, so that rounding cannot undo a start. */
export const SLACK = 2e-4;
/** Odd, and small enough to be written as floats. */
export const SEAL_FACTORS = [40503, 9973, 2654435];

const WRAP = 2 ** 32;

/** @typedef {{epochs: Value, seconds: Value}} Time */
/** @typedef {{clip: Value, speed: Value, once: Value, time: Time}} ShaderPlayback `once` is 0 or 1 */

/** @type {($: Language, vector: Value) => Value[]} */
export const componentsOf = ($, vector) => [...'xyzw'].map((k) => $.swizzle(vector, k));

/**
 * The model's time, times a speed, plus an offset.
 * @type {($: Language, speed: Value, offset: Value, remainder: Value) => Time}
 */
function timeAt($, speed, offset, remainder) {
  const [epochs, seconds] = componentsOf($, $.clock);
  const sign = $.variable('float', $.sign($.mul(epochs, speed)));
  const wrapped = $.mul($.uint($.abs(epochs)), $.uint($.mul($.fract($.abs(speed)), WRAP)));
  const fraction = $.variable('float', $.div($.float(wrapped), WRAP));
  const whole = $.floor($.add($.sub($.abs($.mul(epochs, speed)), fraction), 0.5));
  const shift = $.variable('float', $.div($.abs(offset), EPOCH));
  const parts = $.add($.mul(sign, fraction), $.mul($.sign(offset), $.fract(shift)));
  return {
    epochs: $.variable('float', $.add($.mul(sign, whole), $.mul($.sign(offset), $.floor(shift)))),
    seconds: $.variable('float', $.add($.mul(parts, EPOCH), $.mul(seconds, speed), remainder)),
  };
}

/** @type {($: Language, time: Time) => Value} exact while the time is short */
const secondsOf = ($, { epochs, seconds }) => $.add($.mul(epochs, EPOCH), seconds);

/** @type {($: Language, clip: Value, offset: Value, speed: Value) => Value} */
function sealOf($, clip, offset, speed) {
  const top = (/** @type {Value} */ word) => $.shiftRight(word, $.uint(8));
  const [a, b, c] = SEAL_FACTORS.map((factor) => $.uint(factor));
  const [clipBits, offsetBits, speedBits] = [clip, offset, speed].map((each) =>
    $.floatBitsToUint(each),
  );
  return $.float(
    top($.mul($.add($.mul(top(clipBits), a), $.mul(top(speedBits), b), offsetBits), c)),
  );
}

/**
 * @param {Language} $
 * @param {Map<string, Value>} record
 * @param {boolean} fades whether it has all of `animationAttributes`
 * @returns {ShaderPlayback}
 */
export function readPlayback($, record, fades) {
  const [clip, offset, speed] = componentsOf($, $.variable('vec3', record.get('animation')));
  if (!fades) return { clip, speed, once: $.float(0), time: timeAt($, speed, offset, $.float(0)) };

  const seal = $.swizzle(record.get('animationFade'), 'w');
  const sealed = $.float($.equal(seal, sealOf($, clip, offset, speed)));
  const [next, nextOffset, nextRemainder, remainder] = componentsOf(
    $,
    $.variable('vec4', $.mul(record.get('animationNext'), sealed)),
  );
  const sinceNext = secondsOf($, timeAt($, $.float(1), nextOffset, nextRemainder));
  const isNext = $.variable(
    'bool',
    $.and($.lessThan(0, next), $.greaterThanEqual($.add(sinceNext, SLACK), 0)),
  );
  const [current, currentOffset, currentRemainder, currentSpeed] = componentsOf(
    $,
    $.variable(
      'vec4',
      $.select(
        isNext,
        $.vec4($.sub(next, 1), nextOffset, nextRemainder, 1),
        $.vec4(clip, offset, remainder, speed),
      ),
    ),
  );
  return {
    clip: current,
    speed: currentSpeed,
    once: $.sub($.sign(next), $.float(isNext)),
    time: timeAt($, currentSpeed, currentOffset, currentRemainder),
  };
}

/**
 * How far through its clip an instance is, from 0 to 1.
 * @param {Language} $
 * @param {ShaderPlayback} playback
 * @param {{duration: Value, loops: Value, rate: Value}} clip as in animation/bake.js
 */
export function shareOfClip($, { speed, once, time }, { duration, loops, rate }) {
  const slack = $.variable('float', $.div($.mul($.max($.abs(speed), 1), SLACK), duration));
  const ofEpochs = $.div($.float($.mul($.uint($.int(time.epochs)), rate)), WRAP);
  const looped = $.sub($.fract($.add(ofEpochs, $.div(time.seconds, duration), slack)), slack);
  const straight = $.div(secondsOf($, time), duration);
  return $.clamp($.select($.lessThan(once, loops), looped, straight), 0, 1);
}
