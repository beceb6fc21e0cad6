/** The nodes that do with an instance what an InstancedMesh's would. */
import { Matrix4 } from 'three/webgpu';
import { sumOf } from '../../shading/language.js';
import {
  flipFrontFacing,
  bufferNodesOf,
  replaceAttribute,
  unreplaced,
} from '../internals/node-builder.js';
import { noteNumbersVertices } from '../drawing/vertex-numbers.js';
import { isFadedOut } from '../shading/fade.js';
import { FIELD_NAMES, readInstance } from '../shading/instance.js';
import { locate } from '../shading/locate.js';
import {
  BLENDS,
  MORPHS,
  POSES,
  PREVIOUS_POSES,
  PREVIOUS_RECORDS,
  RECORDS,
} from '../shading/variant.js';
import { impostorOverrides, surfaceOf, turnQuad } from './impostor-nodes.js';
import { MORPHED, morphTargetsOf } from './morph-table.js';
import { NODE_LANGUAGE, drawLanguage, previousClock } from './node-language.js';
import { tsl } from './tsl.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Language, Value } from '../../shading/language.js' */
/** @import { DrawLanguage, Variant } from '../shading/variant.js' */

const { attribute, context, Fn, instanceColor, instanceIndex, Loop, mat3, mat4, OnObjectUpdate } =
  tsl;
const { materialColor, modelWorldMatrix, normalLocal, positionLocal, positionPrevious } = tsl;
const { diffuseColor, frontFacing, mix, property, screenCoordinate } = tsl;
const { tangentLocal, uint, uniform, varying, varyingProperty, vec3, vec4, vertexIndex } = tsl;

/** Where the vertices of a hidden part go: no camera sees so far. */
const FAR_AWAY = 1e18;

/** Names that no attribute has, for what else the vertex stage finds of an instance. */
const FOUND = { index: ' index', vertex: ' vertex', normals: ' normals', axes: ' axes' };

/**
 * By a builder's `attributes`, since an Fn is given only a proxy of the builder itself.
 * @type {WeakMap<object, Map<string, Value>>}
 */
const offeredByBuilder = new WeakMap();

/** @type {(builder: any, name: string) => Value} */
const offered = (builder, name) => offeredByBuilder.get(builder.attributes)?.get(name) ?? null;

export const instanceAlpha = varyingProperty('float', 'vInstanceAlpha');
const instanceFade = varyingProperty('vec2', 'vInstanceFade');
const instanceSide = varyingProperty('float', 'vInstanceSide');
const isHidden = property('bool', 'instanceHidden');
const instanceWinding = varyingProperty('float', 'vInstanceWinding');

/**
 * Conditions under which a fragment is no part of its instance.
 * @param {Variant} variant
 * @returns {Value[]}
 */
export const holesOf = ({ fading, impostor, twoSided }) => [
  ...(twoSided ? [instanceSide.mul(tsl.float(frontFacing).sub(0.5)).lessThan(-0.25)] : []),
  ...(impostor ? [surfaceOf(impostor).isHole] : []),
  ...(fading ? [isFadedOut(NODE_LANGUAGE, instanceFade, screenCoordinate.xy)] : []),
];

/** Turns a normal from the part's space into the object's, in the fragment stage. */
export const instanceNormalMatrix = Fn((/** @type {any} */ builder) =>
  offered(builder, FOUND.normals),
);

const objectMatrix = uniform(new Matrix4()).onObjectUpdate(
  (/** @type {any} */ { object }) => object.matrixWorld,
);

/** @param {any} builder */
function ownVertexIndex(builder) {
  // three.js's own morphing asks too, but of geometries that have no layout for a pool.
  if (builder.object.batch?.layout) noteNumbersVertices(builder.object.original);
  return offered(builder, FOUND.vertex) ?? vertexIndex;
}

/**
 * A context in which `attribute(name)`, `instanceIndex` and `vertexIndex` give the instance's own values, in either stage.
 * @param {Value} node
 * @param {[Value, (builder: any) => Value][]} [overrides] further nodes, with what replaces each
 */
export const withInstanceAttributes = (node, overrides = []) =>
  context(node, {
    overrideNodes: new Map([
      [instanceIndex, (builder) => offered(builder, FOUND.index)],
      [vertexIndex, ownVertexIndex],
      ...overrides,
    ]),
    getAttribute: (/** @type {string} */ name, /** @type {any} */ builder) =>
      offered(builder, name),
  });

