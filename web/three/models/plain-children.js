/** Clones what a scene has that cannot be an instance. */
import { Group, Object3D } from 'three';
import { copyTrees } from '../animation/copy-tree.js';
import { localMatrixOf } from '../animation/pose-sampler.js';
import { skewOf } from '../compat/tidy-matrix.js';
import { HOOKS } from './from-scene.js';

/** @import { Matrix4 } from 'three' */
/** @import { SceneReader } from './from-scene.js' */

/**
 * @template {Object3D} T
 * @param {T} object
 * @param {Matrix4} matrix
 */
export function placeBy(object, matrix) {
  object.matrix.copy(matrix).decompose(object.position, object.quaternion, object.scale);
  object.matrixAutoUpdate &&= !(skewOf(matrix.elements) > 1e-6) && matrix.determinant() !== 0;
  return Object.assign(object, { pivot: null, matrixWorldNeedsUpdate: true });
}

/**
 * A node's own `clone()`, which keeps its class, with what that leaves out.
 * @param {string} method
 * @param {any} node
 * @param {any} [parent] a clone that has cloned this node already, as `clone()` does with all under it
 */
function cloneOf(method, node, parent) {
  try {
    const copy = parent ? parent.children[node.parent.children.indexOf(node)] : node.clone();
    for (const hook of HOOKS.filter((name) => copy[name] !== node[name])) {
      // A Reflector's, say, would draw for a material that the clone no longer has.
      if (Object.hasOwn(copy, hook)) throw new Error(`its constructor makes its ${hook}`);
      copy[hook] = node[hook];
    }
    for (const name of ['customDepthMaterial', 'customDistanceMaterial']) copy[name] ??= node[name];
    return copy;
  } catch (cause) {
    throw new RangeError(
      `${method}: "${node.name}" cannot be an instance, and cannot be cloned either; take it out first`,
      { cause },
    );
  }
}

/**
 * @param {string} method
 * @param {SceneReader} scene
 * @returns {Map<Object3D, Object3D>} by the node that each stands for, in the model's space
 */
export function plainChildrenOf(method, { root, plain, targets, origin }) {
  const shifted = (/** @type {Matrix4} */ matrix) =>
    matrix
      .clone()
      .setPosition(
        origin
          .clone()
          .negate()
          .add({ x: matrix.elements[12], y: matrix.elements[13], z: matrix.elements[14] }),
      );
  const clones = copyTrees(
    plain.map(({ node }) => node),
    (node, parent) => cloneOf(method, node, parent),
    (_, bone) => bone,
  );
  /** @type {(found: SceneReader['plain'][0]) => Object3D} */
  const childFor = ({ node, parentMatrix, visible }) => {
    const copy = clones.get(node);
    copy.visible = visible && (node === root || node.visible);
    // Clips set a bone's own transform, so that must stay as it is.
    if (copy.isBone && node !== root) return placeBy(new Group(), shifted(parentMatrix)).add(copy);
    return placeBy(
      copy,
      shifted(node === root ? parentMatrix : localMatrixOf(node).premultiply(parentMatrix)),
    );
  };
  const children = new Map(plain.map((each) => [each.node, childFor(each)]));
  for (const [target, matrix] of targets) {
    clones.set(target, placeBy(new Object3D(), shifted(matrix)));
    children.set(target, clones.get(target));
  }

  for (const [/** @type {any} */ original, copy] of /** @type {Map<any, any>} */ (clones)) {
    if (original.isLight && original.target)
      copy.target = clones.get(original.target) ?? original.target;
  }
  return children;
}

/**
 * Frees what a renderer has made for one of those clones. Geometries and materials are the caller's.
 * @param {Object3D} child
 */
export const disposeOfClone = (child) =>
  child.traverse((/** @type {any} */ node) => {
    node.skeleton?.dispose();
    // Not by dispose(), which a subclass may use to free what its original still needs.
    if (node.isLight) node.dispose();
    else node.dispatchEvent({ type: 'dispose' });
  });
