/** A bare copy of a model's nodes, to pose while the caller's model stays as it is. */
import { AnimationClip, AnimationMixer, LoopOnce, Object3D, PropertyBinding } from 'three';
import { remember } from '../../base/remember.js';
import { copyModel } from './copy-tree.js';

/** @typedef {{node: any, property: string}} Target */

const POSED_PROPERTIES = ['position', 'quaternion', 'rotation', 'scale', 'morphTargetInfluences'];

/**
 * Whether a track is for a transform or for morph weights, which are all that a crowd plays.
 * @param {{name: string}} track
 */
export const isPoseTrack = ({ name }) =>
  POSED_PROPERTIES.includes(PropertyBinding.parseTrackName(name).propertyName);

const scratch = new Object3D();

/**
 * A node's matrix in its parent, as three.js would have it for the next frame. The node is not changed.
 * @param {Object3D} node
 */
export function localMatrixOf(node, target = scratch.matrix.clone()) {
  if (!node.matrixAutoUpdate) return target.copy(node.matrix);
  scratch.position.copy(node.position);
  scratch.quaternion.copy(node.quaternion);
  scratch.scale.copy(node.scale);
  scratch.pivot = node.pivot;
  scratch.updateMatrix();
  return target.copy(scratch.matrix);
}

export class PoseSampler {
  /** @type {Map<string, Target | null>} by a track's name */
  #targets = new Map();

  /**
   * @param {string} method
   * @param {Object3D} model
   */
  constructor(method, model) {
    /** The copy of each node. */
    this.nodes = copyModel(method, model);
    this.root = this.nodes.get(model);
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
