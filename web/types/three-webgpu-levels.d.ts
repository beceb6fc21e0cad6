/// <reference lib="esnext.disposable" />
import * as three_webgpu from 'three/webgpu';
import * as three from 'three';
import { Object3D, AnimationClip } from 'three';

type ClipEntry = {
    clip: AnimationClip;
    loop?: boolean | undefined;
    /**
     * their times in the clip, by name
     */
    events?: Record<string, number | ArrayLike<number>> | undefined;
    /**
     * the node whose travel along the ground moves the instance instead of the pose
     */
    rootMotion?: string | undefined;
};
type DetailedModel = {
    /**
     * the last serves those beyond, and null draws nothing
     */
    levels: ReadonlyArray<Object3D | null>;
    /**
     * casts shadows in their place; with null, nothing does
     */
    shadow?: Object3D<three.Object3DEventMap> | null | undefined;
    clips?: readonly (AnimationClip | ClipEntry)[] | undefined;
    /**
     * the materials or nodes that an instance's colour applies to; by default, all
     */
    tint?: readonly string[] | undefined;
    /**
     * up to 32 nodes; bit k of the attribute `parts` shows the k-th
     */
    optional?: readonly string[] | undefined;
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
type Model = Object3D | DetailedModel;

type BuiltModel$1 = Omit<DetailedModel, "levels" | "errors"> & {
    levels: Object3D[];
    errors: number[];
    serialize(): Promise<Uint8Array<ArrayBuffer>>;
    dispose(): void;
};

type LevelOptions$1<Renderer> = {
    /**
     * bakes the impostor, and checks each level by drawing it
     */
    renderer?: Renderer | undefined;
    /**
     * `'sphere'` also has views from below
     */
    impostor?: boolean | "sphere" | undefined;
    signal?: AbortSignal | undefined;
};

/**
 * Gives a model the levels that `serialize()` saved for it. It needs no renderer. The source is not changed.
 * @param {Model} model as `buildLevels` was given it
 * @param {ArrayBufferLike | ArrayBufferView} bytes
 * @returns {Promise<BuiltModel>}
 */
declare function loadLevels(model: Model, bytes: ArrayBufferLike | ArrayBufferView): Promise<BuiltModel$1>;

declare function buildLevels(model: Model, options?: LevelOptions): Promise<BuiltModel>;
type BuiltModel = BuiltModel$1;
type LevelOptions = LevelOptions$1<three_webgpu.WebGPURenderer>;

export { buildLevels, loadLevels };
export type { BuiltModel, LevelOptions };
