/** Clones what a scene has that cannot be an instance. */
import { Group, Object3D } from 'three';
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
 * @param {string} method
 * @param {Object3D} node
 * @param {Map<Object3D, any>} clones gets the clone of each node under it
 */
function cloneTree(method, node, clones) {
  try {
    /** @type {(original: any, copy: any) => void} */
    const pair = (original, copy) => {
      clones.set(original, copy);
      for (const hook of HOOKS.filter((name) => copy[name] !== original[name])) {
        // A Reflector's, say, would draw for a material that the clone no longer has.
        if (Object.hasOwn(copy, hook)) throw new Error(`its constructor makes its ${hook}`);
        copy[hook] = original[hook];
      }
      for (const name of ['customDepthMaterial', 'customDistanceMaterial'])
        copy[name] ??= original[name];
      original.children.forEach((/** @type {any} */ child, /** @type {number} */ k) =>
        pair(child, copy.children[k]),
      );
    };
    pair(node, node.clone());
    return clones.get(node);
  } catch (cause) {
    throw new RangeError(
      `${method}: "${node.name}" cannot be an instance, and cannot be cloned either; take it out first`,
      { cause },
    );
  }
}

/**
 * @param {string} method
 * @param {Object3D} root
 * @param {SceneReader} scene
 * @returns {Object3D[]} in the root's space, less the scene's origin
 */
export function plainChildrenOf(method, root, { plain, targets, origin }) {
  const shifted = (/** @type {Matrix4} */ matrix) =>
    matrix
      .clone()
      .setPosition(
        origin
          .clone()
          .negate()
          .add({ x: matrix.elements[12], y: matrix.elements[13], z: matrix.elements[14] }),
      );
  /** @type {Map<Object3D, any>} */
  const clones = new Map();
  const children = plain.map(({ node, parentMatrix, visible }) => {
    const copy = cloneTree(method, node, clones);
    copy.visible = node === root || (visible && node.visible);
    // Clips set a bone's own transform, so that must stay as it is.
    if (copy.isBone && node !== root) return placeBy(new Group(), shifted(parentMatrix)).add(copy);
    return placeBy(
      copy,
      shifted(node === root ? parentMatrix : localMatrixOf(node).premultiply(parentMatrix)),
    );
  });
  for (const [target, matrix] of targets) {
    clones.set(target, placeBy(new Object3D(), shifted(matrix)));
    children.push(clones.get(target));
  }

  for (const [/** @type {any} */ original, copy] of /** @type {Map<any, any>} */ (clones)) {
    if (original.isLight && original.target)
      copy.target = clones.get(original.target) ?? original.target;
    if (!original.isSkinnedMesh) continue;
    copy.skeleton = original.skeleton.clone();
    copy.skeleton.bones = original.skeleton.bones.map(
      (/** @type {any} */ bone) => clones.get(bone) ?? bone,
    );
  }
  return children;
}
