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
    root: Object3D<import("three").Object3DEventMap>;
    /**
     * The copy and the property that a track poses, or null if it poses none.
     * @param {string} name of the track
     */
    targetOf(name: string): {
        node: any;
        property: string;
    } | null;
    /** @param {AnimationClip} clip */
    tracksOf({ tracks }: AnimationClip): import("three").KeyframeTrack[];
    /**
     * `seek` poses the copies at a time of the clip, and `stop` puts them back at rest.
     * @param {AnimationClip} clip
     */
    play(clip: AnimationClip): {
        seek: (time: number) => void;
        stop: () => AnimationMixer<import("three").AnimationMixerEventMap>;
    };
    #private;
}
export type Target = {
    node: any;
    property: string;
};
import { Object3D } from 'three';
import { AnimationClip } from 'three';
import { AnimationMixer } from 'three';
