/**
 * Returns the appearance of each level, and the options for a DrawList.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {Appearance} nearest
 * @param {MeshOptions} options
 */
export function checkMeshArguments(method: string, instances: InstanceBuffer, nearest: Appearance, options: MeshOptions): {
    appearances: Appearance[];
    listOptions: {
        lod: any[];
        sort?: import("../instances/list-settings.js").Sort | undefined;
        layerMask?: number | undefined;
        maxDistance?: number | undefined;
    };
};
export type Appearance = {
    geometry: BufferGeometry;
    material: Material | Material[];
};
/**
 * Each level starts at its `distance`, in world units, and by default has the mesh's material.
 */
export type MeshOptions = Omit<ListSettings, "lod"> & {
    lod?: Array<{
        distance: number;
        geometry: BufferGeometry;
        material?: Material | Material[];
    }>;
};
import type { InstanceBuffer } from '../index.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { ListSettings } from '../instances/for-adapters.js';
