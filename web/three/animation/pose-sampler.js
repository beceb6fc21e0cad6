/** A bare copy of a model's nodes, to pose while the caller's model stays as it is. */
import {
  AnimationClip,
  AnimationMixer,
  LoopOnce,
  Object3D,
  PropertyBinding,
  Skeleton,
} from 'three';
import { remember } from '../../for-adapters.js';

/** @import { Bone, SkinnedMesh } from 'three' */

/** @typedef {{node: any, property: string}} Target */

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
  /** @type {Map<string, Target | null>} by a track's name */
  #targets = new Map();

  /**
   * @param {string} method
   * @param {Object3D} model
   */
  constructor(method, model) {
    this.root = this.#copy(model);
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
  }

  /**
   * @param {any} node
   * @returns {Object3D}
   */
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
   * The copy and the property that a track poses, or null if it poses none.
   * @param {string} name of the track
   */
  targetOf(name) {
    return remember(this.#targets, name, () => {
      const { nodeName, objectName, objectIndex, propertyName } =
        PropertyBinding.parseTrackName(name);
      /** @type {any} */
      const found = PropertyBinding.findNode(this.root, nodeName);
      const node =
        objectName === 'bones' ? found?.skeleton?.getBoneByName(objectIndex) : !objectName && found;
      const poses = POSED_PROPERTIES.includes(propertyName) && node?.[propertyName];
      return poses ? { node, property: propertyName } : null;
    });
  }

  /** @param {AnimationClip} clip */
  tracksOf({ tracks }) {
    return tracks.filter(({ name }) => this.targetOf(name));
  }

  /**
   * `seek` poses the copies at a time of the clip, and `stop` puts them back at rest.
   * @param {AnimationClip} clip
   */
  play(clip) {
    const mixer = new AnimationMixer(this.root);
    const action = mixer.clipAction(
      new AnimationClip(clip.name, clip.duration, this.tracksOf(clip), clip.blendMode),
    );
    action.setLoop(LoopOnce, 1).play().paused = true;
    const seek = (/** @type {number} */ time) => {
      action.time = time;
      mixer.update(0);
    };
    return { seek, stop: () => mixer.stopAllAction() };
  }
}
