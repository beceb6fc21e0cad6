/**
 * Finds candidates with the spatial index, and has three.js test their triangles.
 * @param {string} method
 * @param {Raycaster} raycaster
 * @param {{owner: Object3D, instances: InstanceBuffer, meshBox: number[], layerMask: number,
 *   geometry: BufferGeometry, material: Material | Material[]}} target
 */
export function intersectInstances(method: string, raycaster: Raycaster, target: {
    owner: Object3D;
    instances: InstanceBuffer;
    meshBox: number[];
    layerMask: number;
    geometry: BufferGeometry;
    material: Material | Material[];
}): Intersection<Object3D<import("three").Object3DEventMap>>[];
import type { Raycaster } from 'three';
import type { Object3D } from 'three';
import type { InstanceBuffer } from '../index.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { Intersection } from 'three';
