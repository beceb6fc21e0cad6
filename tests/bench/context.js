import { WebGLRenderer } from 'three';

/** A three.js renderer, and a way to wait until the GPU process has done all that was sent. */
export function makeContext() {
  const renderer = new WebGLRenderer();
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

/** How many instances some frames draw, each in all its passes. */
export function instancesDrawn(gl, ...frames) {
  return frames.map((frame) => {
    let instances = 0;
    gl.drawElementsInstanced = (...values) => (instances += values[4]);
    const multiDraw = gl.getExtension('WEBGL_multi_draw');
    multiDraw.multiDrawElementsInstancedWEBGL = (...values) =>
      values[6].subarray(0, values[8]).forEach((count) => (instances += count));
    frame();
    delete gl.drawElementsInstanced;
    delete multiDraw.multiDrawElementsInstancedWEBGL;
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
