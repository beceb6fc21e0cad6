/**
 * Adds the hits on the nearest cell that the ray meets a triangle of.
 * @param {Drawing} drawing
 * @param {GridContent} content
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectCells(drawing: Drawing, content: GridContent, raycaster: Raycaster, hits: Intersection[]): void;
export type Cell = {
    x: number;
    y: number;
    z: number;
    cell: number;
};
import type { Drawing } from '../drawing/drawing.js';
import type { GridContent } from './grid-content.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
