/** The calls of a draw that three.js cannot make itself: one with a range table, or with packed copies. */
import { RANGE_WORDS } from '../../generated/boundary.js';
import { copiesIn } from '../shading/tag.js';

/** @import { ThreeGlDevice } from '../internals/gl-state.js' */
/** @import { DrawInputs, Span } from './draw.js' */

/** All draws share it. */
const subDraws = {
  length: 0,
  /** Which of the draw's ranges the first is. */
  firstRange: 0,
  // What the GPU is told.
  starts: new Int32Array(0),
  counts: new Int32Array(0),
  instances: new Int32Array(0),
  // What it would be told without packing, for `renderer.info`.
  plainCounts: new Int32Array(0),
  plainInstances: new Int32Array(0),
};

/** @type {(k: number, start: number, count: number, total: number, tag: number) => void} */
function put(k, start, count, total, tag) {
  // Evenly over the fewest instances, so that hardly any copy is spare.
  const instances = Math.ceil(total / copiesIn(tag));
  subDraws.starts[k] = start;
  subDraws.counts[k] = count * Math.ceil(total / instances);
  subDraws.instances[k] = instances;
  subDraws.plainCounts[k] = count;
  subDraws.plainInstances[k] = total;
}

/**
 * The result lasts until the next call.
 * @param {DrawInputs} inputs with a span
 * @param {boolean} wireframe which has six indices for each triangle
 * @param {number} [indexBytes] if starts are to be in bytes
 */
export function listSubDraws(inputs, wireframe, indexBytes = 1) {
  const { copy, turn, tag, bothSides } = inputs;
  const { ranges, first, count } = /** @type {Span} */ (inputs.span);
  const firstRange = (subDraws.firstRange = turn?.first ?? 0);
  const length = (subDraws.length = ranges
    ? Math.min(turn?.count ?? count, count - firstRange)
    : 1);
  if (subDraws.starts.length < length)
    for (const name of /** @type {const} */ ([
      'starts',
      'counts',
      'instances',
      'plainCounts',
      'plainInstances',
    ]))
      subDraws[name] = new Int32Array(2 * length);
  const scale = wireframe ? 2 : 1;
  if (!ranges) {
    if (copy) put(0, copy.start * scale * indexBytes, copy.count * scale, count << bothSides, tag);
    return subDraws;
  }
  const words = ranges.words();
  const { vertexRanges } = ranges.parts;
  for (let k = 0, at = (first + firstRange) * RANGE_WORDS; k < length; k++, at += RANGE_WORDS) {
    const part = 2 * words[at + 2];
    const start = vertexRanges[part] * scale * indexBytes;
    put(k, start, vertexRanges[part + 1] * scale, words[at + 1] << bothSides, words[at + 3]);
  }
  return subDraws;
}

/**
 * @typedef {object} GlCall
 * @property {number} mode
 * @property {number} indexBytes 0 without an index
 * @property {boolean} wireframe
 * @property {(range: number) => void} setRange tells the shader which range the next call starts with
 * @property {(vertices: number, instances: number) => void} count is told of each call
 */

/**
 * Draws in a WebGL context whose program and vertex array are bound.
 * @param {DrawInputs} inputs with a span
 * @param {ThreeGlDevice} device
 * @param {GlCall} call
 */
export function drawOnGl(inputs, { gl, multiDraw }, call) {
  const { mode, indexBytes, wireframe } = call;
  const { length, firstRange, starts, counts, instances, plainCounts, plainInstances } =
    listSubDraws(inputs, wireframe, indexBytes || 1);
  const type =
    indexBytes === 4 ? gl.UNSIGNED_INT : indexBytes === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_BYTE;
  const hasRanges = inputs.span?.ranges !== undefined;
  // Even for one range, since in some drivers a plain draw leaves `gl_DrawID` as it was.
  if (multiDraw && hasRanges && length > 0) {
    call.setRange(firstRange);
    // prettier-ignore
    if (indexBytes) multiDraw.multiDrawElementsInstancedWEBGL(mode, counts, 0, type, starts, 0, instances, 0, length);
    else multiDraw.multiDrawArraysInstancedWEBGL(mode, starts, 0, counts, 0, instances, 0, length);
    if (length === 1) return call.count(plainCounts[0], plainInstances[0]);
    let vertices = 0;
    for (let k = 0; k < length; k++) vertices += plainCounts[k] * plainInstances[k];
    return call.count(vertices, 1);
  }
  for (let k = 0; k < length; k++) {
    if (hasRanges) call.setRange(firstRange + k);
    if (indexBytes) gl.drawElementsInstanced(mode, counts[k], type, starts[k], instances[k]);
    else gl.drawArraysInstanced(mode, starts[k], counts[k], instances[k]);
    call.count(plainCounts[k], plainInstances[k]);
  }
}
