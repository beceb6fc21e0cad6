export class InstanceBufferMesh extends InstancedObject {
    /**
     * A new mesh and buffer that look as an InstancedMesh does. That one is not changed.
     * @param {InstancedMesh} source
     * @param {MeshOptions} [options]
     */
    static from(source: InstancedMesh, options?: MeshOptions): InstanceBufferMesh;
    /**
     * @param {InstanceBuffer} instances
     * @param {BufferGeometry} [geometry]
     * @param {Material | Material[]} [material]
     * @param {MeshOptions} [options]
     */
    constructor(instances: InstanceBuffer, geometry?: BufferGeometry, material?: Material | Material[], options?: MeshOptions);
    /** A plain InstancedMesh of the instances that its `layerMask` sees, at the nearest level. */
    toInstancedMesh(): InstancedMesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another mesh over the same buffer, geometry and materials.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
import { InstancedObject } from './instanced-object.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { InstancedMesh } from 'three';
import type { MeshOptions } from './arguments.js';
import type { InstanceBuffer } from '../index.js';
