/**
 * Adds the hits on the nearest cell that the ray meets a triangle of.
 * @param {GridDrawing} drawing
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectCells(drawing: GridDrawing, raycaster: Raycaster, hits: Intersection[]): void;
export type Cell = {
    x: number;
    y: number;
    z: number;
    cell: number;
};
import type { GridDrawing } from './drawing.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
