/** Shader code that finds the instance that a vertex belongs to, and works out where it is. */
import { fadeOf } from './fade.js';
import { ATTRIBUTES, FADES, INDICES, RANGES, RECORDS } from './language.js';
import { readRecord } from './records.js';

/** @import { Language, Value, Variant } from './language.js' */
/** @import { ShaderPose } from './pose.js' */

/** The buffer's built-in fields, and the names under which a shader has them. */
export const FIELD_NAMES = /** @type {Record<string, string>} */ ({
  position: 'instancePosition',
  scale: 'instanceScale',
  color: 'instanceRgba',
  rotation: 'instanceRotation',
  matrix: 'instanceMatrix',
});

/**
 * @typedef {object} ShaderInstance
 * @property {Value} index in the buffer
 * @property {Map<string, Value>} record its fields, by their names in the buffer
 * @property {Map<string, Value>} attributes the caller's own, from the buffer and the geometry
 * @property {Value} color RGBA, as this part takes it
 * @property {Value} matrix from the part's vertices to the object
 * @property {Value} winding 1, or -1 if that matrix mirrors
 * @property {boolean} mayShear as a turned node in an unevenly scaled instance does
 * @property {(normal: Value) => Value} turnNormal the result is of any length
 * @property {ShaderPose} [pose]
 * @property {Value} [fade] as fade.js gives it
 */

/**
 * @param {Language} $
 * @param {Variant} variant
 * @returns {{index: Value, fade?: Value, poseTexel?: Value, tinted?: Value}}
 */
function locate($, { indexing, fading }) {
  if (indexing === 'none') return { index: $.drawnInstance };
  if (indexing === 'attribute') return { index: $.indexAttribute, poseTexel: $.poseTexel };
  const listed = (/** @type {Value} */ first) => {
    const place = $.variable('uint', $.add(first, $.drawnInstance));
    const wordIn = (/** @type {number} */ texture) => {
      const four = $.variable('uvec4', $.fetch(texture, $.shiftRight(place, $.uint(2))));
      return $.variable('uint', $.element(four, $.bitAnd(place, $.uint(3))));
    };
    return { index: wordIn(INDICES), fade: fading ? fadeOf($, wordIn(FADES)) : undefined };
  };
  if (indexing === 'texture') return { ...listed($.first), poseTexel: $.poseTexel };

  const range = $.variable('uvec4', $.fetch(RANGES, $.add($.first, $.drawnRange)));
  const tag = $.swizzle(range, 'w');
  return {
    ...listed($.swizzle(range, 'x')),
    poseTexel: $.variable('uint', $.shiftRight(tag, $.uint(1))),
    tinted: $.float($.bitAnd(tag, $.uint(1))),
  };
}

/** @type {($: Language, vector: Value) => Value} */
const largestPart = ($, vector) =>
  [...'xyz'].map((k) => $.abs($.swizzle(vector, k))).reduce((a, b) => $.max(a, b));

/**
 * The columns of a quaternion's rotation. It may be of any length.
 * @param {Language} $
 * @param {Value} quaternion
 */
function axesOf($, quaternion) {
  const given = $.variable('vec4', quaternion);
  // Scaled first, so that its square neither overflows nor vanishes.
  const q = $.variable(
    'vec4',
    $.div(given, $.max(largestPart($, given), $.abs($.swizzle(given, 'w')))),
  );
  const doubled = $.variable('vec4', $.mul(q, $.div(2, $.dot(q, q))));
  const product = (/** @type {string} */ [a, b]) => $.mul($.swizzle(q, a), $.swizzle(doubled, b));
  const [xx, yy, zz, xy, xz, yz, wx, wy, wz] = 'xx yy zz xy xz yz wx wy wz'.split(' ').map(product);
  return [
    $.vec3($.sub(1, $.add(yy, zz)), $.add(xy, wz), $.sub(xz, wy)),
    $.vec3($.sub(xy, wz), $.sub(1, $.add(xx, zz)), $.add(yz, wx)),
    $.vec3($.add(xz, wy), $.sub(yz, wx), $.sub(1, $.add(xx, yy))),
  ].map((axis) => $.variable('vec3', axis));
}