/**
 * Gives a node's value, having mixed the instance's own colour into the material's. An `opacityNode` is the
 * first that three.js reads once it has that.
 * @param {Variant} variant
 * @param {Value} node
 */
export const afterPainting = ({ perInstance: { color } }, node) =>
  color
    ? Fn((/** @type {any} */ builder) => {
        const paint = offered(builder, color);
        if (paint) diffuseColor.rgb.assign(mix(diffuseColor.rgb, paint.rgb, paint.a));
        return node;
      })()
    : node;

/**
 * The stock material's nodes that give way to the instance's.
 * @param {Variant} variant
 * @param {any} material
 * @returns {[Value, (builder: any) => Value][]}
 */
export function materialOverrides({ perInstance, impostor }, material) {
  /** @type {[Value, (builder: any) => Value][]} */
  const overrides = [];
  for (const [property, name] of Object.entries(perInstance)) {
    if (property === 'uvRect' || property === 'color') continue;
    const stock = materialColor[property === 'emissive' ? 'getColor' : 'getFloat'](property);
    overrides.push([stock, (builder) => offered(builder, name)]);
  }
  // Glass takes the scale of its thickness from this matrix.
  if (material.transmission > 0 || material.transmissionNode) {
    const placed = (/** @type {any} */ builder) =>
      builder.shaderStage === 'fragment'
        ? objectMatrix.mul(offered(builder, FOUND.axes))
        : objectMatrix;
    overrides.push([modelWorldMatrix, placed]);
  }
  return impostor ? [...overrides, ...impostorOverrides(impostor)] : overrides;
}

/**
 * @param {any} builder
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 */
function offerAttributes(builder, { perInstance }, instance) {
  const { index, record, attributes, matrix, turnNormal } = instance;
  const values = new Map([[FOUND.index, index]]);
  if (instance.vertex) values.set(FOUND.vertex, instance.vertex);
  for (const [name, value] of record)
    if (Object.hasOwn(FIELD_NAMES, name)) values.set(FIELD_NAMES[name], value);
  for (const [name, value] of attributes) values.set(name, name === 'color' ? vec4(value) : value);
  const rectangle = attributes.get(perInstance.uvRect ?? '');
  const tiled = rectangle && !values.has('uv') && builder.hasGeometryAttribute('uv');
  if (tiled)
    values.set('uv', unreplaced(attribute('uv', 'vec2')).mul(rectangle.zw).add(rectangle.xy));

  const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];
  const varyings = new Map([...values].map(([name, value]) => [name, varying(value)]));
  varyings.set(FOUND.normals, mat3(...axes.map((axis) => varying(turnNormal(axis)))));
  varyings.set(FOUND.axes, mat4(...[0, 1, 2, 3].map((k) => varying(matrix.element(k)))));
  // A shadow pass reads the maps outside our context.
  if (tiled) replaceAttribute(builder, 'uv', varyings.get('uv'));
  offeredByBuilder.set(builder.attributes, varyings);
}

/**
 * Morphs and skins the vertex.
 * @param {Language} $
 * @param {import('three').BufferGeometry} geometry
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 * @param {Value} position this frame's, whose normal and tangent then follow; or the previous
 */
function deform(
  $,
  geometry,
  variant,
  { pose: { boneMatrix, binding, morphWeight } = {} },
  position,
) {
  const has = (/** @type {string} */ name) =>
    position === positionLocal && geometry.hasAttribute(name);
  const hasNormal = has('normal');
  const targets = variant.pose?.morphed ? morphTargetsOf(geometry).length : 0;
  if (targets && morphWeight) {
    Loop(targets, (/** @type {{i: Value}} */ { i }) => {
      const weight = morphWeight(uint(i.add(1)).toVar()).toVar();
      const first = vertexIndex.mul(uint(targets)).add(uint(i)).mul(uint(MORPHED.length)).toVar();
      const shift = (/** @type {number} */ k) =>
        $.uintBitsToFloat($.fetch(MORPHS, first.add(uint(k)))).xyz.mul(weight);
      position.addAssign(shift(0));
      if (hasNormal) normalLocal.addAssign(shift(1));
    });
  }
  if (variant.pose?.skinned && boneMatrix) {
    const [bones, weights] = [attribute('skinIndex', 'uvec4'), attribute('skinWeight', 'vec4')];
    const weighted = [...'xyzw'].map((k) => weights[k].mul(boneMatrix(bones[k].toVar()).toVar()));
    const blend = sumOf(weighted);
    const skin = (binding ? binding[1].mul(blend).mul(binding[0]) : blend).toVar();
    position.assign(skin.mul(vec4(position, 1)).xyz);
    if (hasNormal) normalLocal.assign(mat3(skin).mul(normalLocal));
    if (has('tangent')) tangentLocal.assign(mat3(skin).mul(tangentLocal));
  }
}

