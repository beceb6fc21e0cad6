/**
 * The instances whose boxes come near a ray, at unknown distances along it. The reach is in world units,
 * whatever an instance's scale, so wider boxes would not do.
 * @param {BufferContent} content
 * @param {Matrix4} matrixWorld
 * @param {Ray} ray in world space
 * @param {number} reach
 */
export function instancesInBeam(content: BufferContent, matrixWorld: Matrix4, { origin, direction }: Ray, reach: number): {
    index: number;
    distance: number;
}[];
import type { BufferContent } from '../drawing/buffer-content.js';
import { Matrix4 } from 'three';
import type { Ray } from 'three';
