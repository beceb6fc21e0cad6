/** Shader code that turns a quad to the eye, and finds the model's surface behind each of its pixels. */
import { sumOf } from '../../shading/language.js';
import { axesAround, directionOfView, VIEW_TEXELS, VIEWS, viewsAround } from './impostor-views.js';

/** @import { Language, Value } from '../../shading/language.js' */

/** Coarser mipmaps would blur coverage out past the quad's edge, and far forests would thin. */
export const MIPMAPS = 4;

/** In ball space. A shadow starts this far behind the surface, whose depth is only known roughly. */
const SHADOW_SETBACK = 0.06;
/** How much of the range of coverage is dithered in leaves. Beyond it there are no pinholes or specks. */
const DITHERED_COVERAGE = 0.9;
/** The square of the length below which a mean normal stands for many, and not for a curve. */
const SMOOTH_NORMAL = 0.85;

/**
 * @typedef {object} ImpostorUniforms
 * @property {Value} box half the model's box, in ball space; and 1 if there are views from below
 * @property {Value} stretch from ball space to the model's
 */

/**
 * @param {Language} $
 * @param {ImpostorUniforms & {toView: Value, projection: Value, position: Value, color: Value, index: Value}} inputs
 *   `toView` leads from ball space, and `position` is the quad's own vertex
 * @returns {{position: Value, normal: Value, varyings: Value[]}} in ball space, with six vec4s
 */
export function placeQuad($, { toView, projection, position, color, index, box, stretch }) {
  const matrix = toView.toVar();
  const [x, y, z, middle] = [0, 1, 2, 3].map((k) => matrix.element(k).xyz);
  const toBall = $.mat3(x, y, z).inverse().toVar();
  const perspective = projection.element(2).w.abs().toVar();
  const eye = toBall.mul($.mix($.vec3(0, 0, 1), middle.negate(), perspective)).toVar();
  const perUnit = $.float(1).div(eye.length()).toVar();
  const toEye = eye.mul(perUnit).toVar();
  /** One over the eye's distance; 0 without perspective. */
  const nearness = perspective.mul(perUnit).min(0.9).toVar();

  // As small as the ball's outline and the box's allow, since every pixel of it is costly.
  const ball = $.float(1).div(nearness.mul(nearness).oneMinus().sqrt());
  const sides = axesAround($, toEye).map((axis, k) => {
    const reach = axis.abs().dot(box.xyz).div(nearness.oneMinus());
    return axis.mul(reach.min(ball)).mul(position['xy'[k]].sign());
  });
  const point = sumOf(sides).toVar();

  const normals = toBall.transpose().toVar();
  const seed = $.float(index.mul(40503).bitAnd(0xffff)).div(65536);
  return {
    position: point,
    normal: toEye,
    varyings: [
      $.vec4(point, perspective.oneMinus().mul(perUnit)),
      $.vec4(toEye, nearness),
      $.vec4(matrix.mul($.vec4(point, 1)).xyz, seed),
      ...[...'xyz'].map((k, axis) => $.vec4(normals.element(axis).mul(stretch[k]), color[k])),
    ],
  };
}

/**
 * What one baked view has where a pixel's ray meets the surface.
 * @param {Language} $
 * @param {{cell: Value, weight: Value}} view
 * @param {{point: Value, ray: Value, level: Value, sphere: Value}} pixel
 * @param {(texture: number, uv: Value, level: Value) => Value} sample
 */
function lookUp($, { cell, weight }, { point, ray, level, sphere }, sample) {
  const toEye = directionOfView($, cell, sphere);
  const [right, up] = axesAround($, toEye);
  const [start, step] = [point, ray].map((each) =>
    $.vec3(each.dot(right), each.dot(up), each.dot(toEye)).toVar(),
  );
  const travel = (/** @type {Value} */ depth) => depth.sub(start.z).div(step.z.max(0.3));
  const placeAt = (/** @type {Value} */ depth) => start.xy.add(step.xy.mul(travel(depth))).toVar();
  const uvOf = (/** @type {Value} */ place) =>
    cell.add(place.mul(0.5).add(0.5).clamp($.vec2(0.01), $.vec2(0.99))).div(VIEWS);
  const depthOf = (/** @type {Value} */ surface) => surface.w.mul(2).sub(1);

  // One step of parallax: a blurred depth at the ball's middle says where to look.
  const place = placeAt(depthOf(sample(1, uvOf(placeAt($.float(0))), level.max(1))));
  const uv = uvOf(place).toVar();
  const [color, surface] = [0, 1].map((texture) => sample(texture, uv, level).toVar());
  const finish = sample(2, uv, level.sub(1).max(0)).toVar();
  const inside = $.step(place.dot(place), 1.1);
  return {
    coverage: color.w.mul(weight).mul(inside).toVar(),
    color,
    finish,
    surface: $.vec4(surface.xyz, travel(depthOf(surface))).toVar(),
  };
}

