/**
 * With three-mesh-bvh's `raycaster.firstHitOnly`, it adds only the nearest hit.
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Raycaster & {firstHitOnly?: boolean}} raycaster
 * @param {Intersection[]} hits
 */
export function intersectInstances(drawing: Drawing, content: BufferContent, raycaster: Raycaster & {
    firstHitOnly?: boolean;
}, hits: Intersection[]): void;
import type { Drawing } from '../drawing/drawing.js';
import type { BufferContent } from '../drawing/buffer-content.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
