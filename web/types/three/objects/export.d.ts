/**
 * @template {Object3D} T
 * @param {T} target
 * @param {Object3D} source
 * @param {boolean} withChildren
 */
export function copyState<T extends Object3D>(target: T, source: Object3D, withChildren: boolean): T;
/**
 * Returns a maker of an InstancedMesh for any part, in its rest pose. It reads the buffer only once.
 * @param {BufferContent} content
 * @returns {(part: Part, material?: Material | Material[]) => InstancedMesh}
 */
export function instancedMeshMaker(content: BufferContent): (part: Part, material?: Material | Material[]) => InstancedMesh;
/**
 * The JSON of a plain object that takes the place of one of ours.
 * @param {Object3D} plain
 * @param {Object3D} source
 * @param {any} meta
 */
export function jsonOf(plain: Object3D, source: Object3D, meta: any): import("three").Object3DJSON;
import { Object3D } from 'three';
import type { BufferContent } from '../drawing/buffer-content.js';
import type { Part } from '../drawing/part.js';
import type { Material } from 'three';
import { InstancedMesh } from 'three';
