/**
 * @param {string} method
 * @param {string} name
 * @param {any} given
 */
export function checkModel(method: string, name: string, given: any): {
    levels: (Object3D<import("three").Object3DEventMap> | null)[];
    built: boolean;
    ownLevels: import("../../instances/kind-levels.js").KindLevels | undefined;
    shadow: Object3D<import("three").Object3DEventMap> | null | undefined;
    clips: Clip[];
    optional: string[];
    tint: string[] | undefined;
};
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
    /**
     * up to 32 nodes; bit k of the attribute `parts` shows the k-th
     */
    optional?: string[] | undefined;
    /**
     * how far each level departs from the first, in the model's units
     */
    errors?: ArrayLike<number> | undefined;
    /**
     * this kind's own distances, which go before its errors
     */
    lod?: ArrayLike<number> | undefined;
    /**
     * or its own sizes on screen
     */
    lodSizes?: ArrayLike<number> | undefined;
};
export type Model = Object3D | DetailedModel;
import type { Object3D } from 'three';
import type { Clip } from '../animation/bake.js';
import type { AnimationClip } from 'three';