/**
 * One of three views, each as often as its weight says. In leaves that looks as a blend does, at a third
 * of the cost.
 * @param {Language} $
 * @param {{cell: Value, weight: Value}[]} views
 * @param {Value} noise
 */
function pickView($, [first, second, third], noise) {
  const ofTwo = $.mix(first.cell, second.cell, $.step(first.weight, noise));
  const cell = $.mix(ofTwo, third.cell, $.step(first.weight.add(second.weight), noise));
  return { cell: cell.toVar(), weight: 1 };
}

/**
 * A texel of leaves has many normals, and their short mean, made a unit long, would catch too much light
 * from the front and none from the side. This picks, by some noise, a unit normal with the same mean.
 * @type {($: Language, mean: Value, noise: Value) => Value}
 */
function scatter($, mean, noise) {
  const [right, up] = axesAround($, mean.add(1e-5).normalize().toVar());
  const spread = mean.dot(mean).div(SMOOTH_NORMAL).oneMinus().max(0).sqrt();
  const angle = noise.mul(2 * Math.PI).toVar();
  return mean.add(right.mul(angle.cos()).add(up.mul(angle.sin())).mul(spread));
}

/**
 * @param {Language} $
 * @param {ImpostorUniforms & {varyings: Value[], isPorous: boolean, inShadow: Value, sample: Parameters<typeof lookUp>[3]}} inputs
 *   `inShadow` is 1 in a shadow pass, and otherwise 0
 */
export function findSurface($, { varyings, box, isPorous, inShadow, sample }) {
  const [point, toEye, onQuad, ...normals] = varyings.map((each) => each.xyz);
  const [unitDepth, nearness, seed, ...tint] = varyings.map((each) => each.w);
  const steps = [point.dFdx().toVar(), point.dFdy().toVar()];

  // Pixels are counted from the quad's middle, so that the noise moves with the instance.
  const pixel = $.vec2(...steps.map((each) => point.dot(each).div(each.dot(each))))
    .floor()
    .toVar();
  const [even, otherEven] = [$.vec2(0.7548777, 0.5698403), $.vec2(0.4142136, 0.7320508)].map(
    (rates) => pixel.dot(rates).add(seed).fract().toVar(),
  );
  /** Evenly spread noise draws stripes, which would show in the light. */
  const white = (/** @type {number} */ rate) =>
    even.add(0.3).mul(otherEven.add(0.7)).mul(rate).fract();

  const texels = steps[0]
    .length()
    .max(steps[1].length())
    .mul(VIEW_TEXELS / 2);
  // One mipmap finer than usual, since blending between views blurs too.
  const exact = texels.log2().sub(1);
  const level = (isPorous ? exact.add(white(61).sub(0.5)) : exact).clamp(0, MIPMAPS - 1).toVar();
  const ray = toEye.sub(point.mul(nearness)).toVar();
  const sphere = box.w;
  const around = viewsAround($, toEye, sphere);
  const views = (isPorous ? [pickView($, around, otherEven)] : around).map((view) =>
    lookUp($, view, { point, ray, level, sphere }, sample),
  );
  const coverage = sumOf(views.map((view) => view.coverage))
    .add(1e-6)
    .toVar();
  const blend = (/** @type {'color' | 'surface' | 'finish'} */ name) =>
    sumOf(views.map((view) => view[name].mul(view.coverage)))
      .div(coverage)
      .toVar();
  const { color, surface, finish } = isPorous
    ? views[0]
    : { color: blend('color'), surface: blend('surface'), finish: blend('finish') };
  const needed = isPorous ? even.sub(0.5).mul(DITHERED_COVERAGE).add(0.5) : 0.5;
  const mean = surface.xyz.mul(2).sub(1).toVar();

  const rayInView = $.vec3(0, 0, unitDepth).sub(onQuad.mul(nearness));
  const shift = rayInView.mul(surface.w.sub(inShadow.mul(SHADOW_SETBACK))).toVar();
  return {
    isHole: coverage.lessThan(needed),
    /** In view space: from the quad to the surface, where that is, and its normal. */
    shift,
    position: onQuad.add(shift).toVar(),
    normal: $.mat3(...normals)
      .mul(isPorous ? scatter($, mean, white(137)) : mean)
      .normalize(),
    color: color.xyz,
    roughness: finish.x,
    metalness: finish.y,
    occlusion: finish.z,
    tint: $.mix($.vec3(1), $.vec3(...tint), finish.w),
  };
}
