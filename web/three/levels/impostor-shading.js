/** Shader code that turns a quad to the eye, and finds the model's surface behind each of its pixels. */
import { sumOf } from '../../shading/language.js';
import { IB_FADE_STEPS } from '../../generated/boundary.js';
import { COLOR, FINISH, GLOW, MIPMAPS, SURFACE } from './impostor-textures.js';
import { axesAround, directionOfView, VIEW_TEXELS, VIEWS, viewsAround } from './impostor-views.js';

/** @import { Language, Value } from '../../shading/language.js' */
/** @import { ShaderInstance } from '../shading/instance.js' */

/**
 * In ball space. A solid's shadow starts this far behind its surface, whose depth is only known roughly. Leaves
 * do shade each other, and would be too bright with any.
 */
const SHADOW_SETBACK = 0.06;
/** Alpha-to-coverage is given whole samples, of this many. */
const SAMPLES = 4;
/** How much of the step between two coverages is dithered in leaves: with one sample, and with several. */
const DITHERED = [0.95, 0.5];
/**
 * The share of a crown that its clumps take. Nothing that covers less than `from` has any, and they grow as the
 * mipmaps blur the crown's own solid patches away. `spacing` is in ball space.
 */
const CLUMPS = { from: 0.4, slope: 1.5, most: [0.08, 0.25], spacing: 0.55 };
/** A mean normal of this length stands for a smooth curve, and a shorter one for many normals. */
const SMOOTH_NORMAL = 0.96;

/**
 * @typedef {object} ImpostorUniforms
 * @property {Value} box half the model's box, in ball space; and 1 if there are views from below
 * @property {Value} stretch from ball space to the model's; and 1 if an instance's alpha counts
 * @property {Value} hue as in a BakedImpostor; and 1 if it is porous
 * @property {Value} bakedColor the main material's colour as it was; and a BakedImpostor's `gain`
 * @property {Value} color that colour as it is
 */

/**
 * A last level whose share of the noise starts at 0 has no other level in the rest: it is fading to nothing.
 * It can then thin its coverage, which is smoother than a dither.
 * @param {Language} $
 * @param {Value | undefined} fade
 */
function splitFade($, fade) {
  if (!fade) return { presence: $.float(1), fade };
  const isAlone = $.step(fade.x, 0.5).toVar();
  return {
    presence: $.mix(1, fade.y.div(IB_FADE_STEPS), isAlone),
    fade: $.vec2(fade.x, fade.y.max(isAlone.mul(IB_FADE_STEPS))),
  };
}

/**
 * @param {Language} $
 * @param {ImpostorUniforms & {toView: Value, projection: Value, position: Value, instance: ShaderInstance}} inputs
 *   `toView` leads from ball space, and `position` is the quad's own vertex
 * @returns {{position: Value, normal: Value, fade?: Value, varyings: Value[]}} in ball space, with six vec4s. Half
 *   floats will do for the last three, and in a speck for all but the first
 */
export function placeQuad($, { toView, projection, position, instance, box, stretch }) {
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

  // Of about unit size, so that half floats hold it.
  const normals = toBall.transpose().mul(x.length().div(stretch.x)).toVar();
  const seed = $.float(instance.index.mul(40503).bitAnd(0xffff)).div(65536);
  const tint = instance.record.get('color');
  const { presence, fade } = splitFade($, instance.fade);
  return {
    position: point,
    normal: toEye,
    fade,
    varyings: [
      $.vec4(matrix.mul($.vec4(point, 1)).xyz, seed),
      $.vec4(point, presence.mul($.mix(1, tint.w, stretch.w))),
      // Without perspective, the place of the nearness holds minus the depth of a unit.
      $.vec4(toEye, nearness.sub(perspective.oneMinus().mul(perUnit))),
      ...[...'xyz'].map((k, axis) => $.vec4(normals.element(axis).mul(stretch[k]), tint[k])),
    ],
  };
}

/**
 * In view space, a unit of ball space along a pixel's ray. No surface is further than that in front of the quad.
 * @type {($: Language, varyings: Value[]) => Value}
 */
export const unitTowardsEye = ($, [onQuad, , { w: projected }]) =>
  $.vec3(0, 0, projected.negate().max(0)).sub(onQuad.xyz.mul(projected.max(0)));

/** @typedef {(texture: number, uv: Value, level: Value) => Value} Sampler */

