/** Finds what there is to draw in a model's tree. */
import { Matrix4 } from 'three';
import { wrongType, wrongValue } from '../../base/check.js';
import { localMatrixOf } from '../animation/pose-sampler.js';

/** @import { Mesh, Object3D } from 'three' */
/** @import { Pose } from '../animation/pose.js' */

/** @typedef {{node: Mesh, matrix: Matrix4, inTintedNode: boolean, needs: number, pose?: Pose}} FoundMesh `needs` is as in a Pose */

const UNSUPPORTED = /* @__PURE__ */ Object.entries({
  isInstancedMesh: 'an InstancedMesh',
  isBatchedMesh: 'a BatchedMesh',
  isSprite: 'a Sprite',
  isLOD: 'an LOD',
  isLineSegments2: 'a LineSegments2',
  isWireframe: 'a Wireframe',
});

/**
 * @param {string} method
 * @param {any} node
 */
export function checkDrawable(method, node) {
  const [flag, what] = UNSUPPORTED.find(([each]) => node[each]) ?? [];
  const advice = flag === 'isInstancedMesh' ? ' as it is; buildLevels merges its instances' : '';
  if (what)
    throw new RangeError(
      `${method}: "${node.name}" in a model is ${what}, which cannot be instanced${advice}`,
    );
}

/**
 * What a renderer would draw of it: meshes, lines and points.
 * @param {string} method
 * @param {Object3D} model
 * @param {string[] | undefined} tint
 * @param {string[]} [optional] nodes that an instance's `parts` shows, whatever their `visible` says
 */
export function drawnNodesOf(method, model, tint, optional = []) {
  /** @type {FoundMesh[]} */
  const found = [];
  /** @type {(node: any, parentMatrix: Matrix4, inTintedNode: boolean, needs: number) => void} */
  const visit = (node, parentMatrix, inTintedNode, needs) => {
    if (!node.visible && !optional.includes(node.name)) return;
    optional.forEach((name, bit) => name === node.name && (needs = (needs | (1 << bit)) >>> 0));
    checkDrawable(method, node);
    const matrix = localMatrixOf(node).premultiply(parentMatrix);
    inTintedNode ||= tint?.includes(node.name) ?? false;
    const impostor = node.geometry?.impostor;
    if (impostor && impostor.tint?.join() !== tint?.join())
      throw new RangeError(
        `${method}: an impostor keeps the tint that buildLevels was given, so give it there`,
      );
    if (node.isMesh || node.isLine || node.isPoints) {
      if (!node.geometry?.isBufferGeometry)
        throw wrongType(
          method,
          `the geometry of "${node.name}"`,
          'a BufferGeometry',
          node.geometry,
        );
      found.push({ node, matrix, inTintedNode, needs });
    }
    for (const child of node.children) visit(child, matrix, inTintedNode, needs);
  };
  visit(model, new Matrix4(), false, 0);
  return found;
}

/**
 * Throws unless each name that a model gives is among some that its objects have.
 * @param {string} method
 * @param {string} name of the argument
 * @param {string[]} given
 * @param {{name: string}[]} named
 * @param {string} what those are
 */
function checkNamesAmong(method, name, given, named, what) {
  const names = new Set(named.map((each) => each?.name));
  const unknown = given.find((each) => !names.has(each));
  if (unknown === undefined) return;
  const known = [...names].filter(Boolean).join(', ') || 'none has a name';
  throw wrongValue(method, `each of ${name}`, `one of its ${what} (${known})`, unknown);
}

/** @param {Object3D[]} objects */
function nodesUnder(objects) {
  /** @type {any[]} */
  const nodes = [];
  for (const object of objects) object.traverse((node) => nodes.push(node));
  return nodes;
}

/** @type {(method: string, name: string, objects: Object3D[], tint: string[]) => void} */
export function checkTint(method, name, objects, tint) {
  const named = nodesUnder(objects).flatMap((node) => [node, node.material ?? []].flat());
  checkNamesAmong(method, `${name}.tint`, tint, named, 'materials or nodes');
}

/** @type {(method: string, name: string, objects: Object3D[], optional: string[]) => void} */
export function checkOptional(method, name, objects, optional) {
  const named = nodesUnder(objects).filter((node) => node.name);
  checkNamesAmong(method, `${name}.optional`, optional, named, 'nodes');
}
