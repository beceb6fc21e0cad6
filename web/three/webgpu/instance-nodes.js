/** The nodes that do with an instance what an InstancedMesh's would. */
import { Matrix4 } from 'three/webgpu';
import { sumOf } from '../../shading/language.js';
import {
  flipFrontFacing,
  instancedNodeTest,
  replaceAttribute,
  unreplaced,
} from '../internals/node-builder.js';
import { isFadedOut } from '../shading/fade.js';
import { FIELD_NAMES, readInstance } from '../shading/instance.js';
import { MORPHS } from '../shading/variant.js';
import { impostorOverrides, surfaceOf, turnQuad } from './impostor-nodes.js';
import { MORPHED, morphTargetsOf } from './morph-table.js';
import { NODE_LANGUAGE, drawLanguage } from './node-language.js';
import { tsl } from './tsl.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Language, Value } from '../../shading/language.js' */
/** @import { Variant } from '../shading/variant.js' */

const { attribute, context, Fn, instanceColor, instanceIndex, Loop, mat3, mat4, OnObjectUpdate } =
  tsl;
const { materialColor, modelWorldMatrix, normalLocal, positionLocal, positionPrevious } = tsl;
const { diffuseColor, mix, screenCoordinate } = tsl;
const { tangentLocal, uint, uniform, varying, varyingProperty, vec3, vec4, vertexIndex } = tsl;

/** Where the vertices of a hidden part go: no camera sees so far. */
const FAR_AWAY = 1e18;

/** Names that no attribute has, for what else the vertex stage finds of an instance. */
const FOUND = { index: ' index', normals: ' normals', axes: ' axes' };

/**
 * By a builder's `attributes`, since an Fn is given only a proxy of the builder itself.
 * @type {WeakMap<object, Map<string, Value>>}
 */
const offeredByBuilder = new WeakMap();

/** @type {(builder: any, name: string) => Value} */
const offered = (builder, name) => offeredByBuilder.get(builder.attributes)?.get(name) ?? null;

export const instanceAlpha = varyingProperty('float', 'vInstanceAlpha');
const instanceFade = varyingProperty('vec2', 'vInstanceFade');
const instanceWinding = varyingProperty('float', 'vInstanceWinding');

/**
 * Conditions under which a fragment is no part of its instance.
 * @param {Variant} variant
 * @returns {Value[]}
 */
export const holesOf = ({ fading, impostor }) => [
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

/**
 * A context in which `attribute(name)` and `instanceIndex` give the instance's own values, in either stage.
 * @param {Value} node
 * @param {[Value, (builder: any) => Value][]} [overrides] further nodes, with what replaces each
 */
export const withInstanceAttributes = (node, overrides = []) =>
  context(node, {
    overrideNodes: new Map([
      [instanceIndex, (builder) => offered(builder, FOUND.index)],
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
 */
function deform($, geometry, variant, { pose: { boneMatrix, binding, morphWeight } = {} }) {
  const hasNormal = geometry.hasAttribute('normal');
  const targets = variant.pose?.morphed ? morphTargetsOf(geometry).length : 0;
  if (targets && morphWeight) {
    Loop(targets, (/** @type {{i: Value}} */ { i }) => {
      const weight = morphWeight(uint(i.add(1)).toVar()).toVar();
      const first = vertexIndex.mul(uint(targets)).add(uint(i)).mul(uint(MORPHED.length)).toVar();
      const shift = (/** @type {number} */ k) =>
        $.uintBitsToFloat($.fetch(MORPHS, first.add(uint(k)))).xyz.mul(weight);
      positionLocal.addAssign(shift(0));
      if (hasNormal) normalLocal.addAssign(shift(1));
    });
  }
  if (variant.pose?.skinned && boneMatrix) {
    const [bones, weights] = [attribute('skinIndex', 'uvec4'), attribute('skinWeight', 'vec4')];
    const weighted = [...'xyzw'].map((k) => weights[k].mul(boneMatrix(bones[k].toVar()).toVar()));
    const blend = sumOf(weighted);
    const skin = (binding ? binding[1].mul(blend).mul(binding[0]) : blend).toVar();
    positionLocal.assign(skin.mul(vec4(positionLocal, 1)).xyz);
    if (hasNormal) normalLocal.assign(mat3(skin).mul(normalLocal));
    if (geometry.hasAttribute('tangent')) tangentLocal.assign(mat3(skin).mul(tangentLocal));
  }
}

/**
 * @param {any} builder
 * @param {ShaderInstance} instance
 */
function placeVertex(builder, { matrix, turnNormal }) {
  positionLocal.assign(matrix.mul(vec4(positionLocal, 1)).xyz);
  if (builder.needsPreviousData())
    positionPrevious.assign(matrix.mul(vec4(positionPrevious, 1)).xyz);
  if (builder.hasGeometryAttribute('tangent')) tangentLocal.assign(mat3(matrix).mul(tangentLocal));
  if (builder.hasGeometryAttribute('normal'))
    normalLocal.assign(turnNormal(normalLocal).normalize());
}

/**
 * A material's `positionNode`: it places the vertex, and then gives the caller's own, if there is one.
 * @param {Variant} variant
 * @param {boolean} cullsInShader
 * @param {Value} own
 */
export function positionNodeFor(variant, cullsInShader, own) {
  return Fn((/** @type {any} */ builder) => {
    const hasInstancedNode = instancedNodeTest(builder);
    OnObjectUpdate((/** @type {any} */ { object }) => object.bindInputs(hasInstancedNode()));
    const $ = drawLanguage(builder, variant);
    const instance = readInstance($, variant);
    instance.matrix = instance.matrix.toVar();
    offerAttributes(builder, variant, instance);
    deform($, builder.geometry, variant, instance);
    if (variant.impostor) turnQuad(variant.impostor, instance);
    if (instance.fade) instanceFade.assign(instance.fade);
    placeVertex(builder, instance);
    instanceColor.assign(instance.color.rgb);
    instanceAlpha.assign(instance.color.a);
    if (cullsInShader) {
      // One draw has one winding, so with mirrored instances the shader tells front from back.
      instanceWinding.assign(instance.winding);
      flipFrontFacing(builder, instanceWinding.lessThan(0));
    }
    const position = own ? withInstanceAttributes(own) : positionLocal;
    const hidden = instance.pose?.hidden;
    return hidden ? $.select(hidden, vec3(FAR_AWAY), vec3(position)) : position;
  })();
}
