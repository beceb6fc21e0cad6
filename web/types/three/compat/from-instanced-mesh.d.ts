/**
 * @param {string} method
 * @param {InstancedMesh} source
 */
export function bufferFrom(method: string, source: InstancedMesh): {
    instances: InstanceBuffer<string>;
    moved: [string, any][];
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
};
export function mayMoveVertices(material: any): boolean;
import type { InstancedMesh } from 'three';
import { InstanceBuffer } from '../../index.js';
import type { BufferGeometry } from 'three';
