export const HOOKS: readonly ["onBeforeRender", "onAfterRender", "onBeforeShadow", "onAfterShadow"];
export class SceneReader {
    /**
     * Everything is in the root's own space.
     * @param {string} method
     * @param {Object3D} root
     * @param {InstanceBuffer} instances empty, to be filled
     */
    constructor(method: string, root: Object3D, instances: InstanceBuffer);
    /** @type {SceneKind[]} */
    kinds: SceneKind[];
    /** @type {{node: Object3D, parentMatrix: Matrix4, visible: boolean}[]} each with all that is under it */
    plain: {
        node: Object3D;
        parentMatrix: Matrix4;
        visible: boolean;
    }[];
    /** @type {Map<Object3D, Matrix4>} the lights' targets that are in the tree, and where */
    targets: Map<Object3D, Matrix4>;
    /** @type {Object3D[]} for each instance, as are the arrays below */
    objects: Object3D[];
    /** @type {number[]} */
    instanceIds: number[];
    /** The layers that any of its meshes is in. */
    layers: Layers;
    /** It is for the model to say, so that a clone can turn its shadows off. */
    castShadow: boolean;
    /** What is taken from each position, so that a scene far from its origin keeps its precision. */
    origin: Vector3;
    #private;
}
export type SceneKind = {
    appearance: Appearance;
    node: Mesh;
    shear?: Matrix4;
};
import { Object3D } from 'three';
import { Matrix4 } from 'three';
import { Layers } from 'three';
import { Vector3 } from 'three';
import type { InstanceBuffer } from '../../index.js';
import type { Appearance } from '../drawing/part.js';
import type { Mesh } from 'three';
