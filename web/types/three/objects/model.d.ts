export class InstanceBufferModel extends InstancedObject {
    /**
     * A new model and buffer that look as the tree under an object does. That tree is not changed.
     * @param {Object3D} object
     * @param {SceneOptions} [options]
     */
    static from(object: Object3D, options?: SceneOptions): InstanceBufferModel;
    /**
     * @param {InstanceBuffer} instances
     * @param {Model | (Model | null | undefined)[]} models one for all, or one for each kind
     * @param {ModelOptions} [options]
     */
    constructor(instances: InstanceBuffer, models: Model | (Model | null | undefined)[], options?: ModelOptions);
    /**
     * The object that `from` made an instance of, and its own instance if it has several; or null.
     * @param {number} index
     */
    sourceAt(index: number): {
        object: Object3D<import("three").Object3DEventMap>;
        instanceId: number;
    } | null;
    /**
     * The index of the instance that `from` made of an object, or -1.
     * @param {Object3D} object
     * @param {number} [instanceId] for an InstancedMesh or a BatchedMesh
     */
    indexOfSource(object: Object3D, instanceId?: number): number;
    /**
     * Adds, replaces or removes the model of one kind. Its clones follow.
     * @param {number} kind
     * @param {Model | null} model
     */
    setModel(kind: number, model: Model | null): this;
    /** @param {LevelStarts} value */
    // @ts-ignore
    set lod(value: LevelStarts);
    /**
     * Where each level but the first starts. A new one must be as long.
     * @returns {readonly number[]}
     */
    // @ts-ignore
    get lod(): readonly number[];
    /** @param {LevelStarts} value */
    // @ts-ignore
    set lodSizes(value: LevelStarts);
    /**
     * The same by size on screen. Setting either empties the other.
     * @returns {readonly number[]}
     */
    // @ts-ignore
    get lodSizes(): readonly number[];
    // @ts-ignore
    set pixelError(pixels: number);
    /** An instance of a model with `errors` takes the coarsest level whose error covers at most so many pixels. */
    // @ts-ignore
    get pixelError(): number;
    // @ts-ignore
    set time(time: number);
    /** In seconds. An instance is posed at this times its speed, plus its offset. */
    // @ts-ignore
    get time(): number;
    /**
     * Starts a clip at this model's `time`.
     * @param {number | ArrayLike<number> | Iterable<number>} indices one instance, or several
     * @param {string | number} clip its name or number
     * @param {PlayOptions} [options]
     */
    play(indices: number | ArrayLike<number> | Iterable<number>, clip: string | number, options?: PlayOptions): this;
    /**
     * What an instance is playing now. During a fade, that is the clip that is fading in.
     * @param {number} index
     * @param {object} [out] filled in and returned, to save making an object
     * @returns {PlaybackState}
     */
    playbackAt(index: number, out?: object): PlaybackState;
    /**
     * The world matrix of a bone or any other node of an instance, as it is posed now.
     * @param {number} index
     * @param {string} name
     * @param {Matrix4} [target] filled in and returned
     */
    getNodeMatrixAt(index: number, name: string, target?: Matrix4): Matrix4;
    /** A Group with a plain InstancedMesh for each mesh of each model: at rest, and at the nearest level. */
    toInstancedMesh(): Group<import("three").Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another over the same buffer and kinds. It shares all that is on the GPU.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
/**
 * clips are baked at `fps` frames a second, and more where they are quick
 */
export type ModelOptions = ObjectOptions & {
    fps?: number;
    pixelError?: number;
};
export type SceneOptions = ModelOptions & {
    attributes?: Record<string, AttributeOptions>;
};
import { InstancedObject } from './instanced-object.js';
import type { Object3D } from 'three';
import type { Model } from '../models/check-model.js';
import type { LevelStarts } from '../../for-adapters.js';
import type { PlayOptions } from '../animation/player.js';
import type { PlaybackState } from '../animation/player.js';
import { Matrix4 } from 'three';
import { Group } from 'three';
import { InstanceBuffer } from '../../index.js';
import type { ObjectOptions } from './arguments.js';
import type { AttributeOptions } from '../../for-adapters.js';
