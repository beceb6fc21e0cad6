/**
 * @param {Drawing} drawing
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectInstances(drawing: Drawing, raycaster: Raycaster, hits: Intersection[]): void;
import type { Drawing } from './drawing.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
