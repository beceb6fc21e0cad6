/**
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {TypedObject<TGeometry, TMaterial>}
 */
export class InstanceBufferMesh<TGeometry extends BufferGeometry = BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[]> extends TypedObject<TGeometry, TMaterial> {
    /**
     * A new mesh and buffer that look as an InstancedMesh does. That one is not changed.
     * @template {BufferGeometry} TGeometry
     * @template {Material | Material[]} TMaterial
     * @param {InstancedMesh<TGeometry, TMaterial>} source
     * @param {MeshOptions} [options]
     * @returns {InstanceBufferMesh<TGeometry, TMaterial>}
     */
    static from<TGeometry_1 extends BufferGeometry, TMaterial_1 extends Material | Material[]>(source: InstancedMesh<TGeometry_1, TMaterial_1>, options?: MeshOptions): InstanceBufferMesh<TGeometry_1, TMaterial_1>;
    /**
     * @param {InstanceBuffer} instances
     * @param {TGeometry} [geometry]
     * @param {TMaterial} [material]
     * @param {MeshOptions} [options]
     */
    constructor(instances: InstanceBuffer, geometry?: TGeometry, material?: TMaterial, options?: MeshOptions);
    /** Always null. */
    // @ts-ignore
    get previousMorphTexture(): null;
    /**
     * Always throws.
     * @param {number} _index
     * @param {Mesh} _object
     * @returns {never}
     */
    getMorphAt(_index: number, _object: Mesh): never;
    /**
     * Always throws.
     * @param {number} _index
     * @param {Mesh} _object
     * @returns {never}
     */
    setMorphAt(_index: number, _object: Mesh): never;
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
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import { TypedObject } from './typed-object.js';
import type { Mesh } from 'three';
import type { InstancedMesh } from 'three';
import type { MeshOptions } from './arguments.js';
import type { InstanceBuffer } from '../../index.js';
