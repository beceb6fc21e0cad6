/**
 * WebGPURenderer has no way to draw several ranges of instances with one set of bindings. So the last
 * step of its back end's draw, when all is bound, is wrapped for the renderers that need it.
 */
import { MOST_IN_RANGE, RANGE_WORDS } from '../../for-adapters.js';
import { WebglDevice } from '../webgl/device.js';
import { drawRanges } from '../webgl/multi-draw.js';
import { RANGE_UNIFORM } from './node-language.js';

/** @import { Span } from '../culling/camera-cull.js' */

/** @type {WeakSet<object>} */
const wrapped = new WeakSet();

/** @type {(object: any) => Span | undefined} */
const rangesOf = (object) => object.drawing && object.pendingRanges;

/** @param {any} backend */
function wrapWebgpu(backend) {
  const drawOnce = backend._draw;
  backend._draw = (/** @type {any[]} */ ...values) => {
    const [{ object, material, geometry }, info, , , , , parameters, pass] = values;
    const span = rangesOf(object);
    if (!span?.ranges) return drawOnce.apply(backend, values);

    const words = span.ranges.words();
    const { vertexSpans } = span.ranges.parts;
    const wireframe = object.isMesh && material.wireframe === true;
    const scale = wireframe ? 2 : 1;
    for (let k = 0, at = span.first * RANGE_WORDS; k < span.count; k++, at += RANGE_WORDS) {
      const instanceCount = words[at + 1];
      const firstVertex = vertexSpans[2 * words[at + 2]] * scale;
      const vertexCount = vertexSpans[2 * words[at + 2] + 1] * scale;
      if (k === 0) {
        Object.assign(parameters, { firstVertex, vertexCount, instanceCount });
        drawOnce.apply(backend, values);
        continue;
      }
      const firstInstance = k * MOST_IN_RANGE;
      if (geometry.index || wireframe)
        pass.drawIndexed(vertexCount, instanceCount, firstVertex, 0, firstInstance);
      else pass.draw(vertexCount, instanceCount, firstVertex, firstInstance);
      info.update(object, vertexCount, instanceCount);
    }
  };
}

/** @param {any} backend */
function wrapWebgl(backend) {
  const drawOnce = backend._draw;
  backend._draw = (/** @type {any[]} */ ...values) => {
    const [object, { mode, index, type, info }, , , , program] = values;
    const span = rangesOf(object);
    if (!span) return drawOnce.apply(backend, values);

    const device = WebglDevice.of(backend);
    const { gl } = device;
    const indexBytes = index && (type === gl.UNSIGNED_INT ? 4 : type === gl.UNSIGNED_SHORT ? 2 : 1);
    const location = device.multiDraw ? null : gl.getUniformLocation(program, RANGE_UNIFORM);
    drawRanges(
      device,
      span,
      { mode, indexBytes, wireframe: object.isMesh && mode === gl.LINES },
      (range) => gl.uniform1ui(location, range),
      (vertices, instances) => info.update(object, vertices, instances),
    );
  };
}

/** @param {any} backend */
export function enableRangeDraws(backend) {
  if (wrapped.has(backend)) return;
  wrapped.add(backend);
  (backend.isWebGPUBackend ? wrapWebgpu : wrapWebgl)(backend);
}
