/** @import { Matrix4 } from 'three' */
/** @import { SceneReader } from './from-scene.js' */
/**
 * @template {Object3D} T
 * @param {T} object
 * @param {Matrix4} matrix
 */
export function placeBy<T extends Object3D>(object: T, matrix: Matrix4): T & {
    pivot: null;
    matrixWorldNeedsUpdate: boolean;
};
/**
 * @param {string} method
 * @param {Object3D} root
 * @param {SceneReader} scene
 * @returns {Object3D[]} in the root's space, less the scene's origin
 */
export function plainChildrenOf(method: string, root: Object3D, { plain, targets, origin }: SceneReader): Object3D[];
import { Object3D } from 'three';
import type { Matrix4 } from 'three';
import type { SceneReader } from './from-scene.js';
