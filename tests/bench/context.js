import { WebGLRenderer } from 'three';

/** A three.js renderer, and a way to wait until the GPU process has done all that was sent. */
export function makeContext(options) {
  const renderer = new WebGLRenderer(options);
  const gl = renderer.getContext();
  const drain = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { renderer, gl, drain };
}

/** Makes a geometry's draws empty. Every call and upload is still made, but nothing is rasterised. */
export function drawNothing(geometry) {
  geometry.setDrawRange(0, 0);
  return geometry;
}

export function readBack(gl, buffer, floats) {
  const contents = new Float32Array(floats);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.getBufferSubData(gl.ARRAY_BUFFER, 0, contents);
  return contents;
}

/** The instances and triangles of a frame, as either renderer counts them. Packed copies count as instances. */
export function countDrawn({ info }, frame) {
  const [{ update }, drawn] = [info, { instances: 0, triangles: 0 }];
  info.update = (...values) => {
    // WebGPURenderer gives the object first, and draws its output with one more.
    const indices = values[0].isObject3D ? values[1] : values[0];
    if (!values[0].isQuadMesh) drawn.instances += values[2];
    if (!values[0].isQuadMesh) drawn.triangles += (values[2] * indices) / 3;
    update.apply(info, values);
  };
  frame();
  info.update = update;
  return drawn;
}

/** How many instances some frames draw, each in all its passes. Nothing is rasterised, and no pool may be packed. */
export function instancesDrawn(renderer, ...frames) {
  const [gl, { info }] = [renderer.getContext(), renderer];
  const [multiDraw, { update }] = [gl.getExtension('WEBGL_multi_draw'), info];
  return frames.map((frame) => {
    let [instances, isPlain] = [0, false];
    gl.drawElementsInstanced = () => (isPlain = true);
    info.update = (_indices, _mode, count) => (
      (instances += isPlain ? count : 0),
      (isPlain = false)
    );
    multiDraw.multiDrawElementsInstancedWEBGL = (...values) =>
      values[6].subarray(0, values[8]).forEach((count) => (instances += count));
    frame();
    delete gl.drawElementsInstanced;
    delete multiDraw.multiDrawElementsInstancedWEBGL;
    info.update = update;
    return instances;
  });
}

/** Bytes of garbage from one call, in Chromium. */
export function garbageOf(action) {
  const samples = Array.from({ length: 15 }, () => {
    const before = performance.memory.usedJSHeapSize;
    action();
    return performance.memory.usedJSHeapSize - before;
  });
  return samples.sort((a, b) => a - b)[7];
}
