/**
 * A node's matrix in its parent, as three.js would have it for the next frame. The node is not changed.
 * @param {Object3D} node
 */
export function localMatrixOf(node: Object3D): import("three").Matrix4;
export class PoseSampler {
    /**
     * @param {string} method
     * @param {Object3D} model
     */
    constructor(method: string, model: Object3D);
    /**
     * The copy of each node.
     * @type {Map<Object3D, any>}
     */
    nodes: Map<Object3D, any>;
    /**
     * The tracks of a clip that pose one of these nodes.
     * @param {AnimationClip} clip
     */
    tracksOf({ tracks }: AnimationClip): import("three").KeyframeTrack[];
    /**
     * Poses it at each of `steps` + 1 even moments of a clip, both ends included, and then at rest.
     * @param {AnimationClip} clip
     * @param {number} steps
     * @param {() => void} onPose
     */
    play(clip: AnimationClip, steps: number, onPose: () => void): void;
    #private;
}
import { Object3D } from 'three';
import { AnimationClip } from 'three';
