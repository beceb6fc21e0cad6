/** Shader code that reads an instance, and works out where it is. */
import { readRecord } from '../../shading/records.js';
import { ATTRIBUTES, RECORDS } from './variant.js';

/** @import { Language, Value } from '../../shading/language.js' */
/** @import { DrawLanguage, Variant } from './variant.js' */
/** @import { Location } from './locate.js' */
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
 * @typedef {object} ReadInstance
 * @property {Map<string, Value>} record its fields, by their names in the buffer
 * @property {Map<string, Value>} attributes the caller's own, from the buffer and the geometry
 * @property {Value} color RGBA, as this part takes it
 * @property {Value} matrix from the part's vertices to the object
 * @property {Value} winding 1, or -1 if that matrix mirrors
 * @property {boolean} mayShear as a turned node in an unevenly scaled instance does
 * @property {(normal: Value) => Value} turnNormal the result is of any length
 * @property {ShaderPose} [pose]
 * @property {Value} [hidden] whether this vertex is to draw nothing
 */
/** @typedef {Location & ReadInstance} ShaderInstance */

/** @type {(vector: Value) => Value} */
const largestPart = ({ x, y, z }) => x.abs().max(y.abs()).max(z.abs());

/**
 * The columns of a quaternion's rotation. It may be of any length.
 * @param {Language} $
 * @param {Value} quaternion
 */
function axesOf($, quaternion) {
  const given = quaternion.toVar();
  // Scaled first, so that its square neither overflows nor vanishes.
  const q = given.div(largestPart(given).max(given.w.abs())).toVar();
  const doubled = q.mul($.float(2).div(q.dot(q))).toVar();
  const product = (/** @type {string} */ [a, b]) => q[a].mul(doubled[b]);
  const [xx, yy, zz, xy, xz, yz, wx, wy, wz] = 'xx yy zz xy xz yz wx wy wz'.split(' ').map(product);
  return [
    $.vec3(yy.add(zz).oneMinus(), xy.add(wz), xz.sub(wy)).toVar(),
    $.vec3(xy.sub(wz), xx.add(zz).oneMinus(), yz.add(wx)).toVar(),
    $.vec3(xz.add(wy), yz.sub(wx), xx.add(yy).oneMinus()).toVar(),
  ];
}

/**
 * The placement of a record that has a position, a scale and perhaps a rotation.
 * @param {Language} $
 * @param {Map<string, Value>} record
 */
function composePlacement($, record) {
  const given = record.get('scale').toVar();
  // A flat instance is given a little thickness, so that it still has normals.
  const thickness = given.sign().abs().oneMinus().mul(largestPart(given).mul(1e-6));
  const scale = given.add(thickness).toVar();
  const axes = record.has('rotation')
    ? axesOf($, record.get('rotation'))
    : [$.vec3(1, 0, 0), $.vec3(0, 1, 0), $.vec3(0, 0, 1)];
  const columns = axes.map((axis, k) => $.vec4(axis.mul(scale['xyz'[k]]), 0));
  return {
    matrix: $.mat4(...columns, $.vec4(record.get('position'), 1)),
    winding: scale.x.sign().mul(scale.y.sign()).mul(scale.z.sign()),
    turnNormal: (/** @type {Value} */ normal) =>
      $.mat3(...axes).mul(normal.mul(largestPart(scale).div(scale))),
  };
}

/**
 * The same for any matrix. Its cofactors turn normals rightly under shear too.
 * @param {Language} $
 * @param {Value} given
 */
function generalPlacement($, given) {
  const matrix = given.toVar();
  const columns = [0, 1, 2].map((k) => matrix.element(k).xyz);
  const size = largestPart($.vec3(...columns.map(largestPart)).toVar()).toVar();
  const [x, y, z] = columns.map((column) => column.div(size).toVar());
  const mirrors = x.cross(y).dot(z).lessThan(0);
  const winding = $.float(mirrors).mul(2).oneMinus().toVar();
  const cofactors = $.mat3(y.cross(z), z.cross(x), x.cross(y));
  return {
    matrix,
    winding,
    turnNormal: (/** @type {Value} */ normal) => cofactors.mul(normal).mul(winding),
  };
}

/**
 * @param {DrawLanguage} $
 * @param {Variant} variant
 * @param {Location} located
 * @returns {ShaderInstance}
 */
export function readInstance($, variant, located) {
  const { index, isSpare } = located;
  const record = readRecord($, (texel) => $.fetch(RECORDS, texel), variant.records, index);
  const attributes = new Map([
    ...[...record].filter(
      ([name]) => !Object.hasOwn(FIELD_NAMES, name) && !variant.overridden.includes(name),
    ),
    ...(variant.attributes
      ? readRecord($, (texel) => $.fetch(ATTRIBUTES, texel), variant.attributes, index)
      : []),
  ]);

  // A grid's records that have a matrix may lack a colour.
  let color = (record.get('color') ?? $.vec4(1)).toVar();
  if (variant.tinted !== 'all') {
    const share = variant.tinted === 'some' ? located.tinted : 0;
    color = $.vec4($.mix($.vec3(1), color.xyz, share), color.w);
  }

  const pose = variant.readPose?.($, variant, located.poseTexel, { index, record });
  const own = record.has('matrix')
    ? generalPlacement($, record.get('matrix'))
    : composePlacement($, record);
  const placement = pose?.matrix ? generalPlacement($, own.matrix.mul(pose.matrix)) : own;
  const mayShear = Boolean(pose?.matrix) || record.has('matrix');
  const hidden = isSpare && pose?.hidden ? isSpare.or(pose.hidden) : isSpare || pose?.hidden;
  return { ...located, record, attributes, color, pose, hidden, mayShear, ...placement };
}
