/** A bare copy of a model's nodes, to pose while the caller's model stays as it is. */
import {
  AnimationClip,
  AnimationMixer,
  LoopOnce,
  Object3D,
  PropertyBinding,
  Skeleton,
} from 'three';

/** @import { Bone, SkinnedMesh } from 'three' */

const POSED_PROPERTIES = ['position', 'quaternion', 'rotation', 'scale', 'morphTargetInfluences'];

const scratch = new Object3D();

/**
 * A node's matrix in its parent, as three.js would have it for the next frame. The node is not changed.
 * @param {Object3D} node
 */
export function localMatrixOf(node) {
  if (!node.matrixAutoUpdate) return node.matrix.clone();
  scratch.position.copy(node.position);
  scratch.quaternion.copy(node.quaternion);
  scratch.scale.copy(node.scale);
  scratch.pivot = node.pivot;
  scratch.updateMatrix();
  return scratch.matrix.clone();
}

export class PoseSampler {
  /**
   * The copy of each node.
   * @type {Map<Object3D, any>}
   */
  nodes = new Map();
  #root;

  /**
   * @param {string} method
   * @param {Object3D} model
   */
  constructor(method, model) {
    this.#root = this.#copy(model);
    for (const [node, copy] of this.nodes) {
      const { skeleton } = /** @type {SkinnedMesh} */ (node);
      if (!skeleton) continue;
      const bones = skeleton.bones.map((/** @type {Bone} */ bone) => this.nodes.get(bone));
      if (bones.includes(undefined)) {
        throw new RangeError(
          `${method}: the bones of "${node.name}" are not all inside its model; copy skinned models with SkeletonUtils.clone`,
        );
      }
      copy.skeleton = new Skeleton(bones, skeleton.boneInverses);
    }
    this.#root.updateMatrixWorld(true);
  }

  /** @param {any} node */
  #copy(node) {
    const { name, uuid, pivot, matrixAutoUpdate, geometry, morphTargetDictionary } = node;
    const morphTargetInfluences = node.morphTargetInfluences?.slice();
    const copy = Object.assign(new Object3D(), {
      name,
      uuid,
      pivot,
      matrixAutoUpdate,
      geometry,
      morphTargetDictionary,
      morphTargetInfluences,
    });
    copy.rotation.order = node.rotation.order;
    for (const part of ['position', 'quaternion', 'scale', 'matrix'])
      Reflect.get(copy, part).copy(node[part]);
    this.nodes.set(node, copy);
    for (const child of node.children) copy.add(this.#copy(child));
    return copy;
  }

  /**
   * The tracks of a clip that pose one of these nodes.
   * @param {AnimationClip} clip
   */
  tracksOf({ tracks }) {
    return tracks.filter(({ name }) => {
      const { nodeName, objectName, objectIndex, propertyName } =
        PropertyBinding.parseTrackName(name);
      /** @type {any} */
      const node = PropertyBinding.findNode(this.#root, nodeName);
      const target =
        objectName === 'bones' ? node?.skeleton?.getBoneByName(objectIndex) : !objectName && node;
      return POSED_PROPERTIES.includes(propertyName) && Boolean(target?.[propertyName]);
    });
  }

  /**
   * Poses it at each of `steps` + 1 even moments of a clip, both ends included, and then at rest.
   * @param {AnimationClip} clip
   * @param {number} steps
   * @param {() => void} onPose
   */
  play(clip, steps, onPose) {
    const mixer = new AnimationMixer(this.#root);
    const action = mixer.clipAction(
      new AnimationClip(clip.name, clip.duration, this.tracksOf(clip), clip.blendMode),
    );
    action.setLoop(LoopOnce, 1).play().paused = true;
    for (let step = 0; step <= steps; step++) {
      action.time = (clip.duration * step) / steps;
      mixer.update(0);
      this.#root.updateMatrixWorld(true);
      onPose();
    }
    mixer.stopAllAction();
    this.#root.updateMatrixWorld(true);
  }
}
