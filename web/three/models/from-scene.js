/** Takes a tree of objects apart into instances, their kinds, and what cannot be either. */
import { Box3, BufferAttribute, BufferGeometry, Layers, Matrix4, Object3D, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { LAST_KIND } from '../../generated/boundary.js';
import { localMatrixOf } from '../animation/pose-sampler.js';
import { skewOf, tidyMatrix } from '../compat/tidy-matrix.js';
import { isInstanced } from '../drawing/attribute-table.js';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { hasOwnGlsl, ownCodeOf } from '../drawing/shader-hooks.js';
import { instancesOfBatch } from '../internals/batched-mesh.js';
import { customFieldsOf } from '../drawing/custom-fields.js';

/** @import { BatchedMesh, Mesh } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Appearance } from '../drawing/part.js' */

/** @typedef {{appearance: Appearance, node: Mesh, shear?: Matrix4}} SceneKind */

/** A buffer takes twice this much. */
const MOST_SKEW = 5e-6;

/** Further out than this, a float's steps pass a quarter of a millimetre, if a unit is a metre. */
const FAR = 4096;

const WHITE = [1, 1, 1, 1];

const STOCK_ATTRIBUTE = /^(position|normal|tangent|color|uv\d?)$/;

export const HOOKS = /** @type {const} */ ([
  'onBeforeRender',
  'onAfterRender',
  'onBeforeShadow',
  'onAfterShadow',
]);

/**
 * Whether its vertex code places vertices by the object alone, and so would ignore an instance's matrix.
 * @param {any} material
 */
function placesByObject(material) {
  if (material?.positionNode || material?.vertexNode) return true;
  const code = material && ownCodeOf(material);
  if (!code) return Boolean(material);
  if (code.vertex.includes('instanceMatrix')) return false;
  return !code.keepsProjection || /model(View)?Matrix/.test(code.vertex);
}

/** @param {any} material */
const isCustom = (material) =>
  material &&
  (hasOwnGlsl(material) ||
    material.isNodeMaterial ||
    Object.values(material).some((each) => each?.isNode));

/**
 * Whether a shader may read one of its instanced attributes. None reads the ids that glTF adds, say.
 * @param {any} mesh
 */
function readsInstancedAttributes({
  geometry,
  material,
  customDepthMaterial,
  customDistanceMaterial,
}) {
  const custom = [material, customDepthMaterial, customDistanceMaterial].flat().some(isCustom);
  return Object.entries(geometry.attributes).some(
    ([name, each]) => isInstanced(each) && (custom || STOCK_ATTRIBUTE.test(name)),
  );
}

/** @param {BufferGeometry} geometry */
function withoutInstancedAttributes(geometry) {
  const all = Object.entries(geometry.attributes);
  const kept = all.filter(([, each]) => !isInstanced(each));
  return kept.length === all.length ? geometry : withAttributes(geometry, kept);
}

/**
 * Whether it draws something or acts on the picture, and yet cannot be an instance.
 * @param {any} node
 * @param {InstanceBuffer} instances
 */
function staysPlain(node, instances) {
  if (node.isLight || node.isSprite || node.isLOD || node.isBone || node.isClippingGroup)
    return true;
  // The last is a label, for CSS2DRenderer and its like.
  if (node.isLightProbeGrid || node.type === 'Audio' || node.element) return true;
  if (!(node.isMesh || node.isLine || node.isPoints)) return false;
  const { geometry } = node;
  return Boolean(
    node.isSkinnedMesh ||
    node.morphTexture ||
    node.toInstancedMesh ||
    geometry.isInstancedBufferGeometry ||
    (node.count > 1 && !node.isInstancedMesh && !node.isBatchedMesh) ||
    (node.isInstancedMesh
      ? readsInstancedAttributes(node)
      : [node.material].flat().some(placesByObject)) ||
    customFieldsOf(instances).some(({ name }) => geometry.hasAttribute(name)) ||
    // A mirror or a sky, say, which needs its own object.
    HOOKS.some((hook) =>
      node.isBatchedMesh ? Object.hasOwn(node, hook) : node[hook] !== Object3D.prototype[hook],
    ),
  );
}

/**
 * One of a BatchedMesh's geometries by itself. It shares the vertices.
 * @param {BatchedMesh} mesh
 * @param {number} id
 */
function geometryOfBatch(mesh, id) {
  const { vertexStart, vertexCount, indexStart, indexCount } = /** @type {any} */ (
    mesh.getGeometryRangeAt(id)
  );
  const geometry = new BufferGeometry();
  for (const [name, { array, itemSize, normalized }] of Object.entries(mesh.geometry.attributes)) {
    const own = array.subarray(vertexStart * itemSize, (vertexStart + vertexCount) * itemSize);
    geometry.setAttribute(name, new BufferAttribute(own, itemSize, normalized));
  }
  const indices = mesh.geometry.index?.array.slice(indexStart, indexStart + indexCount);
  return indices
    ? geometry.setIndex(
        new BufferAttribute(
          indices.map((each) => each - vertexStart),
          1,
        ),
      )
    : geometry;
}

export class SceneReader {
  /** @type {SceneKind[]} */
  kinds = [];
  /** @type {{node: Object3D, parentMatrix: Matrix4, visible: boolean}[]} each with all that is under it */
  plain = [];
  /** @type {Map<Object3D, Matrix4>} the lights' targets that are in the tree, and where */
  targets = new Map();
  /** @type {Object3D[]} for each instance, as are the arrays below */
  objects = [];
  /** @type {number[]} */
  instanceIds = [];

  #method;
  /** @type {Map<string, number>} */
  #kindsByKey = new Map();
  /** @type {Record<'matrix' | 'color' | 'kind' | 'layers', number[]>} */
  #columns = { matrix: [], color: [], kind: [], layers: [] };
  #around = new Box3();
  #position = new Vector3();

  /**
   * Everything is in the root's own space.
   * @param {string} method
   * @param {Object3D} root
   * @param {InstanceBuffer} instances empty, to be filled
   */
  constructor(method, root, instances) {
    this.#method = method;
    root.traverse((/** @type {any} */ node) => {
      if (node.isLight && node.target) this.targets.set(node.target, new Matrix4());
    });
    const found = new Set();
    /** @type {(node: Object3D, parentMatrix: Matrix4, shown: boolean) => void} */
    const visit = (node, parentMatrix, shown) => {
      if (staysPlain(node, instances))
        return void this.plain.push({ node, parentMatrix, visible: shown });
      const matrix = node === root ? parentMatrix : localMatrixOf(node).premultiply(parentMatrix);
      const visible = shown && (node.visible || node === root);
      if (this.targets.get(node)?.copy(matrix)) found.add(node);
      if ('geometry' in node && 'material' in node) this.#addNode(node, matrix, visible);
      for (const child of node.children) visit(child, matrix, visible);
    };
    visit(root, new Matrix4(), true);
    for (const target of this.targets.keys()) if (!found.has(target)) this.targets.delete(target);

    /** The layers that any of its meshes is in. */
    this.layers = new Layers();
    this.layers.mask = this.kinds.reduce((all, { node }) => all | node.layers.mask, 0) || 1;
    /** It is for the model to say, so that a clone can turn its shadows off. */
    this.castShadow = this.kinds.some(({ node }) => node.castShadow);
    for (const { appearance, node } of this.kinds) {
      appearance.neverCasts = this.castShadow && !node.castShadow;
      if (node.layers.mask !== this.layers.mask)
        appearance.layers = Object.assign(new Layers(), { mask: node.layers.mask });
    }

    const center = this.#around.getCenter(new Vector3());
    /** What is taken from each position, so that a scene far from its origin keeps its precision. */
    this.origin = center.length() > FAR ? center.round() : new Vector3();
    const { matrix, color, kind, layers } = this.#columns;
    instances.addColumns(
      {
        matrix: Float64Array.from(matrix),
        color: Float32Array.from(color),
        kind: Uint16Array.from(kind),
      },
      { origin: this.origin },
    );
    if (layers.includes(0)) instances.setColumn('layers', Uint8Array.from(layers));
  }

  /**
   * @param {any} node
   * @param {Matrix4} matrix
   * @param {boolean} visible
   */
  #addNode(node, matrix, visible) {
    if (!node.isInstancedMesh && !node.isBatchedMesh)
      return this.#add(node, 0, node.geometry, matrix, WHITE, visible);
    const own = new Matrix4();
    const batched = node.isBatchedMesh ? instancesOfBatch(node) : undefined;
    const colors = node.instanceColor?.array ?? batched?.colors;
    const channels = node.isBatchedMesh ? 4 : 3;
    /** @type {Map<number, BufferGeometry>} */
    const geometries = new Map();
    const whole = withoutInstancedAttributes(node.geometry);
    for (const id of batched?.ids ??
      Array(Math.min(node.count, node.instanceMatrix.count)).keys()) {
      const geometry = node.isBatchedMesh
        ? remember(geometries, node.getGeometryIdAt(id), (each) => geometryOfBatch(node, each))
        : whole;
      node.getMatrixAt(id, own);
      const color = WHITE.map((one, k) =>
        colors && k < channels ? colors[id * channels + k] : one,
      );
      const shown = visible && own.elements[15] !== 0 && (node.getVisibleAt?.(id) ?? true);
      own.elements[15] ||= 1;
      // Or else each instance with a rounded quaternion would be a sheared kind.
      tidyMatrix(/** @type {any} */ (own.elements), 0);
      this.#add(node, id, geometry, own.premultiply(matrix), color, shown);
    }
  }

  /**
   * @param {Mesh} node
   * @param {number} instanceId
   * @param {BufferGeometry} geometry
   * @param {Matrix4} matrix
   * @param {number[]} color RGBA
   * @param {boolean} visible
   */
  #add(node, instanceId, geometry, matrix, color, visible) {
    const { elements } = matrix;
    if (!elements.every(Number.isFinite))
      throw new RangeError(`${this.#method}: the matrix of "${node.name}" is not finite`);
    if (elements[3] || elements[7] || elements[11] || Math.abs(elements[15] - 1) > MOST_SKEW)
      throw new RangeError(`${this.#method}: the matrix of "${node.name}" is a projection`);
    // An instance cannot shear, but a part within its model can.
    const shear = skewOf(elements) > MOST_SKEW ? matrix.clone().setPosition(0, 0, 0) : undefined;
    const columns = this.#columns;
    columns.matrix.push(...(shear ? new Matrix4().copyPosition(matrix) : matrix).elements);
    columns.color.push(...color);
    columns.kind.push(this.#kindOf(node, geometry, shear));
    columns.layers.push(visible ? 255 : 0);
    this.#around.expandByPoint(this.#position.setFromMatrixPosition(matrix));
    this.objects.push(node);
    this.instanceIds.push(instanceId);
  }

  /**
   * @param {Mesh} node
   * @param {BufferGeometry} geometry
   * @param {Matrix4 | undefined} shear
   */
  #kindOf(node, geometry, shear) {
    const { material, castShadow, receiveShadow, renderOrder, layers, morphTargetInfluences } =
      node;
    const { customDepthMaterial, customDistanceMaterial } = node;
    const materials = Array.isArray(material)
      ? `[${material.map((each) => each?.uuid)}]`
      : material.uuid;
    const primitive = node.isMesh || node.type;
    const key = `${geometry.id} ${materials} ${primitive} ${castShadow} ${receiveShadow} ${renderOrder} ${layers.mask} ${morphTargetInfluences} ${customDepthMaterial?.uuid} ${customDistanceMaterial?.uuid} ${shear?.elements}`;
    return remember(this.#kindsByKey, key, () => {
      if (this.kinds.length > LAST_KIND) {
        throw new RangeError(
          `${this.#method}: "${node.name}" would be one more than the ${LAST_KIND + 1} kinds that a buffer has; make a model of each part of the scene`,
        );
      }
      // A copy, since it stands for all of its kind, whatever becomes of this node.
      const appearance = {
        geometry,
        material: Array.isArray(material) ? [...material] : material,
        neverCasts: false,
        receiveShadow,
        renderOrder,
        morphTargetInfluences: morphTargetInfluences?.slice(),
        customDepthMaterial,
        customDistanceMaterial,
      };
      return this.kinds.push({ appearance, node, shear }) - 1;
    });
  }
}
