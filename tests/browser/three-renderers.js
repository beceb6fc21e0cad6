/** Runs in the page: the renderer that the suite is for, behind one face. */
import { WebGLCubeRenderTarget, WebGLRenderer } from 'three';
import { makeContext, picture, SIDE, spyOn, withContext } from './pixels.js';

export const { backend } = document.documentElement.dataset;
export const adapter = await import(
  backend === 'webgl' ? '../../web/three.js' : '../../web/three-webgpu.js'
);

/** Notes the arguments of calls to several methods. `take()` gives those since the last time. */
function spyOnAll(object, names, wanted = () => true) {
  const calls = names.map((name) => spyOn(object, name));
  return { take: () => calls.flatMap((each) => each.splice(0)).filter(wanted) };
}

function glSpies(gl) {
  return {
    /** How many instances the GPU is told of, in each plain instanced call. */
    watchGpuInstances() {
      const calls = spyOn(gl, 'drawElementsInstanced');
      return { take: () => calls.splice(0).map((call) => call[4]) };
    },
    watchRecordUploads: () =>
      spyOnAll(gl, ['texSubImage2D'], (call) => call[6] === gl.RGBA_INTEGER),
    watchTexelBytes() {
      const calls = spyOnAll(gl, ['texSubImage2D'], (call) => call[6] === gl.RGBA_INTEGER);
      return { take: () => calls.take().reduce((sum, call) => sum + 16 * call[4] * call[5], 0) };
    },
  };
}

export function webglHost(gl, options) {
  const renderer = new WebGLRenderer({ canvas: gl.canvas, context: gl, ...options });
  return {
    ...glSpies(gl),
    gl,
    renderer,
    startFrame() {},
    readPixels: () => picture(gl),
    /** Instanced draws as `renderer.info` is told of them, which is as if nothing were packed. */
    watchDraws() {
      const [draws, { info }] = [[], renderer];
      const multiDraw = gl.getExtension('WEBGL_multi_draw');
      const calls = [
        spyOnAll(gl, ['drawElementsInstanced']),
        spyOnAll(multiDraw, multiDraw ? ['multiDrawElementsInstancedWEBGL'] : []),
      ];
      const { update } = info;
      info.update = (indices, mode, instances) => {
        if (calls.flatMap((each) => each.take()).length) draws.push({ indices, instances });
        update(indices, mode, instances);
      };
      return { take: () => draws.splice(0) };
    },
  };
}

function deviceSpies(device) {
  return {
    watchGpuInstances() {
      const calls = [];
      const { drawIndexed } = GPURenderPassEncoder.prototype;
      GPURenderPassEncoder.prototype.drawIndexed = function (...values) {
        calls.push(values[1]);
        drawIndexed.apply(this, values);
      };
      return { take: () => calls.splice(0) };
    },
    watchRecordUploads: () =>
      spyOnAll(
        device.queue,
        ['writeTexture'],
        ([{ texture }]) => texture?.format === 'rgba32uint' && texture.width > 1,
      ),
    watchTexelBytes() {
      const isOurs = ([{ texture }]) => texture?.format === 'rgba32uint' && texture.width > 1;
      const calls = spyOnAll(device.queue, ['writeTexture'], isOurs);
      return { take: () => calls.take().reduce((sum, [, texels]) => sum + texels.byteLength, 0) };
    },
  };
}

export async function withNodeRenderer(action, options) {
  const { WebGPURenderer } = await import('three/webgpu');
  const gl = backend === 'fallback' ? makeContext() : undefined;
  const renderer = new WebGPURenderer({
    canvas: gl?.canvas,
    context: gl,
    forceWebGL: Boolean(gl),
    alpha: false,
    ...options,
  });
  await renderer.init();
  renderer.setSize(SIDE, SIDE);
  const { device } = renderer.backend;
  if (!gl && !device) throw new Error('This browser has no WebGPU');
  const copy = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
  copy.setTransform(1, 0, 0, -1, 0, SIDE);
  device?.pushErrorScope('validation');
  const result = await action({
    ...(gl ? glSpies(gl) : deviceSpies(device)),
    renderer,
    // Shadow maps are drawn once for each frame of the page, and a test draws many in one.
    startFrame: () => renderer._nodes.nodeFrame.update(),
    readPixels() {
      if (gl) return picture(gl);
      copy.drawImage(renderer.domElement, 0, 0);
      return copy.getImageData(0, 0, SIDE, SIDE).data;
    },
    watchDraws() {
      const calls = spyOnAll(
        renderer.info,
        ['update'],
        ([object]) => object.drawing || object.isInstancedMesh,
      );
      return { take: () => calls.take().map(([, indices, instances]) => ({ indices, instances })) };
    },
  });
  const error = gl ? gl.getError() : (await device.popErrorScope())?.message;
  renderer.dispose();
  if (error) throw new Error(`GPU error: ${String(error).slice(0, 500)}`);
  return result;
}

export const withRenderer = (action, options) =>
  backend === 'webgl'
    ? withContext((gl) => action(webglHost(gl, options)))
    : withNodeRenderer(action, options);

export const makeCubeTarget = async (size) =>
  new (backend === 'webgl'
    ? WebGLCubeRenderTarget
    : (await import('three/webgpu')).CubeRenderTarget)(size);
