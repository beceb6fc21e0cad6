/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertexSource
 * @param {string} fragmentSource
 */
export function linkProgram(gl, vertexSource, fragmentSource) {
  const program = gl.createProgram();
  const logs = [vertexSource, fragmentSource].map((source, k) => {
    const shader = gl.createShader(k ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) return '';
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    const log = gl.getShaderInfoLog(shader);
    // Takes effect when the program is deleted.
    gl.deleteShader(shader);
    return log;
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return program;
  throw new Error([gl.getProgramInfoLog(program), ...logs].join(' '));
}
