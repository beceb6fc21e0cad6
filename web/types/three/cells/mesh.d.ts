export class CellGridMesh extends SceneObject {
    /**
     * @param {CellGrid} grid
     * @param {GridOptions} options
     */
    constructor(grid: CellGrid, options: GridOptions);
    instanceMatrix: InstancedBufferAttribute;
    instanceColor: null;
    /** The grid that it draws. */
    // @ts-ignore
    get grid(): CellGrid;
    /**
     * Forgets every callback's answers; or given a box in the grid's space, only those of
     * `getTransform` for the cells that it touches.
     * @param {Box} [box]
     */
    invalidate(box?: Box): void;
    /** A Group with a plain InstancedMesh for each key and sub-mesh, of all cells that are not buried. */
    toInstancedMesh(): Group<import("three").Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another over the same grid and callbacks.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
export type GridOptions = Omit<ContextOptions, "getMeshesAndMaterial"> & {
    getMeshesAndMaterial: (cell: number) => ReadonlyArray<readonly [BufferGeometry, Material | Material[]]>;
    occluders?: Occluders | null;
};
import { SceneObject } from '../objects/scene-object.js';
import { InstancedBufferAttribute } from 'three';
import type { CellGrid } from '../../index.js';
import type { Box } from '../../for-adapters.js';
import { Group } from 'three';
import type { ContextOptions } from '../../for-adapters.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { Occluders } from '../../index.js';
