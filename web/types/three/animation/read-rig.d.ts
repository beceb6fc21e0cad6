/**
 * Where every node of a tree is, relative to the nearest joint at or above it.
 * @param {Object3D} root
 * @param {(node: Object3D, parent: Place) => number | undefined} [addJoint] numbers the node, if it is a joint
 */
export function placesOf(root: Object3D, addJoint?: (node: Object3D, parent: Place) => number | undefined): Map<Object3D<import("three").Object3DEventMap>, Place>;
/** A model's rig, with what ties this copy of the model to it. Nodes here are the sampler's. */
export class RigReader {
    /**
     * @param {PoseSampler} sampler
     * @param {AnimationClip[]} clips
     */
    constructor(sampler: PoseSampler, clips: AnimationClip[]);
    /** @type {Map<Skeleton, number>} the texel of its first bone in a frame */
    skeletons: Map<Skeleton, number>;
    /** @type {Map<Object3D, Morph>} */
    morphs: Map<Object3D, Morph>;
    /** @type {{texel: number, undo: Matrix4}[]} for each joint, a palette entry and what makes it the joint's world */
    anchors: {
        texel: number;
        undo: Matrix4;
    }[];
    places: Map<Object3D<import("three").Object3DEventMap>, Place>;
    description: RigDescription;
    /** @param {Object3D} node */
    placeOf(node: Object3D): Place;
    /**
     * Copies the sampler's pose, or as much of it as fits.
     * @param {Float32Array} locals
     */
    readLocals(locals: Float32Array): Float32Array<ArrayBufferLike>;
    #private;
}
/**
 * a node's matrix is a joint's times `offset`
 */
export type Place = {
    joint: number;
    offset: Matrix4;
};
export type Channel = {
    node: any;
    property: string;
    size: number;
    group: number;
    at: number;
};
import { Object3D } from 'three';
import type { Skeleton } from 'three';
import type { Morph } from './rig.js';
import { Matrix4 } from 'three';
import type { RigDescription } from './rig.js';
import type { PoseSampler } from './pose-sampler.js';
import type { AnimationClip } from 'three';
