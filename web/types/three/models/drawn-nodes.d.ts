/**
 * What a renderer would draw of it: meshes, lines and points.
 * @param {string} method
 * @param {Object3D} model
 * @param {string[] | undefined} tint
 * @param {string[]} [optional] nodes that an instance's `parts` shows, whatever their `visible` says
 */
export function drawnNodesOf(method: string, model: Object3D, tint: string[] | undefined, optional?: string[]): FoundMesh[];
export function checkTint(method: string, name: string, objects: Object3D[], tint: string[]): void;
export function checkOptional(method: string, name: string, objects: Object3D[], optional: string[]): void;
/**
 * `needs` is as in a Pose
 */
export type FoundMesh = {
    node: Mesh;
    matrix: Matrix4;
    inTintedNode: boolean;
    needs: number;
    pose?: Pose;
};
import type { Object3D } from 'three';
import type { Mesh } from 'three';
import { Matrix4 } from 'three';
import type { Pose } from '../animation/pose.js';
