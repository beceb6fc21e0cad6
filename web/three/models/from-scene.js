/** Takes a tree of objects apart into instances, their kinds, and what cannot be either. */
import { BufferAttribute, BufferGeometry, Matrix4, Object3D, Vector3 } from 'three';
import { wrongType } from '../../base/check.js';
import { remember } from '../../base/remember.js';
import { localMatrixOf } from '../animation/pose-sampler.js';
import { isFiniteMatrix, skewOf, tidyMatrix } from '../compat/tidy-matrix.js';
import { isInstanced } from '../drawing/attribute-table.js';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { hasOwnGlsl, ownCodeOf } from '../drawing/shader-hooks.js';
import { instancesOfBatch } from '../internals/batched-mesh.js';
import { customFieldsOf } from '../drawing/custom-fields.js';
import { MOST_SKEW, SceneColumns } from './scene-columns.js';

/** @import { BatchedMesh, Mesh } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Appearance } from '../drawing/part.js' */

/** @typedef {{key: string, appearance: Appearance, node: Mesh, shear?: Matrix4}} SceneKind */

/** Further out than this, a float's steps pass a quarter of a millimetre, if a unit is a metre. */
const FAR = 4096;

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

/** @type {(method: string, node: any) => void} */
function checkDrawn(method, { isMesh, isLine, isPoints, name, geometry, material }) {
  if (!(isMesh || isLine || isPoints)) return;
  if (!geometry?.isBufferGeometry)
    throw wrongType(method, `the geometry of "${name}"`, 'a BufferGeometry', geometry);
  if (!material?.isMaterial && !Array.isArray(material))
    throw wrongType(
      method,
      `the material of "${name}"`,
      'a Material, or an array of them',
      material,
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

/**
 * All the nodes of a tree, however deep it is.
 * @param {Object3D} root
 */
export function nodesUnder(root) {
  const nodes = [root];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

/** @type {(node: any) => number} how many instances it may become */
const countOf = (node) =>
  node.isInstancedMesh
    ? Math.max(0, Math.floor(Math.min(node.count, node.instanceMatrix.count)))
    : node.isBatchedMesh
      ? instancesOfBatch(node).exists.length
      : 1;

/**
 * Whether it only turns, moves and scales evenly.
 * @param {Matrix4} matrix
 */
function keepsRightAngles(matrix) {
  const { x, y, z } = new Vector3().setFromMatrixScale(matrix);
  const unevenness = Math.max(x, y, z) / Math.min(x, y, z) - 1;
  return unevenness + skewOf(matrix.elements) < MOST_SKEW / 8;
}

export class SceneReader {
  /** @type {SceneKind[]} */
  kinds = [];
  /** @type {{node: Object3D, parentMatrix: Matrix4, visible: boolean}[]} each with all that is under it */
  plain = [];
  /** @type {Map<Object3D, Matrix4>} the lights' targets that are in the tree, and where */
  targets = new Map();
  /** @type {{object: Object3D, count: number, kinds: number[]}[]} in the order of their instances. A kind is a place in `kinds` */
  sources = [];
  /** What is taken from each position, so that a scene far from its origin keeps its precision. */
  origin = new Vector3();

  #method;
  /** @type {Map<string, number>} */
  #kindsByKey = new Map();
  #columns;
  /** @type {Map<BufferGeometry, number>} those of the node that is being read */
  #lastKinds = new Map();

  /**
   * @param {string} method
   * @param {Object3D} root
   * @param {InstanceBuffer} instances which it is to be added to
   * @param {{matrix: Matrix4, visible: boolean}} placement the root's, in place of its own
   */
  constructor(method, root, instances, placement) {
    this.#method = method;
    this.root = root;
    let room = 0;
    for (const node of /** @type {any[]} */ (nodesUnder(root))) {
      if (node.isLight && node.target) this.targets.set(node.target, new Matrix4());
      room += node.toInstancedMesh ? 0 : countOf(node);
    }
    this.#columns = new SceneColumns(room);
    const found = new Set();
    const waiting = [{ node: root, parentMatrix: placement.matrix, visible: placement.visible }];
    for (let next; (next = waiting.pop());) {
      const { node, parentMatrix } = next;
      checkDrawn(method, node);
      if (staysPlain(node, instances)) {
        this.plain.push(next);
        continue;
      }
      const matrix = node === root ? parentMatrix : localMatrixOf(node).premultiply(parentMatrix);
      const visible = next.visible && (node.visible || node === root);
      if (this.targets.get(node)?.copy(matrix)) found.add(node);
      if ('geometry' in node && 'material' in node) this.#addNode(node, matrix, visible);
      for (let k = node.children.length; k--;)
        waiting.push({ node: node.children[k], parentMatrix: matrix, visible });
    }
    for (const target of this.targets.keys()) if (!found.has(target)) this.targets.delete(target);

    /** The layers that any of its meshes is in. */
    this.layerMask = this.kinds.reduce((all, { node }) => all | node.layers.mask, 0);
    this.castsShadows = this.kinds.some(({ node }) => node.castShadow);
  }

  /** Moves the origin into the scene, if that is far away. */
  recenter() {
    const middle = this.#columns.middle();
    if (Math.hypot(...middle) > FAR) this.origin.fromArray(middle).round();
  }

  /**
   * @param {InstanceBuffer} instances
   * @param {number[]} numbers of its kinds, in the model
   */
  addTo(instances, numbers) {
    this.#columns.addTo(instances, numbers, this.origin);
  }

  /**
   * @param {any} node
   * @param {Matrix4} matrix
   * @param {boolean} visible
   */
  #addNode(node, matrix, visible) {
    const first = this.#columns.count;
    this.#lastKinds.clear();
    if (node.isInstancedMesh || node.isBatchedMesh) this.#addInstances(node, matrix, visible);
    else this.#add(node, node.geometry, matrix, visible);
    const kinds = new Set();
    for (let k = first, all = this.#columns.kinds; k < this.#columns.count; k++)
      if (k === first || all[k] !== all[k - 1]) kinds.add(all[k]);
    if (kinds.size)
      this.sources.push({ object: node, count: this.#columns.count - first, kinds: [...kinds] });
  }

  /** @type {(node: any, matrix: Matrix4, visible: boolean) => void} */
  #addInstances(node, matrix, visible) {
    const own = new Matrix4();
    const batched = node.isBatchedMesh ? instancesOfBatch(node) : undefined;
    const colors = node.instanceColor?.array ?? batched?.colors;
    const channels = node.isBatchedMesh ? 4 : 3;
    /** @type {Map<number, BufferGeometry>} */
    const geometries = new Map();
    const ofBatch = (/** @type {number} */ id) => geometryOfBatch(node, id);
    const whole = withoutInstancedAttributes(node.geometry);
    const firstId = batched?.exists.indexOf(true) ?? 0;
    const columns = this.#columns;
    const isQuick = !batched && keepsRightAngles(matrix);
    for (let id = 0, count = firstId < 0 ? 0 : countOf(node); id < count; id++) {
      // A deleted instance keeps its place, so that indices are the source's ids.
      const isDeleted = batched?.exists[id] === false;
      const geometry = batched
        ? remember(geometries, node.getGeometryIdAt(isDeleted ? firstId : id), ofBatch)
        : whole;
      if (!isDeleted) node.getMatrixAt(id, own);
      const draws = !isDeleted && own.elements[15] !== 0 && isFiniteMatrix(own.elements, 0);
      if (!draws) own.makeScale(0, 0, 0);
      for (let k = 0; colors && k < channels; k++)
        columns.colors[4 * columns.count + k] = colors[id * channels + k];
      // Or else each instance with a rounded quaternion would be a sheared kind.
      tidyMatrix(/** @type {any} */ (own.elements), 0);
      const shown = visible && draws && (!batched || node.getVisibleAt(id));
      const kind = this.#add(node, geometry, own.premultiply(matrix), shown);
      if (!isQuick || this.kinds[kind].shear) continue;
      const mesh = { kind, visible, matrices: node.instanceMatrix.array, colors };
      id = columns.addOrdinary(matrix.elements, mesh, id + 1, count) - 1;
    }
  }

  /** @type {(node: Mesh, geometry: BufferGeometry, matrix: Matrix4, visible: boolean) => number} its kind */
  #add(node, geometry, matrix, visible) {
    const { elements } = matrix;
    if (!isFiniteMatrix(elements, 0))
      throw new RangeError(`${this.#method}: the matrix of "${node.name}" is not finite`);
    if (elements[3] || elements[7] || elements[11] || Math.abs(elements[15] - 1) > MOST_SKEW)
      throw new RangeError(`${this.#method}: the matrix of "${node.name}" is a projection`);
    // An instance cannot shear, but a part within its model can.
    const shear = skewOf(elements) > MOST_SKEW ? matrix.clone().setPosition(0, 0, 0) : undefined;
    // A key takes long to make, and an instanced mesh's instances mostly share one.
    const known = shear ? undefined : this.#lastKinds.get(geometry);
    const kind = known ?? this.#kindOf(node, geometry, shear);
    if (!shear) this.#lastKinds.set(geometry, kind);
    this.#columns.add(
      (shear ? new Matrix4().copyPosition(matrix) : matrix).elements,
      kind,
      visible,
    );
    return kind;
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
      return this.kinds.push({ key, appearance, node, shear }) - 1;
    });
  }
}
