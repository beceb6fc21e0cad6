/**
 * WebGPURenderer has no way to draw several ranges of instances with one set of bindings. So the last
 * step of its back end's draw, when all is bound, is wrapped.
 *
 * Relies on: each back end's `_draw`, and the order of its arguments.
 */

/**
 * What WebGPU's back end has bound for a draw.
 * @typedef {object} WebgpuCall
 * @property {any} pass a GPURenderPassEncoder, with the pipeline set
 * @property {boolean} wireframe
 * @property {boolean} indexed
 * @property {(vertices: number, instances: number) => void} count adds a call to `renderer.info`
 */

/**
 * What the WebGL back end has bound for a draw.
 * @typedef {object} WebglCall
 * @property {WebGLProgram} program
 * @property {number} mode
 * @property {number} indexType 0 without an index
 * @property {(vertices: number, instances: number) => void} count
 */

/**
 * @template TRanges
 * @typedef {object} RangeDrawer
 * @property {(object: any) => TRanges | undefined} rangesOf nothing if the back end is to draw as usual
 * @property {(ranges: TRanges, call: WebgpuCall) => void} onWebgpu
 * @property {(ranges: TRanges, call: WebglCall, object: any, backend: any) => void} onWebgl
 */

/** @type {WeakSet<object>} */
const wrapped = new WeakSet();
const doNothing = () => {};
const NO_INFO = { update: doNothing };

/**
 * Does nothing for a back end that is wrapped already.
 * @template TRanges
 * @param {any} backend
 * @param {RangeDrawer<TRanges>} drawer
 */
export function wrapBackendDraw(backend, { rangesOf, onWebgpu, onWebgl }) {
  if (wrapped.has(backend)) return;
  wrapped.add(backend);
  const drawOnce = backend._draw;
  backend._draw = (/** @type {any[]} */ ...values) => {
    const object = backend.isWebGPUBackend ? values[0].object : values[0];
    const ranges = rangesOf(object);
    if (!ranges) return drawOnce.apply(backend, values);
    const { info } = backend.renderer;
    /** @type {WebglCall['count']} */
    const count = (vertices, instances) => info.update(object, vertices, instances);

    if (!backend.isWebGPUBackend) {
      const [, { mode, index, type }, , , , program] = values;
      return onWebgl(
        ranges,
        { program, mode, indexType: index ? type : 0, count },
        object,
        backend,
      );
    }
    const [{ material, geometry }, , , , , , , pass] = values;
    // The back end binds all, and its own call is passed over.
    pass.draw = pass.drawIndexed = doNothing;
    values[1] = NO_INFO;
    drawOnce.apply(backend, values);
    delete pass.drawIndexed;
    delete pass.draw;
    const wireframe = object.isMesh && material.wireframe === true;
    onWebgpu(ranges, { pass, wireframe, indexed: wireframe || Boolean(geometry.index), count });
  };
}
