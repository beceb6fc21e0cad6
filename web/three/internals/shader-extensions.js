/**
 * GLSL wants an `#extension` before any code, and WebGLRenderer has no way to put one there. So it is moved to the
 * top as the source passes to GL.
 *
 * Relies on: three.js calling `shaderSource` on its context, with a source whose first line is the version.
 */

/** A line that may stand anywhere in a shader, once `enableConservativeDepth` has returned true. */
export const CONSERVATIVE_DEPTH = '#extension GL_EXT_conservative_depth : require';

/** @type {WeakSet<WebGL2RenderingContext>} */
const wrapped = new WeakSet();

/**
 * False if the context lacks it.
 * @param {WebGL2RenderingContext} gl
 */
export function enableConservativeDepth(gl) {
  if (!gl.getExtension('EXT_conservative_depth')) return false;
  if (wrapped.has(gl)) return true;
  wrapped.add(gl);
  const { shaderSource } = gl;
  gl.shaderSource = (shader, source) => {
    const rest = source.replace(CONSERVATIVE_DEPTH, '');
    const moved = rest === source ? source : rest.replace('\n', `\n${CONSERVATIVE_DEPTH}\n`);
    shaderSource.call(gl, shader, moved);
  };
  return true;
}
