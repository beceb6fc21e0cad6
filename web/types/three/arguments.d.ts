/**
 * Returns the look of each level, and the options for a DrawList.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {Look} nearest
 * @param {MeshOptions} options
 */
export function checkMeshArguments(method: string, instances: InstanceBuffer, nearest: Look, options: MeshOptions): {
    looks: Look[];
    listOptions: {
        lod: any[];
        sort?: "none" | "front-to-back" | "back-to-front" | undefined;
        maxDistance?: number | undefined;
        layerMask?: number | undefined;
    };
};
export type Look = {
    geometry: BufferGeometry;
    material: Material | Material[];
};
/**
 * Each level starts at its `distance`, in world units, and by default has the mesh's material.
 */
export type MeshOptions = Omit<ListOptions, "lod"> & {
    lod?: Array<{
        distance: number;
        geometry: BufferGeometry;
        material?: Material | Material[];
    }>;
};
import type { InstanceBuffer } from '../instances/instance-buffer.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { ListOptions } from '../instances/draw-list.js';
