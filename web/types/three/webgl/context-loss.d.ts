/**
 * @param {WebGLRenderer} renderer
 * @param {Draw} draw
 */
export function freeOnContextLoss(renderer: WebGLRenderer, draw: Draw): void;
import type { WebGLRenderer } from 'three';
import type { Draw } from '../drawing/draw.js';
