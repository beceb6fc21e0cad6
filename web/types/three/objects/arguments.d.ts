/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {ObjectOptions} options
 * @param {string[]} keys
 */
export function checkObjectOptions(method: string, instances: InstanceBuffer, options: ObjectOptions, keys?: string[]): {
    instances: InstanceBuffer<string>;
    settings: import("../../instances/list-settings.js").CheckedSettings;
    margin: number;
    fade: number | undefined;
    occluders: import("../../index.js").Occluders | null;
    perInstance: Partial<Record<"emissive" | "roughness" | "metalness" | "uvRect", string>>;
};
/**
 * @param {string} method
 * @param {string} name
 * @param {BufferGeometry} geometry
 * @param {InstanceBuffer} instances
 */
export function checkGeometry(method: string, name: string, geometry: BufferGeometry, instances: InstanceBuffer): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
/**
 * @param {string} method
 * @param {string} name
 * @param {Material | Material[]} material
 */
export function checkMaterial(method: string, name: string, material: Material | Material[]): Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[];
/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {Partial<MeshLevel>} nearest
 * @param {MeshOptions} options
 */
export function checkMeshArguments(method: string, instances: InstanceBuffer, nearest: Partial<MeshLevel>, options: MeshOptions): {
    levels: MeshLevel[];
    instances: InstanceBuffer<string>;
    settings: import("../../instances/list-settings.js").CheckedSettings;
    margin: number;
    fade: number | undefined;
    occluders: import("../../index.js").Occluders | null;
    perInstance: Partial<Record<"emissive" | "roughness" | "metalness" | "uvRect", string>>;
};
/** @import { BufferGeometry, Material } from 'three' */
/** @import { ListSettings } from '../../for-adapters.js' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { PerInstance } from '../shading/language.js' */
/** @typedef {ListSettings & {margin?: number, occluders?: import('../../index.js').Occluders | null, perInstance?: PerInstance, fade?: number}} ObjectOptions */
/**
 * It starts at a `distance` in world units, or below a `size` on screen.
 * @typedef {{distance?: number, size?: number, geometry: BufferGeometry, material?: Material | Material[]}} MeshLevel
 */
/** @typedef {Omit<ObjectOptions, 'lod' | 'lodSizes'> & {lod?: MeshLevel[]}} MeshOptions */
export const OPTION_NAMES: string[];
/** @type {(method: string, margin: unknown) => number} */
export const checkMargin: (method: string, margin: unknown) => number;
export function customFieldsOf(instances: InstanceBuffer): import("../../core/layout.js").AttributeInfo[];
export type ObjectOptions = ListSettings & {
    margin?: number;
    occluders?: import("../../index.js").Occluders | null;
    perInstance?: PerInstance;
    fade?: number;
};
/**
 * It starts at a `distance` in world units, or below a `size` on screen.
 */
export type MeshLevel = {
    distance?: number;
    size?: number;
    geometry: BufferGeometry;
    material?: Material | Material[];
};
export type MeshOptions = Omit<ObjectOptions, "lod" | "lodSizes"> & {
    lod?: MeshLevel[];
};
import type { InstanceBuffer } from '../../index.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { ListSettings } from '../../for-adapters.js';
import type { PerInstance } from '../shading/language.js';
