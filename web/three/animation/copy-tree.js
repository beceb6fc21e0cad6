import {
  Bone,
  Group,
  Line,
  LineLoop,
  LineSegments,
  Mesh,
  Points,
  Skeleton,
  SkinnedMesh,
} from 'three';

/** @import { Object3D } from 'three' */

/** The most particular come first. */
const CLASSES = Object.entries({ SkinnedMesh, Mesh, LineSegments, LineLoop, Line, Points, Bone });

/** Clips may name a node by its `uuid`. */
const SHARED =
  `name uuid visible castShadow receiveShadow renderOrder matrixAutoUpdate pivot geometry
  material customDepthMaterial customDistanceMaterial morphTargetDictionary bindMode`.split(/\s+/);
const COPIED = ['position', 'quaternion', 'scale', 'matrix', 'bindMatrix', 'bindMatrixInverse'];

/**
 * A plain three.js object like a node, with its geometry and materials. `clone()` would run a subclass's
 * constructor.
 * @param {any} node
 * @param {boolean} [asGroup] whether the copy is to draw nothing
 */
function plainCopyOf(node, asGroup = false) {
  /** @type {any} */
  const Class = (!asGroup && CLASSES.find(([name]) => node[`is${name}`])?.[1]) || Group;
  const copy =
    Class === Group || Class === Bone ? new Class() : new Class(node.geometry, node.material);
  for (const name of SHARED) if (name in node && name in copy) copy[name] = node[name];
  copy.rotation.order = node.rotation.order;
  for (const name of COPIED) copy[name]?.copy(node[name]);
  copy.layers.mask = node.layers.mask;
  if (copy.geometry) copy.morphTargetInfluences = node.morphTargetInfluences?.slice();
  return copy;
}

/**
 * Copies the trees under some roots, and binds each copied skin to the copies of its bones.
 * @param {Object3D[]} roots
 * @param {(node: any, parent?: any) => Object3D} copyNode is also given the copy of the node's parent
 * @param {(skin: Object3D, bone: Object3D) => Object3D} boneOutside for a bone that is in none of the trees
 * @returns {Map<Object3D, any>} the copy of each node
 */
export function copyTrees(roots, copyNode, boneOutside) {
  /** @type {Map<any, any>} */
  const copies = new Map();
  for (const root of roots) {
    root.traverse((node) => {
      const parent = node === root ? undefined : copies.get(node.parent);
      const copy = copyNode(node, parent);
      if (parent && copy.parent !== parent) parent.add(copy);
      copies.set(node, copy);
    });
  }
  for (const [node, copy] of copies) {
    if (!node.skeleton) continue;
    const { bones, boneInverses } = /** @type {Skeleton} */ (node.skeleton);
    const own = bones.map((bone) => copies.get(bone) ?? boneOutside(node, bone));
    if (copy.isSkinnedMesh) copy.skeleton = new Skeleton(own, boneInverses);
  }
  return copies;
}

/**
 * A plain copy of a whole model.
 * @param {string} method
 * @param {Object3D} model
 * @param {Object3D[]} [emptied] meshes whose copies are to be mere groups
 */
export function copyModel(method, model, emptied = []) {
  const copies = copyTrees(
    [model],
    (node) => plainCopyOf(node, emptied.includes(node)),
    ({ name }) => {
      throw new RangeError(
        `${method}: the bones of "${name}" are not all inside its model; copy skinned models with SkeletonUtils.clone`,
      );
    },
  );
  copies.get(model).updateMatrixWorld(true);
  return copies;
}
