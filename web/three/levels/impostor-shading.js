/** Shader code that turns a quad to the eye, and finds the model's surface behind each of its pixels. */
import { axesAround, directionOfView, VIEW_TEXELS, VIEWS, viewsAround } from './impostor-views.js';

/** @import { Language, Value } from '../shading/language.js' */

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
  const matrix = $.variable('mat4', toView);
  const column = (/** @type {Value} */ of, /** @type {number} */ k) => $.element(of, $.int(k));
  const linear = $.mat3(...[0, 1, 2].map((k) => $.swizzle(column(matrix, k), 'xyz')));
  const toBall = $.variable('mat3', $.inverse(linear));
  const perspective = $.variable('float', $.abs($.swizzle(column(projection, 2), 'w')));
  const inView = $.mix(
    $.vec3(0, 0, 1),
    $.mul($.swizzle(column(matrix, 3), 'xyz'), -1),
    perspective,
  );
  const eye = $.variable('vec3', $.mul(toBall, inView));
  const perUnit = $.variable('float', $.div(1, $.length(eye)));
  const toEye = $.variable('vec3', $.mul(eye, perUnit));
  /** One over the eye's distance; 0 without perspective. */
  const nearness = $.variable('float', $.min($.mul(perspective, perUnit), 0.9));

  // As small as the ball's outline and the box's allow, since every pixel of it is costly.
  const ball = $.div(1, $.sqrt($.sub(1, $.mul(nearness, nearness))));
  const sides = axesAround($, toEye).map((axis, k) => {
    const reach = $.div($.dot($.abs(axis), $.swizzle(box, 'xyz')), $.sub(1, nearness));
    return $.mul(axis, $.min(reach, ball), $.sign($.swizzle(position, 'xy'[k])));
  });
  const point = $.variable('vec3', $.add(...sides));

  const normals = $.variable('mat3', $.transpose(toBall));
  const seed = $.div($.float($.bitAnd($.mul(index, $.uint(40503)), $.uint(0xffff))), 65536);
  return {
    position: point,
    normal: toEye,
    varyings: [
      $.vec4(point, $.mul($.sub(1, perspective), perUnit)),
      $.vec4(toEye, nearness),
      $.vec4($.swizzle($.mul(matrix, $.vec4(point, 1)), 'xyz'), seed),
      ...[...'xyz'].map((k, axis) =>
        $.vec4($.mul(column(normals, axis), $.swizzle(stretch, k)), $.swizzle(color, k)),
      ),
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
  const inView = (/** @type {Value} */ vector) =>
    $.variable('vec3', $.vec3(...[right, up, toEye].map((axis) => $.dot(vector, axis))));
  const [start, step] = [inView(point), inView(ray)];
  const travel = (/** @type {Value} */ depth) =>
    $.div($.sub(depth, $.swizzle(start, 'z')), $.max($.swizzle(step, 'z'), 0.3));
  const placeAt = (/** @type {Value} */ depth) =>
    $.variable('vec2', $.add($.swizzle(start, 'xy'), $.mul($.swizzle(step, 'xy'), travel(depth))));
  const uvOf = (/** @type {Value} */ place) =>
    $.div($.add(cell, $.clamp($.add($.mul(place, 0.5), 0.5), $.vec2(0.01), $.vec2(0.99))), VIEWS);
  const depthOf = (/** @type {Value} */ surface) => $.sub($.mul($.swizzle(surface, 'w'), 2), 1);

  // One step of parallax: a blurred depth at the ball's middle says where to look.
  const place = placeAt(depthOf(sample(1, uvOf(placeAt($.float(0))), $.max(level, 1))));
  const uv = $.variable('vec2', uvOf(place));
  const [color, surface, finish] = [0, 1, 2].map((texture) =>
    $.variable('vec4', sample(texture, uv, texture === 2 ? $.max($.sub(level, 1), 0) : level)),
  );
  const inside = $.step($.dot(place, place), 1.1);
  const coverage = $.variable('float', $.mul(weight, $.swizzle(color, 'w'), inside));
  return {
    coverage,
    color,
    finish,
    surface: $.variable('vec4', $.vec4($.swizzle(surface, 'xyz'), travel(depthOf(surface)))),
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
  const cell = $.mix(ofTwo, third.cell, $.step($.add(first.weight, second.weight), noise));
  return { cell: $.variable('vec2', cell), weight: 1 };
}

/**
 * A texel of leaves has many normals, and their short mean, made a unit long, would catch too much light
 * from the front and none from the side. This picks, by some noise, a unit normal with the same mean.
 * @type {($: Language, mean: Value, noise: Value) => Value}
 */
function scatter($, mean, noise) {
  const [right, up] = axesAround($, $.variable('vec3', $.normalize($.add(mean, 1e-5))));
  const spread = $.sqrt($.max($.sub(1, $.div($.dot(mean, mean), SMOOTH_NORMAL)), 0));
  const angle = $.variable('float', $.mul(noise, 2 * Math.PI));
  return $.add(mean, $.mul($.add($.mul(right, $.cos(angle)), $.mul(up, $.sin(angle))), spread));
}

/**
 * @param {Language} $
 * @param {ImpostorUniforms & {varyings: Value[], isPorous: boolean, inShadow: Value, sample: Parameters<typeof lookUp>[3]}} inputs
 *   `inShadow` is 1 in a shadow pass, and otherwise 0
 */
export function findSurface($, { varyings, box, isPorous, inShadow, sample }) {
  const [point, toEye, onQuad, ...normals] = varyings.map((each) => $.swizzle(each, 'xyz'));
  const [unitDepth, nearness, seed, ...tint] = varyings.map((each) => $.swizzle(each, 'w'));
  const steps = [$.dFdx(point), $.dFdy(point)].map((each) => $.variable('vec3', each));

  // Pixels are counted from the quad's middle, so that the noise moves with the instance.
  const pixel = $.variable(
    'vec2',
    $.floor($.vec2(...steps.map((each) => $.div($.dot(point, each), $.dot(each, each))))),
  );
  const [even, otherEven] = [$.vec2(0.7548777, 0.5698403), $.vec2(0.4142136, 0.7320508)].map(
    (rates) => $.variable('float', $.fract($.add($.dot(pixel, rates), seed))),
  );
  /** Evenly spread noise draws stripes, which would show in the light. */
  const white = (/** @type {number} */ rate) =>
    $.fract($.mul($.add(even, 0.3), $.add(otherEven, 0.7), rate));

  const texels = $.mul($.max(...steps.map((each) => $.length(each))), VIEW_TEXELS / 2);
  // One mipmap finer than usual, since blending between views blurs too.
  const exact = $.sub($.log2(texels), 1);
  const level = $.variable(
    'float',
    $.clamp(isPorous ? $.add(exact, $.sub(white(61), 0.5)) : exact, 0, MIPMAPS - 1),
  );
  const ray = $.variable('vec3', $.sub(toEye, $.mul(point, nearness)));
  const sphere = $.swizzle(box, 'w');
  const around = viewsAround($, toEye, sphere);
  const views = (isPorous ? [pickView($, around, otherEven)] : around).map((view) =>
    lookUp($, view, { point, ray, level, sphere }, sample),
  );
  const coverage = $.variable('float', $.add(...views.map((view) => view.coverage), 1e-6));
  const blend = (/** @type {'color' | 'surface' | 'finish'} */ name) =>
    $.variable(
      'vec4',
      $.div($.add(...views.map((view) => $.mul(view[name], view.coverage))), coverage),
    );
  const { color, surface, finish } = isPorous
    ? views[0]
    : { color: blend('color'), surface: blend('surface'), finish: blend('finish') };
  const needed = isPorous ? $.add($.mul($.sub(even, 0.5), DITHERED_COVERAGE), 0.5) : 0.5;
  const mean = $.variable('vec3', $.sub($.mul($.swizzle(surface, 'xyz'), 2), 1));

  const rayInView = $.sub($.vec3(0, 0, unitDepth), $.mul(onQuad, nearness));
  const travel = $.sub($.swizzle(surface, 'w'), $.mul(inShadow, SHADOW_SETBACK));
  const shift = $.variable('vec3', $.mul(rayInView, travel));
  return {
    isHole: $.lessThan(coverage, needed),
    /** In view space: from the quad to the surface, where that is, and its normal. */
    shift,
    position: $.variable('vec3', $.add(onQuad, shift)),
    normal: $.normalize($.mul($.mat3(...normals), isPorous ? scatter($, mean, white(137)) : mean)),
    color: $.swizzle(color, 'xyz'),
    roughness: $.swizzle(finish, 'x'),
    metalness: $.swizzle(finish, 'y'),
    occlusion: $.swizzle(finish, 'z'),
    tint: $.mix($.vec3(1), $.vec3(...tint), $.swizzle(finish, 'w')),
  };
}
