/**
 * @param {InstanceDrawing} drawing
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectInstances(drawing: InstanceDrawing, raycaster: Raycaster, hits: Intersection[]): void;
import type { InstanceDrawing } from './instance-drawing.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
