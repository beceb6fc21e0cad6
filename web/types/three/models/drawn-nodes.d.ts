/**
 * What a renderer would draw of it: meshes, lines and points.
 * @param {string} method
 * @param {Object3D} model
 * @param {string[] | undefined} tint
 */
export function drawnNodesOf(method: string, model: Object3D, tint: string[] | undefined): FoundMesh[];
/**
 * @param {string} method
 * @param {string} name
 * @param {Object3D[]} objects
 * @param {string[]} tint
 */
export function checkTint(method: string, name: string, objects: Object3D[], tint: string[]): void;
export type FoundMesh = {
    node: Mesh;
    matrix: Matrix4;
    inTintedNode: boolean;
    pose?: Pose;
};
import type { Object3D } from 'three';
import type { Mesh } from 'three';
import { Matrix4 } from 'three';
import type { Pose } from '../animation/pose.js';
