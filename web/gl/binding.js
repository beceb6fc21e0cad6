import { Lifetime } from '../core/lifetime.js';
import { pointAtInstances } from './attributes.js';
import { GlObject } from './gl-object.js';

/** @import { DrawInfo } from '../core/layout.js' */
/** @import { GpuMesh } from './gpu-mesh.js' */

/** A vertex array that pairs one mesh with one set of instances. */
export class Binding {
  #gl;
  #mesh;
  #info;
  #locations;
  /** @type {GlObject<WebGLVertexArrayObject>} */
  #vertexArray;
  /** @type {WebGLVertexArrayObject | null} */
  #pointed = null;
  #first = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {GpuMesh} mesh
   * @param {DrawInfo} info
   * @param {Map<string, number>} locations of the attributes that the shader reads
   */
  constructor(gl, mesh, info, locations) {
    this.#gl = gl;
    this.#mesh = mesh;
    this.#info = info;
    this.#locations = locations;
    this.#vertexArray = new GlObject(gl, 'VertexArray');
    new Lifetime(this, 'Renderer', GlObject.deleteAll, [this.#vertexArray]);
  }

  /**
   * Draws with the current program.
   * @param {string} method
   * @param {WebGLBuffer | null} buffer of instances; always the same, until the context is lost
   * @param {number} first
   * @param {number} count
   */
  draw(method, buffer, first, count) {
    const gl = this.#gl;
    const vertexArray = this.#vertexArray.in(gl);
    gl.bindVertexArray(vertexArray);
    try {
      if (vertexArray !== this.#pointed) this.#mesh.bind(method);
    } catch (error) {
      gl.bindVertexArray(null);
      throw error;
    }
    if (vertexArray !== this.#pointed || first !== this.#first) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      for (const attribute of this.#info.attributes) {
        const location = this.#locations.get(attribute.name);
        if (location) pointAtInstances(gl, location, attribute, this.#info.stride, first);
      }
      this.#pointed = vertexArray;
      this.#first = first;
    }
    this.#mesh.draw(count);
    gl.bindVertexArray(null);
  }
}
