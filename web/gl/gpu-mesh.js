import { sendWhole } from './buffer-copy.js';

/** @import { MeshData } from '../core/triangles.js' */
/** @import { GlDevice } from './device.js' */

/** A Mesh's buffers on one device. */
export class GpuMesh {
  #device;
  #data;
  #buffers;
  #isFilled = false;

  /**
   * @param {GlDevice} device
   * @param {MeshData} data
   */
  constructor(device, data) {
    this.#device = device;
    this.#data = data;
    this.#buffers = [data.positions, data.normals, data.indices].map(
      (array) => array && { array, buffer: device.gl.createBuffer() },
    );
  }

  /**
   * Adds the mesh to the bound vertex array, uploading it if need be.
   * @param {string} method
   */
  bind(method) {
    const { gl } = this.#device;
    this.#buffers.forEach((each, location) => {
      if (!each) return;
      const isIndex = each.array === this.#data.indices;
      const target = isIndex ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
      gl.bindBuffer(target, each.buffer);
      if (!this.#isFilled) sendWhole(method, this.#device, target, each.array, gl.STATIC_DRAW);
      if (isIndex) return;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
    });
    this.#isFilled = true;
  }

  /** @param {number} instances */
  draw(instances) {
    const { gl } = this.#device;
    const { positions, indices } = this.#data;
    if (indices) {
      const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
      gl.drawElementsInstanced(gl.TRIANGLES, indices.length, type, 0, instances);
    } else {
      gl.drawArraysInstanced(gl.TRIANGLES, 0, positions.length / 3, instances);
    }
  }

  dispose() {
    for (const each of this.#buffers) if (each) this.#device.deleteBuffer(each.buffer);
  }
}
