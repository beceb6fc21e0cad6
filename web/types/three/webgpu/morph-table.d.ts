/**
 * three.js's own morphing takes its weights from the CPU, so a baked pose needs this instead.
 * @param {BufferGeometry} geometry
 */
export function morphTableOf(geometry: BufferGeometry): StaticSource;
/** @import { BufferGeometry } from 'three' */
/** For each vertex and target, a texel for each of these: how far the target moves it. */
export const MORPHED: readonly ["position", "normal"];
export function morphTargetsOf({ morphAttributes }: BufferGeometry): (import("three").InterleavedBufferAttribute | import("three").BufferAttribute<import("three").BufferAttributeEventMap>)[];
import type { BufferGeometry } from 'three';
import { StaticSource } from '../drawing/static-source.js';
