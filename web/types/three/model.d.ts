export class InstanceBufferModel extends InstancedObject {
    /**
     * @param {InstanceBuffer} instances
     * @param {Model | (Model | null | undefined)[]} models one for all, or one for each kind
     * @param {ObjectOptions & {fps?: number}} [options] clips are baked at `fps` frames a second
     */
    constructor(instances: InstanceBuffer, models: Model | (Model | null | undefined)[], options?: ObjectOptions & {
        fps?: number;
    });
    // @ts-ignore
    set time(time: number);
    /** In seconds. An instance is posed at this times its speed, plus its offset. */
    // @ts-ignore
    get time(): number;
    /** A Group with a plain InstancedMesh for each mesh of each model: at rest, and at the nearest level. */
    toInstancedMesh(): Group<import("three").Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another over the same buffer and models.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
import { InstancedObject } from './instanced-object.js';
import { Group } from 'three';
import type { InstanceBuffer } from '../index.js';
import type { Model } from './model-parts.js';
import type { ObjectOptions } from './arguments.js';
