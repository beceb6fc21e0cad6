/**
 * @param {Part} part
 * @param {Matrix4} matrixWorld
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 * @param {{geometry?: BufferGeometry, material?: unknown}} [instead] of the part's own
 */
export function raycastPart(part: Part, matrixWorld: Matrix4, raycaster: Raycaster, hits: Intersection[], instead?: {
    geometry?: BufferGeometry;
    material?: unknown;
}): void;
import type { Part } from '../drawing/part.js';
import type { Matrix4 } from 'three';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
import { BufferGeometry } from 'three';
