/**
 * The directions that a model is baked from: a grid over an octahedron, or over its upper half. All is in
 * ball space, where the model has been moved and stretched to fill the unit sphere. These functions work
 * in a shader, and their twins in JavaScript give the same answers.
 */
import { Vector3 } from 'three';

/** @import { Language, Value } from '../shading/language.js' */

/** Views along each side of the atlas, and texels along each side of a view. */
export const [VIEWS, VIEW_TEXELS] = [8, 64];

/** Far things are mostly seen from low down, so the views are drawn towards the horizon. */
const FLATTENING = 0.75;
/** Decides which way is right, in a view from straight above or below. */
const NUDGE = 1e-4;

/**
 * A view's right, its up, and the direction towards its eye.
 * @param {number} column
 * @param {number} row
 * @param {boolean} isSphere
 */
export function axesOfView(column, row, isSphere) {
  const [u, v] = [column, row].map((each) => (2 * each) / (VIEWS - 1) - 1);
  const [x, z] = isSphere ? [u, v] : [(u + v) / 2, (u - v) / 2];
  const y = 1 - Math.abs(x) - Math.abs(z);
  const folded = (/** @type {number} */ each) => each + Math.sign(each) * Math.min(y, 0);
  const toEye = new Vector3(folded(x), y * FLATTENING, folded(z)).normalize();
  const right = new Vector3(toEye.z + NUDGE, 0, -toEye.x).normalize();
  return [right, toEye.clone().cross(right), toEye];
}

/** @type {($: Language, toEye: Value) => [right: Value, up: Value]} */
export function axesAround($, toEye) {
  const [x, z] = [...'xz'].map((k) => $.swizzle(toEye, k));
  const right = $.variable('vec3', $.normalize($.vec3($.add(z, NUDGE), 0, $.sub(0, x))));
  return [right, $.variable('vec3', $.cross(toEye, right))];
}

/** @type {($: Language, pair: Value) => Value} */
const sumAndDifference = ($, pair) => $.vec2($.dot(pair, $.vec2(1, 1)), $.dot(pair, $.vec2(1, -1)));

/** @type {($: Language, cell: Value, sphere: Value) => Value} as `axesOfView` */
export function directionOfView($, cell, sphere) {
  const square = $.variable('vec2', $.sub($.mul(cell, 2 / (VIEWS - 1)), 1));
  const flat = $.variable('vec2', $.mix($.mul(sumAndDifference($, square), 0.5), square, sphere));
  const y = $.variable('float', $.sub(1, $.dot($.abs(flat), $.vec2(1))));
  const folded = $.variable('vec2', $.add(flat, $.mul($.sign(flat), $.min(y, 0))));
  const [x, z] = [...'xy'].map((k) => $.swizzle(folded, k));
  return $.variable('vec3', $.normalize($.vec3(x, $.mul(y, FLATTENING), z)));
}

/**
 * The three views around a direction, with weights that change smoothly as it turns.
 * @param {Language} $
 * @param {Value} toEye
 * @param {Value} sphere 1 if there are views from below, and otherwise 0
 * @returns {{cell: Value, weight: Value}[]}
 */
export function viewsAround($, toEye, sphere) {
  const height = $.div($.swizzle(toEye, 'y'), FLATTENING);
  const y = $.variable('float', $.mix($.max(height, NUDGE), height, sphere));
  const across = $.swizzle(toEye, 'xz');
  const flat = $.variable('vec2', $.div(across, $.add($.dot($.abs(across), $.vec2(1)), $.abs(y))));
  const signs = $.sub($.mul($.step($.vec2(0), flat), 2), 1);
  const below = $.mul($.sub(1, $.abs($.swizzle(flat, 'yx'))), signs);
  const square = $.mix(sumAndDifference($, flat), $.mix(below, flat, $.step(0, y)), sphere);
  const place = $.variable('vec2', $.mul($.add(square, 1), (VIEWS - 1) / 2));
  const corner = $.variable('vec2', $.clamp($.floor(place), $.vec2(0), $.vec2(VIEWS - 2)));
  const within = $.variable('vec2', $.sub(place, corner));
  const [u, v] = [...'xy'].map((k) => $.swizzle(within, k));
  const side = $.variable('float', $.step(v, u));
  // Squared, so that the nearest view counts for more and the picture is sharper.
  const shares = $.variable('vec3', $.vec3($.sub(1, $.max(u, v)), $.min(u, v), $.abs($.sub(u, v))));
  const weights = $.variable('vec3', $.div($.mul(shares, shares), $.dot(shares, shares)));
  return [corner, $.add(corner, 1), $.add(corner, $.vec2(side, $.sub(1, side)))].map((cell, k) => ({
    cell: $.variable('vec2', cell),
    weight: $.swizzle(weights, 'xyz'[k]),
  }));
}
