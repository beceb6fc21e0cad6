/** Draws the ranges of a range table in a WebGL context whose program and vertex array are bound. */
import { RANGE_WORDS } from '../../generated/boundary.js';

/** @import { Span } from './draw.js' */
/** @import { ThreeGlDevice } from '../internals/gl-state.js' */

let [counts, starts, instanceCounts] = [0, 0, 0].map(() => new Int32Array(0));

/**
 * @param {ThreeGlDevice} device
 * @param {Span} span
 * @param {{mode: number, indexBytes: number, wireframe: boolean}} how `indexBytes` is 0 without an index
 * @param {(range: number) => void} setRange tells the shader which range is next, if there is no multi-draw
 * @param {(vertices: number, instances: number) => void} count is told of each draw call
 */
export function drawRanges(
  { gl, multiDraw },
  span,
  { mode, indexBytes, wireframe },
  setRange,
  count,
) {
  const { first, count: length } = span;
  const table = /** @type {NonNullable<Span['ranges']>} */ (span.ranges);
  if (counts.length < length)
    [counts, starts, instanceCounts] = [0, 0, 0].map(() => new Int32Array(2 * length));
  const words = table.words();
  const { vertexRanges } = table.parts;
  // A wireframe has six indices for each triangle.
  const scale = wireframe ? 2 : 1;
  let vertices = 0;
  for (let k = 0, at = first * RANGE_WORDS; k < length; k++, at += RANGE_WORDS) {
    const part = 2 * words[at + 2];
    starts[k] = vertexRanges[part] * scale * (indexBytes || 1);
    vertices += (counts[k] = vertexRanges[part + 1] * scale) * (instanceCounts[k] = words[at + 1]);
  }

  const type = [0, gl.UNSIGNED_BYTE, gl.UNSIGNED_SHORT, 0, gl.UNSIGNED_INT][indexBytes];
  if (multiDraw && length > 1) {
    // prettier-ignore
    if (type) multiDraw.multiDrawElementsInstancedWEBGL(mode, counts, 0, type, starts, 0, instanceCounts, 0, length);
    else multiDraw.multiDrawArraysInstancedWEBGL(mode, starts, 0, counts, 0, instanceCounts, 0, length);
    return count(vertices, 1);
  }
  for (let k = 0; k < length; k++) {
    if (!multiDraw) setRange(k);
    if (type) gl.drawElementsInstanced(mode, counts[k], type, starts[k], instanceCounts[k]);
    else gl.drawArraysInstanced(mode, starts[k], counts[k], instanceCounts[k]);
    count(counts[k], instanceCounts[k]);
  }
}
