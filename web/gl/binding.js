import { pointAtInstances } from './attributes.js';
import { INDEX_LOCATIONS, RECORD_LOCATIONS } from './program.js';

/** @import { DrawInfo } from '../core/layout.js' */
/** @import { GlDevice } from './device.js' */
/** @import { GpuMesh } from './gpu-mesh.js' */
/** @import { Program } from './program.js' */

/** A vertex array that pairs one mesh with one set of instances. */
export class Binding {
  /** @type {Program[]} for drawing it without and with mirrored instances, once they are needed */
  programs = [];
  #device;
  #mesh;
  #info;
  #vertexArray;
  /** The instance that the attributes point at, or -1 before the first draw. */
  #first = -1;

  /**
   * @param {GlDevice} device
   * @param {GpuMesh} mesh
   * @param {DrawInfo} info of what is in the buffer of instances
   * @param {DrawInfo} [inTexture] of the records, if that buffer has only their indices
   */
  constructor(device, mesh, info, inTexture) {
    this.#device = device;
    this.#mesh = mesh;
    this.#info = info;
    this.#vertexArray = device.gl.createVertexArray();
    this.indexed = inTexture !== undefined;
    this.records = inTexture ?? info;
  }

  /**
   * Draws with the current program.
   * @param {string} method
   * @param {WebGLBuffer} buffer of instances; always the same
   * @param {number} first
   * @param {number} count
   */
  draw(method, buffer, first, count) {
    const { gl } = this.#device;
    gl.bindVertexArray(this.#vertexArray);
    try {
      if (this.#first < 0) this.#mesh.bind(method);
      if (first !== this.#first) this.#pointAt(buffer, first);
      this.#mesh.draw(count);
    } finally {
      gl.bindVertexArray(null);
    }
  }

  /** @type {(buffer: WebGLBuffer, first: number) => void} */
  #pointAt(buffer, first) {
    const { gl } = this.#device;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const attribute of this.#info.attributes) {
      const location = (this.indexed ? INDEX_LOCATIONS : RECORD_LOCATIONS).get(attribute.name);
      if (location) pointAtInstances(gl, location, attribute, this.#info.stride, first);
    }
    this.#first = first;
  }

  dispose() {
    if (!this.#device.lost) this.#device.gl.deleteVertexArray(this.#vertexArray);
  }
}
