/** @import { AttributeInfo } from '../core/layout.js' */

/**
 * Points an attribute of the bound vertex array at the bound buffer, advancing once an instance.
 * One of more than four floats takes a location for every four.
 * @param {WebGL2RenderingContext} gl
 * @param {number} location
 * @param {AttributeInfo} attribute
 * @param {number} stride in bytes
 * @param {number} firstInstance WebGL2 has no base instance, so the pointer is moved instead
 */
export function pointAtInstances(gl, location, { size, offset, type }, stride, firstInstance) {
  for (let column = 0; column * 4 < size; column++) {
    const start = firstInstance * stride + offset + column * 16;
    gl.enableVertexAttribArray(location + column);
    if (type === 'uint32') gl.vertexAttribIPointer(location, size, gl.UNSIGNED_INT, stride, start);
    else
      gl.vertexAttribPointer(location + column, Math.min(size, 4), gl.FLOAT, false, stride, start);
    gl.vertexAttribDivisor(location + column, 1);
  }
}
