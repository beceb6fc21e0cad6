import { Lifetime } from '../core/lifetime.js';
import { sendWhole } from './buffer-storage.js';
import { GlObject } from './gl-object.js';

/** @import { MeshData } from '../core/triangles.js' */

/** A Mesh's buffers in one context. */
export class GpuMesh {
  #gl;
  #data;
  /** @type {GlObject<WebGLBuffer>[]} */
  #buffers;
  /** @type {WebGLBuffer | null} */
  #filled = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {MeshData} data
   */
  constructor(gl, data) {
    this.#gl = gl;
    this.#data = data;
    this.#buffers = [0, 1, 2].map(() => new GlObject(gl, 'Buffer'));
    new Lifetime(this, 'Mesh', GlObject.deleteAll, this.#buffers);
  }

  /**
   * Adds the mesh to the bound vertex array, uploading it if need be.
   * @param {string} method
   */
  bind(method) {
    const gl = this.#gl;
    const { positions, normals, indices } = this.#data;
    const fresh = this.#filled !== this.#buffers[0].in(gl);
    [positions, normals, indices].forEach((array, k) => {
      if (!array) return;
      const target = array === indices ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
      gl.bindBuffer(target, this.#buffers[k].in(gl));
      if (fresh) sendWhole(method, gl, target, array, gl.STATIC_DRAW);
      if (array === indices) return;
      gl.enableVertexAttribArray(k);
      gl.vertexAttribPointer(k, 3, gl.FLOAT, false, 0, 0);
    });
    this.#filled = this.#buffers[0].in(gl);
  }

  /** @param {number} instances */
  draw(instances) {
    const gl = this.#gl;
    const { positions, indices } = this.#data;
    if (indices) {
      const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
      gl.drawElementsInstanced(gl.TRIANGLES, indices.length, type, 0, instances);
    } else {
      gl.drawArraysInstanced(gl.TRIANGLES, 0, positions.length / 3, instances);
    }
  }
}
