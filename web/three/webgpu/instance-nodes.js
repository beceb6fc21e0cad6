/** The nodes that read an instance by its index, and do with it what an InstancedMesh's would. */
import { readRecord, RECORDS, TABLE } from './inputs.js';
import { applyPose } from './pose-nodes.js';
import { tsl } from './tsl.js';

/** @import { Variant } from '../draw.js' */
/** @import { TslNode } from './tsl.js' */

const {
  context,
  cross,

  float,
  Fn,
  instanceColor,
  instanceIndex,
  mat3,
  mat4,
  normalLocal,
  OnObjectUpdate,
} = tsl;
const {
  positionLocal,
  positionPrevious,
  referenceAttribute,
  tangentLocal,
  varying,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} = tsl;

/** The buffer's built-in fields, and the names under which `attribute()` finds them. */
const FIELD_NAMES = /** @type {Record<string, string>} */ ({
  position: 'instancePosition',
  scale: 'instanceScale',
  color: 'instanceRgba',
  rotation: 'instanceRotation',
  matrix: 'instanceMatrix',
});

/** As `instanceIndex`, which stands for the index in the buffer here. */
const drawnIndex = new instanceIndex.constructor(instanceIndex.scope);

const alphaAndWinding = varyingProperty('vec2', 'vInstanceAlphaAndWinding');
export const instanceAlpha = alphaAndWinding.x;

/** @param {TslNode} vector */
const largestPart = ({ x, y, z }) => x.abs().max(y.abs()).max(z.abs());

/** @param {Map<string, TslNode>} record */
function matrixOf(record) {
  if (record.has('matrix')) return record.get('matrix');
  // A flat instance is given a little thickness, so that it still has normals.
  const given = record.get('scale').toVar();
  const scale = given.add(given.sign().abs().oneMinus().mul(largestPart(given).mul(1e-6))).toVar();
  let axes = [vec3(scale.x, 0, 0), vec3(0, scale.y, 0), vec3(0, 0, scale.z)];
  if (record.has('rotation')) {
    const turn = record.get('rotation').toVar();
    const unit = turn.div(largestPart(turn).max(turn.w.abs())).normalize().toVar();
    axes = axes.map((axis) =>
      axis.add(cross(unit.xyz, cross(unit.xyz, axis).add(axis.mul(unit.w))).mul(2)),
    );
  }
  return mat4(...axes.map((axis) => vec4(axis, 0)), vec4(record.get('position'), 1));
}

/**
 * Places the vertex, and returns 1, or -1 if that turns it inside out.
 * @param {any} builder
 * @param {TslNode} matrix
 */
function transformVertex(builder, matrix) {
  positionLocal.assign(matrix.mul(vec4(positionLocal, 1)).xyz);
  if (builder.needsPreviousData())
    positionPrevious.assign(matrix.mul(vec4(positionPrevious, 1)).xyz);
  if (builder.hasGeometryAttribute('tangent')) tangentLocal.assign(mat3(matrix).mul(tangentLocal));

  const axes = [0, 1, 2].map((k) => matrix.element(k).xyz);
  const size = largestPart(vec3(...axes.map(largestPart))).toVar();
  const [x, y, z] = axes.map((axis) => axis.div(size).toVar());
  const winding = float(1)
    .sub(float(cross(x, y).dot(z).lessThan(0)).mul(2))
    .toVar();
  if (builder.hasGeometryAttribute('normal')) {
    normalLocal.assign(
      mat3(cross(y, z), cross(z, x), cross(x, y)).mul(normalLocal).mul(winding).normalize(),
    );
  }
  return winding;
}

/**
 * By a builder's `attributes`, since an Fn is given only a proxy of the builder itself.
 * @type {WeakMap<object, Map<string, TslNode>>}
 */
const attributesByBuilder = new WeakMap();

/** No attribute can have this name. */
const INDEX = '';
const BUFFER_INDEX = new Map([
  [
    instanceIndex,
    (/** @type {any} */ builder) => attributesByBuilder.get(builder.attributes)?.get(INDEX),
  ],
]);

/**
 * A context in which `attribute(name)` and `instanceIndex` give the instance's own values, in either stage.
 * @param {TslNode | null} node
 */
export const withInstanceAttributes = (node) =>
  context(node, {
    overrideNodes: BUFFER_INDEX,
    getAttribute: (/** @type {string} */ name, /** @type {any} */ builder) =>
      attributesByBuilder.get(builder.attributes)?.get(name) ?? null,
  });

/**
 * @param {any} builder
 * @param {[string, TslNode][]} values
 */
function offerAttributes(builder, values) {
  attributesByBuilder.set(
    builder.attributes,
    new Map(values.map(([name, value]) => [name, varying(name === 'color' ? vec4(value) : value)])),
  );
}

/**
 * One draw has one winding, so with mirrored instances the shader tells front from back, and culls.
 * @param {any} builder
 */
function turnMirroredFaces(builder) {
  const wound = builder.getFrontFacing.bind(builder);
  const mirrored = alphaAndWinding.y.lessThan(0);
  builder.getFrontFacing = () => `(${wound()} != ${mirrored.build(builder, 'bool')})`;
}

/** @type {(attribute: {node: TslNode}) => boolean} */
const followsDrawOrder = ({ node }) =>
  !node.isReferenceBufferAttributeNode && Boolean(node.instanced);

/**
 * A material's `positionNode`: it places the vertex, and then gives the caller's own, if there is one.
 * @param {Variant} variant
 * @param {boolean} cullsInShader
 * @param {TslNode | null} own
 */
export function positionNodeFor({ records, indexed, table, overridden, pose }, cullsInShader, own) {
  return Fn((/** @type {any} */ builder) => {
    const { bufferAttributes } = builder;
    OnObjectUpdate((/** @type {any} */ { object }) =>
      object.bindInputs(bufferAttributes.some(followsDrawOrder)),
    );
    if (cullsInShader) turnMirroredFaces(builder);
    const index = (indexed ? referenceAttribute('indices', 'uint') : drawnIndex).toVar();
    const record = readRecord(RECORDS, records, index);
    const fields = [...record].filter(
      ([name]) => name in FIELD_NAMES || !overridden.includes(name),
    );
    offerAttributes(builder, [
      [INDEX, index],
      ...fields.map(
        ([name, value]) => /** @type {[string, TslNode]} */ ([FIELD_NAMES[name] ?? name, value]),
      ),
      ...(table ? readRecord(TABLE, table, index) : []),
    ]);

    const placed = matrixOf(record);
    const matrix = pose
      ? placed.mul(applyPose(builder.geometry, pose, record.get('animation')))
      : placed;
    const winding = transformVertex(builder, matrix.toVar());
    const color = (record.get('color') ?? vec4(1)).toVar();
    instanceColor.assign(color.rgb);
    alphaAndWinding.assign(vec2(color.a, winding));
    return own ? withInstanceAttributes(own) : positionLocal;
  })();
}
