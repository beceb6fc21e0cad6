/** Which of a scene's objects each instance was made from. It goes by ids, and so survives any edit. */
export class SourceMap {
    /**
     * @param {InstanceBuffer} instances just made
     * @param {{objects: Object3D[], instanceIds: number[]}} sources
     */
    constructor(instances: InstanceBuffer, { objects, instanceIds }: {
        objects: Object3D[];
        instanceIds: number[];
    });
    /** @param {number} index */
    sourceAt(index: number): {
        object: Object3D<import("three").Object3DEventMap>;
        instanceId: number;
    } | null;
    /**
     * @param {Object3D} object
     * @param {number} instanceId
     */
    indexOf(object: Object3D, instanceId: number): number;
    #private;
}
import type { Object3D } from 'three';
import type { InstanceBuffer } from '../../index.js';
