/**
 * @param {Context} context
 * @param {string} name of the argument
 * @param {Model} model
 * @param {number} [kind]
 * @returns {Part[]}
 */
export function readModel(context: Context, name: string, model: Model, kind?: number): Part[];
export type DetailedModel = {
    /**
     * the last serves those beyond, and null draws nothing
     */
    levels: (Object3D | null)[];
    /**
     * casts shadows in their place; with null, nothing does
     */
    shadow?: Object3D<import("three").Object3DEventMap> | null | undefined;
    clips?: (AnimationClip | {
        clip: AnimationClip;
        loop?: boolean;
    })[] | undefined;
    /**
     * the materials or nodes that an instance's colour applies to; by default, all
     */
    tint?: string[] | undefined;
};
export type Model = Object3D | DetailedModel;
export type FoundMesh = {
    node: Mesh;
    matrix: Matrix4;
    inTintedNode: boolean;
    pose?: Pose;
};
export type Context = {
    method: string;
    instances: InstanceBuffer;
    levelCount: number;
    fps: number;
};
import { Part } from '../drawing/part.js';
import type { Object3D } from 'three';
import type { AnimationClip } from 'three';
import type { Mesh } from 'three';
import { Matrix4 } from 'three';
import { Pose } from '../animation/pose.js';
import type { InstanceBuffer } from '../../index.js';