/**
 * @param {any} builder
 * @param {ShaderInstance} instance
 */
function placeVertex(builder, { matrix, turnNormal }) {
  positionLocal.assign(matrix.mul(vec4(positionLocal, 1)).xyz);
  if (builder.hasGeometryAttribute('tangent')) tangentLocal.assign(mat3(matrix).mul(tangentLocal));
  if (builder.hasGeometryAttribute('normal'))
    normalLocal.assign(turnNormal(normalLocal).normalize());
}

/**
 * Poses and places the vertex as it was in the frame before, by the same code over that frame's textures.
 * @type {($: DrawLanguage, geometry: any, variant: Variant, instance: ShaderInstance) => void}
 */
function placeAsBefore($, geometry, variant, instance) {
  const poses = variant.pose?.weightsInRow ? POSES : BLENDS;
  const earlier = (/** @type {number} */ texture) =>
    texture === RECORDS ? PREVIOUS_RECORDS : texture === poses ? PREVIOUS_POSES : texture;
  /** @type {DrawLanguage} */
  const then = {
    ...$,
    clock: previousClock,
    fetch: (texture, texel) => $.fetch(earlier(texture), texel),
  };
  // A grid's cells never move.
  const before = variant.indexing === 'none' ? instance : readInstance(then, variant, instance);
  if (variant.impostor) positionPrevious.assign(positionLocal);
  deform($, geometry, variant, before, positionPrevious);
  positionPrevious.assign(before.matrix.mul(vec4(positionPrevious, 1)).xyz);
}

/**
 * A material's `vertexNode`, which need not go by the position at all.
 * @type {(variant: Variant, own: Value) => Value}
 */
export const vertexNodeFor = ({ packed, pose }, own) =>
  packed || pose?.optional ? NODE_LANGUAGE.branch(isHidden, vec4(2, 2, 2, 1), own) : own;

/**
 * A material's `positionNode`: it places the vertex, and then gives the caller's own, if there is one.
 * @param {Variant} variant
 * @param {boolean} cullsInShader
 * @param {Value} own
 */
export function positionNodeFor(variant, cullsInShader, own) {
  return Fn((/** @type {any} */ builder) => {
    const bufferNodes = bufferNodesOf(builder);
    const hasVelocity = builder.needsPreviousData();
    const isOfBuffer = variant.indexing !== 'none';
    OnObjectUpdate((/** @type {any} */ { object, frameId }) =>
      object.bindInputs(bufferNodes(), hasVelocity && isOfBuffer ? frameId : undefined),
    );
    const $ = drawLanguage(builder, variant);
    const instance = readInstance($, variant, locate($, variant));
    instance.matrix = instance.matrix.toVar();
    offerAttributes(builder, variant, instance);
    deform($, builder.geometry, variant, instance, positionLocal);
    if (variant.impostor) turnQuad(variant.impostor, instance);
    if (instance.fade) instanceFade.assign(instance.fade);
    if (instance.side) instanceSide.assign(instance.side);
    if (hasVelocity) placeAsBefore($, builder.geometry, variant, instance);
    placeVertex(builder, instance);
    instanceColor.assign(instance.color.rgb);
    instanceAlpha.assign(instance.color.a);
    if (cullsInShader) {
      // One draw has one winding, so with mirrored instances the shader tells front from back.
      instanceWinding.assign(instance.winding);
      flipFrontFacing(builder, instanceWinding.lessThan(0));
    }
    const position = own ? withInstanceAttributes(own) : positionLocal;
    const { hidden } = instance;
    if (hidden) isHidden.assign(hidden);
    return hidden ? $.select(hidden, vec3(FAR_AWAY), vec3(position)) : position;
  })();
}