/**
 * What one baked view has where a pixel's ray meets the surface. `travel` is how far that is behind the quad.
 * @param {Language} $
 * @param {{cell: Value, weight: Value}} view
 * @param {{point: Value, ray: Value, level: Value, sphere: Value, isSpeck: boolean}} pixel
 * @param {Sampler} sample
 */
function lookUp($, { cell, weight }, { point, ray, level, sphere, isSpeck }, sample) {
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
  const middle = placeAt($.float(0));
  const place = isSpeck ? middle : placeAt(depthOf(sample(SURFACE, uvOf(middle), level.max(1))));
  const uv = uvOf(place).toVar();
  const share = weight.mul($.step(place.dot(place), 1.1)).toVar();
  const color = sample(COLOR, uv, level).mul(share).toVar();
  const surface = sample(SURFACE, uv, level).toVar();
  const normal = surface.xyz
    .mul(255 / 127)
    .sub(1)
    .mul(share);
  return { uv, color, normal, travel: travel(depthOf(surface)).mul(color.w) };
}

/**
 * Blends three views by their weights and their coverage. The nearest alone gives the values that vary little.
 * @param {Language} $
 * @param {ReturnType<typeof lookUp>[]} views the nearest first
 * @param {{level: Value, glows: boolean}} pixel
 * @param {Sampler} sample
 */
function blendViews($, views, { level, glows }, sample) {
  const coverage = sumOf(views.map(({ color }) => color.w))
    .add(1e-6)
    .toVar();
  const blend = (/** @type {'color' | 'normal' | 'travel'} */ name) =>
    sumOf(views.map((view) => view[name]))
      .div(coverage)
      .toVar();
  const coarse = (/** @type {number} */ texture) =>
    sample(texture, views[0].uv, level.sub(1).max(0)).toVar();
  return {
    coverage,
    color: blend('color').xyz,
    meanNormal: blend('normal'),
    travel: blend('travel'),
    finish: coarse(FINISH),
    glow: glows ? coarse(GLOW) : $.vec4(0, 0, 0, 1),
  };
}

/**
 * A pixel of leaves has many normals. Lit as their mean, it would catch too much light from the front and none
 * from the side. This turns a light so that the mean normal catches what they would on average.
 * @param {Language} $
 * @param {Value} light the direction towards it
 * @param {Value} normal
 * @param {Value} evenness the length of the mean of the normals
 */
export function bendLight($, light, normal, evenness) {
  const cosine = light.dot(normal).toVar();
  const mean = cosine.mul(evenness).toVar();
  const spread = evenness.mul(evenness).oneMinus().mul(mean.abs().oneMinus()).mul(0.3);
  const caught = mean
    .add(mean.mul(mean).add(spread.max(0)).sqrt())
    .mul(0.5)
    .toVar();
  const aside = light.sub(normal.mul(cosine)).add(1e-6).normalize();
  return normal.mul(caught).add(aside.mul(caught.mul(caught).oneMinus().max(0).sqrt()));
}

/**
 * A baked colour, of which a share is the main material's, once that material's colour has changed. Scaling
 * alone could not bring back a channel that was black.
 * @type {($: Language, baked: Value, share: Value, uniforms: ImpostorUniforms) => Value}
 */
function recolored($, baked, share, { color, bakedColor, hue }) {
  const dimmed = baked.mul(color.add(1e-4).div(bakedColor.xyz.add(1e-4)).min($.vec3(1)));
  const added = hue.xyz.mul(color.sub(bakedColor.xyz).max($.vec3(0))).mul(baked.dot($.vec3(1)));
  return $.mix(baked, dimmed.add(added), share);
}

/**
 * Alpha-to-coverage gives equal shares the same samples, so trees behind each other would all leave the same
 * gaps. Each crown therefore has a few solid clumps, in places of its own, and is a little thinner between them.
 * The deeper a forest is, the more of it some clump covers. Noise would do the same, but would show as stipple.
 * @param {Language} $
 * @param {Value} coverage
 * @param {{place: Value, seed: Value, level: Value, strength: Value}} pixel `place` is on the quad
 */
function clumped($, coverage, { place, seed, level, strength }) {
  const most = $.mix(...CLUMPS.most, level.min(1)).mul(strength);
  const share = coverage.sub(CLUMPS.from).mul(CLUMPS.slope).clamp(0, most).toVar();
  // A slanted lattice, so that no row of clumps lies along a trunk.
  const cell = $.vec2(place.dot($.vec2(0.9, 0.4)), place.dot($.vec2(-0.4, 0.9))).div(
    CLUMPS.spacing,
  );
  const fromClump = cell.add($.vec2(1, 23).mul(seed)).fract().sub(0.5).toVar();
  const areaWithin = fromClump.dot(fromClump).mul(Math.PI);
  const inClump = $.float(1.5)
    .sub(areaWithin.add(1e-3).div(share.max(1e-4)))
    .clamp(0, 1);
  return $.mix(coverage.sub(share).div(share.oneMinus()), 1, inClump);
}

