/**
 * @param {Camera} camera
 * @param {number} height
 * @param {boolean} [isGuess] if so, it counts only for a new camera
 */
export function noteViewport(camera: Camera, height: number, isGuess?: boolean): void;
export function viewportHeightOf(camera: Camera): number;
import type { Camera } from 'three';
