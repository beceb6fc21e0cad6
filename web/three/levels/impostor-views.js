/**
 * The directions that a model is baked from: a grid over an octahedron, or over its upper half. All is in
 * ball space, where the model has been moved and stretched to fill the unit sphere. These functions work
 * in a shader, and their twins in JavaScript give the same answers.
 */
import { Vector3 } from 'three';

/** @import { Language, Value } from '../../shading/language.js' */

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
  const right = $.vec3(toEye.z.add(NUDGE), 0, toEye.x.negate()).normalize().toVar();
  return [right, toEye.cross(right).toVar()];
}

/** @type {($: Language, pair: Value) => Value} */
const sumAndDifference = ($, { x, y }) => $.vec2(x.add(y), x.sub(y));

/** @type {($: Language, cell: Value, sphere: Value) => Value} as `axesOfView` */
export function directionOfView($, cell, sphere) {
  const square = cell
    .mul(2 / (VIEWS - 1))
    .sub(1)
    .toVar();
  const flat = $.mix(sumAndDifference($, square).mul(0.5), square, sphere).toVar();
  const y = flat.x.abs().add(flat.y.abs()).oneMinus().toVar();
  const folded = flat.add(flat.sign().mul(y.min(0))).toVar();
  return $.vec3(folded.x, y.mul(FLATTENING), folded.y).normalize().toVar();
}

/**
 * The three views around a direction, the nearest first, with weights that change smoothly as it turns.
 * @param {Language} $
 * @param {Value} toEye
 * @param {Value} sphere 1 if there are views from below, and otherwise 0
 * @returns {{cell: Value, weight: Value}[]}
 */
export function viewsAround($, toEye, sphere) {
  const height = toEye.y.div(FLATTENING);
  const y = $.mix(height.max(NUDGE), height, sphere).toVar();
  const flat = toEye.xz.div(toEye.x.abs().add(toEye.z.abs()).add(y.abs())).toVar();
  const signs = $.step($.vec2(0), flat).mul(2).sub(1);
  const below = flat.yx.abs().oneMinus().mul(signs);
  const square = $.mix(sumAndDifference($, flat), $.mix(below, flat, $.step(0, y)), sphere);
  const place = square
    .add(1)
    .mul((VIEWS - 1) / 2)
    .toVar();
  const corner = place
    .floor()
    .clamp($.vec2(0), $.vec2(VIEWS - 2))
    .toVar();
  const { x: u, y: v } = place.sub(corner).toVar();
  const side = $.step(v, u).toVar();
  // Squared, so that the nearest view counts for more and the picture is sharper.
  const shares = $.vec3(u.max(v).oneMinus(), u.min(v), u.sub(v).abs()).toVar();
  const weights = shares.mul(shares).div(shares.dot(shares)).toVar();
  const views = [
    $.vec3(corner, weights.x),
    $.vec3(corner.add(1), weights.y),
    $.vec3(corner.add($.vec2(side, side.oneMinus())), weights.z),
  ].map((each) => each.toVar());
  for (const k of [1, 0]) {
    const [one, next] = views.slice(k);
    const isNearer = $.step(one.z, next.z).toVar();
    views.splice(k, 2, $.mix(one, next, isNearer).toVar(), $.mix(next, one, isNearer).toVar());
  }
  return views.map((each) => ({ cell: each.xy, weight: each.z }));
}
