/**
 * @param {WebglDevice} device
 * @param {Span} span
 * @param {{mode: number, indexBytes: number, wireframe: boolean}} how `indexBytes` is 0 without an index
 * @param {(range: number) => void} setRange tells the shader which range is next, if there is no multi-draw
 * @param {(vertices: number, instances: number) => void} count is told of each draw call
 */
export function drawRanges({ gl, multiDraw }: WebglDevice, span: Span, { mode, indexBytes, wireframe }: {
    mode: number;
    indexBytes: number;
    wireframe: boolean;
}, setRange: (range: number) => void, count: (vertices: number, instances: number) => void): void;
import type { WebglDevice } from './device.js';
import type { Span } from '../culling/camera-cull.js';