/**
 * The share of a pixel's samples to draw, in whole samples.
 * @param {Language} $
 * @param {{coverage: Value, presence: Value, noise: Value, isPorous: Value, isMultisampled: Value}} pixel
 */
function inWholeSamples($, { coverage, presence, noise, isPorous, isMultisampled }) {
  const samples = $.mix(1, SAMPLES, isMultisampled).toVar();
  const inLeaves = isPorous.mul($.mix(...DITHERED, isMultisampled));
  // Even a solid is dithered while it fades, or it would vanish at once.
  const rounding = $.mix(0.5, noise, inLeaves.max(presence.oneMinus().mul(8)).min(1));
  return coverage.mul(presence).mul(samples).add(rounding).floor().div(samples).min(1).toVar();
}

/**
 * @param {Language} $
 * @param {ImpostorUniforms & {varyings: Value[], glows: boolean, isSpeck: boolean, inShadow: Value, isMultisampled: Value,
 *   sample: Sampler}} inputs `inShadow` and `isMultisampled` are 1 or 0
 */
export function findSurface($, inputs) {
  const { varyings, box, hue, bakedColor, glows, isSpeck, inShadow, isMultisampled, sample } =
    inputs;
  const [onQuad, point, toEye, ...normals] = varyings.map((each) => each.xyz);
  const [seed, presence, projected, ...tint] = varyings.map((each) => each.w);
  const nearness = projected.max(0).toVar();
  const steps = [point.dFdx().toVar(), point.dFdy().toVar()];

  const texels = steps[0]
    .length()
    .max(steps[1].length())
    .mul(VIEW_TEXELS / 2);
  // Finer than usual, since blending between views blurs too.
  const level = texels
    .log2()
    .sub(1)
    .clamp(0, MIPMAPS - 1)
    .toVar();
  const ray = toEye.sub(point.mul(nearness)).toVar();
  const around = viewsAround($, toEye, box.w);
  const views = (isSpeck ? [{ ...around[0], weight: $.float(1) }] : around).map((view) =>
    lookUp($, view, { point, ray, level, sphere: box.w, isSpeck }, sample),
  );
  const { coverage, color, meanNormal, travel, finish, glow } = blendViews(
    $,
    views,
    { level, glows },
    sample,
  );
  const evenness = meanNormal.length().div(SMOOTH_NORMAL).min(1).toVar();

  // Pixels are counted from the quad's middle, so that the noise moves with the instance.
  const place = $.vec2(...steps.map((each) => point.dot(each.normalize()))).toVar();
  const pixel = place.div($.vec2(...steps.map((each) => each.length()))).floor();
  const noise = pixel.dot($.vec2(0.7548777, 0.5698403)).add(seed).fract();
  // The main material is the leaves'.
  const strength = hue.w.mul(isMultisampled).mul(finish.w.mul(2).min(1));
  const drawn = inWholeSamples($, {
    coverage: clumped($, coverage.mul(bakedColor.w).min(1).toVar(), {
      place,
      seed,
      level,
      strength,
    }),
    presence,
    noise,
    isPorous: hue.w,
    isMultisampled,
  });

  const shift = unitTowardsEye($, varyings)
    .mul(travel.sub(inShadow.mul(hue.w.oneMinus()).mul(SHADOW_SETBACK)))
    .toVar();
  return {
    coverage: drawn,
    isHole: drawn.lessThan(0.5 / SAMPLES),
    /** In view space: from the quad to the surface, where that is, and its normal. */
    shift,
    position: onQuad.add(shift).toVar(),
    normal: $.mat3(...normals)
      .mul(meanNormal.add(1e-6))
      .normalize()
      .toVar(),
    evenness,
    color: recolored($, color, finish.w, inputs),
    // Many normals spread a highlight, as a rougher surface does.
    roughness: finish.x.mul(finish.x).add(evenness.oneMinus().sqrt()).min(1).sqrt(),
    metalness: finish.y,
    glow: glow.xyz,
    occlusion: glow.w,
    tint: $.mix($.vec3(1), $.vec3(...tint), finish.z),
  };
}
