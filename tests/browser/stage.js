/** Runs in the page: a Renderer that looks along -z at x and y from -4 to 4. */
import { mat4 } from 'gl-matrix';
import { Material, Mesh, Renderer } from '../../web/index.js';
import { picture, SIDE, withContext } from './pixels.js';

export { mat4, quat } from 'gl-matrix';
export * from '../../web/index.js';
export { bufferOf, rowsFor } from '../support/scenes.js';
export * from './pixels.js';

export const FRONT = mat4.ortho([], -4, 4, -4, 4, -10, 10);

export function lookAt(eye, target = [0, 0, 0]) {
  const projection = mat4.perspective([], 1, 1, 0.5, 100);
  return mat4.multiply([], projection, mat4.lookAt([], eye, target, [0, 1, 0]));
}

export function stageOn(gl) {
  const renderer = new Renderer(gl);
  renderer.setCamera(FRONT);
  const [cube, unlit] = [Mesh.cube(), new Material({ lit: false })];
  const clear = () => {
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  };
  const show = (instances, material = unlit, mesh = cube, count) => {
    clear();
    renderer.drawMeshInstanced(mesh, instances, material, count);
    return picture(gl);
  };
  const toPixel = (value) => Math.floor(((value + 4) / 8) * SIDE);
  const at = (x, y = 0) => [...picture(gl, toPixel(x), toPixel(y), 1, 1)];

  /** A program of the user's own, whose vertex shader sets `paint`. */
  const useProgram = (vertexBody, feedback = []) => {
    const program = gl.createProgram();
    const sources = {
      [gl.VERTEX_SHADER]: `out vec4 paint; ${vertexBody}`,
      [gl.FRAGMENT_SHADER]:
        'precision highp float; in vec4 paint; out vec4 pixel; void main() { pixel = paint; }',
    };
    for (const type in sources) {
      const shader = gl.createShader(Number(type));
      gl.shaderSource(shader, `#version 300 es\n${sources[type]}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.transformFeedbackVaryings(program, feedback, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(program);
    gl.useProgram(program);
    return program;
  };
  return { gl, renderer, cube, unlit, clear, show, at, useProgram };
}

export const withStage = (action) => withContext((gl) => action(stageOn(gl)));
