/**
 * @param {Context} context
 * @param {Model | (Model | null | undefined)[]} models
 */
export function planParts(context: Context, models: Model | (Model | null | undefined)[]): PartPlan[];
export type DetailedModel = {
    /**
     * the last serves those beyond, and null draws nothing
     */
    levels: (Object3D | null)[];
    /**
     * casts shadows in their place
     */
    shadow?: Object3D<import("three").Object3DEventMap> | undefined;
    clips?: (AnimationClip | {
        clip: AnimationClip;
        loop?: boolean;
    })[] | undefined;
};
export type Model = Object3D | DetailedModel;
export type PartPlan = PartOptions & {
    source: Mesh;
};
export type Context = {
    method: string;
    instances: InstanceBuffer;
    levelCount: number;
    fps: number;
};
import type { Object3D } from 'three';
import type { AnimationClip } from 'three';
import type { PartOptions } from './part.js';
import type { Mesh } from 'three';
import type { InstanceBuffer } from '../index.js';
