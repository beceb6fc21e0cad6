/** Draws the ranges of a range table under either back end of WebGPURenderer. */
import { MOST_IN_RANGE, RANGE_WORDS } from '../../generated/boundary.js';
import { drawRanges } from '../drawing/multi-draw.js';
import { wrapBackendDraw } from '../internals/backend-draw.js';
import { ThreeGlDevice } from '../internals/gl-state.js';
import { RANGE_UNIFORM } from './node-language.js';

/** @import { Span } from '../drawing/draw.js' */

/** @type {import('../internals/backend-draw.js').RangeDrawer<Required<Span>>} */
const RANGE_DRAWER = {
  rangesOf: (object) => object.drawing && object.pendingRanges,

  onWebgpu({ ranges, first, count: length }, { pass, wireframe, indexed, drawFirst, count }) {
    const words = ranges.words();
    const { vertexRanges } = ranges.parts;
    // A wireframe has six indices for each triangle.
    const scale = wireframe ? 2 : 1;
    for (let k = 0, at = first * RANGE_WORDS; k < length; k++, at += RANGE_WORDS) {
      const instances = words[at + 1];
      const start = vertexRanges[2 * words[at + 2]] * scale;
      const vertices = vertexRanges[2 * words[at + 2] + 1] * scale;
      if (k === 0) {
        drawFirst(start, vertices, instances);
        continue;
      }
      if (indexed) pass.drawIndexed(vertices, instances, start, 0, k * MOST_IN_RANGE);
      else pass.draw(vertices, instances, start, k * MOST_IN_RANGE);
      count(vertices, instances);
    }
  },

  onWebgl(span, { program, mode, indexType, count }, object, backend) {
    const device = ThreeGlDevice.of(backend);
    const { gl } = device;
    const indexBytes =
      indexType && (indexType === gl.UNSIGNED_INT ? 4 : indexType === gl.UNSIGNED_SHORT ? 2 : 1);
    const location = device.multiDraw ? null : gl.getUniformLocation(program, RANGE_UNIFORM);
    const how = { mode, indexBytes, wireframe: object.isMesh && mode === gl.LINES };
    drawRanges(device, span, how, (range) => gl.uniform1ui(location, range), count);
  },
};

/** @param {object} backend */
export const enableRangeDraws = (backend) => wrapBackendDraw(backend, RANGE_DRAWER);
