/**
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Camera} camera
 * @param {ArrayLike<number>} rectangle
 */
export function selectInRectangle(drawing: Drawing, content: BufferContent, camera: Camera, rectangle: ArrayLike<number>): Uint32Array<ArrayBufferLike>;
/**
 * Each instance's box is put into world space by itself, which is tighter than one box for all.
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Box3} target
 * @param {ArrayLike<number> | undefined} indices
 */
export function boundsInWorld({ name, owner, player }: Drawing, content: BufferContent, target: Box3, indices: ArrayLike<number> | undefined): Box3;
import type { Drawing } from '../drawing/drawing.js';
import type { BufferContent } from '../drawing/buffer-content.js';
import type { Camera } from 'three';
import { Box3 } from 'three';
