/** @import { Mesh } from 'three' */
/** @import { Meshes } from '../../for-adapters.js' */
/** @import { MeshLevel } from '../objects/arguments.js' */
/** The parts of an InstanceBufferMesh: the mesh itself, and each further level. */
export class MeshLevels {
    /**
     * @param {Mesh} owner
     * @param {MeshLevel[]} levels
     */
    constructor(owner: Mesh, levels: MeshLevel[]);
    // @ts-ignore
    get batches(): import("./batch.js").Batch[];
    follow(): number;
    /** @param {number} margin */
    meshesWith(margin: number): import("../../instances/mesh-bounds.js").Meshes;
    partsOf(): Part[];
    dispose(): void;
    #private;
}
import { Part } from './part.js';
import type { Mesh } from 'three';
import type { MeshLevel } from '../objects/arguments.js';
