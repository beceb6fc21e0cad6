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
 * Copies a model's nodes as plain three.js objects that share its geometries and materials. `clone()`
 * would run a subclass's constructor, and leave skins with the old bones.
 * @param {Object3D} model
 * @param {Object3D[]} [emptied] meshes whose copies are to be mere groups
 * @returns {Map<Object3D, any>} the copy of each node
 */
export function copyTree(model, emptied = []) {
  /** @type {Map<any, any>} */
  const copies = new Map();
  model.traverse((/** @type {any} */ node) => {
    /** @type {any} */
    const Class =
      (!emptied.includes(node) && CLASSES.find(([name]) => node[`is${name}`])?.[1]) || Group;
    const copy = new Class();
    for (const name of SHARED) if (name in node && name in copy) copy[name] = node[name];
    copy.rotation.order = node.rotation.order;
    for (const name of COPIED) copy[name]?.copy(node[name]);
    copy.layers.mask = node.layers.mask;
    if (copy.geometry && node.morphTargetInfluences)
      copy.morphTargetInfluences = [...node.morphTargetInfluences];
    copies.get(node.parent)?.add(copy);
    copies.set(node, copy);
  });
  for (const [{ skeleton, name }, copy] of copies) {
    const bones = skeleton?.bones.map((/** @type {Object3D} */ bone) => copies.get(bone));
    if (bones?.includes(undefined)) {
      throw new RangeError(
        `buildLevels: the bones of "${name}" are not all inside its model; copy skinned models with SkeletonUtils.clone`,
      );
    }
    if (bones && copy.isSkinnedMesh) copy.skeleton = new Skeleton(bones, skeleton.boneInverses);
  }
  copies.get(model).updateMatrixWorld(true);
  return copies;
}
