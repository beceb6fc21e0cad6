/**
 * Copies a model's nodes as plain three.js objects that share its geometries and materials. `clone()`
 * would run a subclass's constructor, and leave skins with the old bones.
 * @param {Object3D} model
 * @param {Object3D[]} [emptied] meshes whose copies are to be mere groups
 * @returns {Map<Object3D, any>} the copy of each node
 */
export function copyTree(model: Object3D, emptied?: Object3D[]): Map<Object3D, any>;
import type { Object3D } from 'three';