/**
 * The placement of a record that has a position, a scale and perhaps a rotation.
 * @param {Language} $
 * @param {Map<string, Value>} record
 */
function composePlacement($, record) {
  const given = $.variable('vec3', record.get('scale'));
  // A flat instance is given a little thickness, so that it still has normals.
  const thickness = $.mul($.sub(1, $.abs($.sign(given))), $.mul(largestPart($, given), 1e-6));
  const scale = $.variable('vec3', $.add(given, thickness));
  const scales = [...'xyz'].map((k) => $.swizzle(scale, k));
  const axes = record.has('rotation')
    ? axesOf($, record.get('rotation'))
    : [$.vec3(1, 0, 0), $.vec3(0, 1, 0), $.vec3(0, 0, 1)];
  const columns = axes.map((axis, k) => $.vec4($.mul(axis, scales[k]), 0));
  return {
    matrix: $.mat4(...columns, $.vec4(record.get('position'), 1)),
    winding: $.mul(...scales.map((each) => $.sign(each))),
    turnNormal: (/** @type {Value} */ normal) =>
      $.mul($.mat3(...axes), $.mul(normal, $.div(largestPart($, scale), scale))),
  };
}

/**
 * The same for any matrix. Its cofactors turn normals rightly under shear too.
 * @param {Language} $
 * @param {Value} given
 */
function generalPlacement($, given) {
  const matrix = $.variable('mat4', given);
  const columns = [0, 1, 2].map((k) => $.swizzle($.element(matrix, $.int(k)), 'xyz'));
  const size = $.variable(
    'float',
    columns.map((column) => largestPart($, column)).reduce((a, b) => $.max(a, b)),
  );
  const [x, y, z] = columns.map((column) => $.variable('vec3', $.div(column, size)));
  const mirrors = $.lessThan($.dot($.cross(x, y), z), 0);
  const winding = $.variable('float', $.sub(1, $.mul($.float(mirrors), 2)));
  const cofactors = $.mat3($.cross(y, z), $.cross(z, x), $.cross(x, y));
  return {
    matrix,
    winding,
    turnNormal: (/** @type {Value} */ normal) => $.mul($.mul(cofactors, normal), winding),
  };
}

/**
 * @param {Language} $
 * @param {Variant} variant
 * @returns {ShaderInstance}
 */
export function readInstance($, variant) {
  const located = locate($, variant);
  const index = $.variable('uint', located.index);
  const record = readRecord($, RECORDS, variant.records, index);
  const attributes = new Map([
    ...[...record].filter(
      ([name]) => !Object.hasOwn(FIELD_NAMES, name) && !variant.overridden.includes(name),
    ),
    ...(variant.attributes ? readRecord($, ATTRIBUTES, variant.attributes, index) : []),
  ]);

  // A grid's records that have a matrix may lack a colour.
  let color = $.variable('vec4', record.get('color') ?? $.vec4(1));
  if (variant.tinted !== 'all') {
    const share = variant.tinted === 'some' ? located.tinted : 0;
    color = $.vec4($.mix($.vec3(1), $.swizzle(color, 'xyz'), share), $.swizzle(color, 'w'));
  }

  const pose = variant.readPose?.($, variant, located.poseTexel, { index, record });
  const own = record.has('matrix')
    ? generalPlacement($, record.get('matrix'))
    : composePlacement($, record);
  const placement = pose?.matrix ? generalPlacement($, $.mul(own.matrix, pose.matrix)) : own;
  const mayShear = Boolean(pose?.matrix) || record.has('matrix');
  return { index, record, attributes, color, pose, fade: located.fade, mayShear, ...placement };
}
