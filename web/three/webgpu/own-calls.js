/** Makes a draw's own calls, under either back end of WebGPURenderer. */
import { remember } from '../../base/remember.js';
import { MOST_IN_RANGE } from '../../generated/boundary.js';
import { drawOnGl, listSubDraws } from '../drawing/sub-draws.js';
import { wrapBackendDraw } from '../internals/backend-draw.js';
import { ThreeGlDevice } from '../internals/gl-state.js';
import { RANGE_UNIFORM } from './node-language.js';

/** @import { DrawInputs } from '../drawing/draw.js' */

/** @type {WeakMap<WebGLProgram, WebGLUniformLocation | null>} */
const rangeLocations = new WeakMap();

/** @type {import('../internals/backend-draw.js').RangeDrawer<DrawInputs>} */
const DRAWER = {
  rangesOf: (object) => object.drawing && object.ownCalls,

  onWebgpu(inputs, { pass, wireframe, indexed, count }) {
    const { length, firstRange, starts, counts, instances, plainCounts, plainInstances } =
      listSubDraws(inputs, wireframe);
    const step = MOST_IN_RANGE << Number(inputs.variant?.twoSided);
    for (let k = 0; k < length; k++) {
      const firstInstance = (firstRange + k) * step;
      if (indexed) pass.drawIndexed(counts[k], instances[k], starts[k], 0, firstInstance);
      else pass.draw(counts[k], instances[k], starts[k], firstInstance);
      count(plainCounts[k], plainInstances[k]);
    }
  },

  onWebgl(inputs, { program, mode, indexType, count }, object, backend) {
    const device = ThreeGlDevice.of(backend);
    const { gl } = device;
    const indexBytes =
      indexType && (indexType === gl.UNSIGNED_INT ? 4 : indexType === gl.UNSIGNED_SHORT ? 2 : 1);
    const find = () => gl.getUniformLocation(program, RANGE_UNIFORM);
    drawOnGl(inputs, device, {
      mode,
      indexBytes,
      wireframe: object.isMesh && mode === gl.LINES,
      setRange: (range) => gl.uniform1ui(remember(rangeLocations, program, find), range),
      count,
    });
  },
};

/** @param {object} backend */
export const enableOwnCalls = (backend) => wrapBackendDraw(backend, DRAWER);
