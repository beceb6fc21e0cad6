/**
 * @template {Object3D} T
 * @param {T} target
 * @param {Object3D} source
 * @param {boolean} withChildren
 */
export function copyState<T extends Object3D>(target: T, source: Object3D, withChildren: boolean): T;
/**
 * A geometry that shares another's vertex data, but has these attributes.
 * @param {BufferGeometry} geometry
 * @param {[string, any][]} attributes
 */
export function withAttributes(geometry: BufferGeometry, attributes: [string, any][]): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap> & {
    name: string;
    index: import("three").BufferAttribute<import("three").BufferAttributeEventMap> | null;
    morphAttributes: {
        position?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
        normal?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
        color?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
    };
    morphTargetsRelative: boolean;
    userData: Record<string, any>;
    attributes: {
        [k: string]: any;
    };
    groups: import("three").GeometryGroup[];
    drawRange: {
        start: number;
        count: number;
    };
    boundingBox: import("three").Box3 | null;
};
/**
 * @param {string} method
 * @param {InstancedMesh} source
 */
export function bufferFrom(method: string, source: InstancedMesh): {
    instances: InstanceBuffer;
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
};
/**
 * @param {InstanceDrawing} drawing
 * @param {Part} part in its rest pose
 */
export function instancedMeshOf(drawing: InstanceDrawing, part: Part): InstancedMesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, import("three").Material<import("three").MaterialEventMap> | import("three").Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
/**
 * The JSON of a plain object that takes the place of one of ours.
 * @param {Object3D} plain
 * @param {Object3D} source
 * @param {any} meta
 */
export function jsonOf(plain: Object3D, source: Object3D, meta: any): import("three").Object3DJSON;
import { Object3D } from 'three';
import { BufferGeometry } from 'three';
import { InstancedMesh } from 'three';
import { InstanceBuffer } from '../index.js';
import type { InstanceDrawing } from './instance-drawing.js';
import type { Part } from './part.js';
