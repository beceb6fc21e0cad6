import { Lifetime } from '../core/lifetime.js';
import { pointAtInstances } from './attributes.js';
import { GlObject } from './gl-object.js';
import { LOCATIONS } from './program.js';

/** @import { DrawInfo } from '../core/layout.js' */
/** @import { GpuMesh } from './gpu-mesh.js' */

/** A vertex array that pairs one mesh with one set of instances. */
export class Binding {
  #gl;
  #mesh;
  #info;
  /** @type {GlObject<WebGLVertexArrayObject>} */
  #vertexArray;
  /** @type {WebGLVertexArrayObject | null} */
  #pointed = null;
  #first = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {GpuMesh} mesh
   * @param {DrawInfo} info
   */
  constructor(gl, mesh, info) {
    this.#gl = gl;
    this.#mesh = mesh;
    this.#info = info;
    this.names = info.attributes.map(({ name }) => name);
    this.#vertexArray = new GlObject(gl, 'VertexArray');
    new Lifetime(this, 'Renderer', GlObject.deleteAll, [this.#vertexArray]);
  }

  /**
   * Draws with the current program.
   * @param {WebGLBuffer | null} buffer of instances; always the same, until the context is lost
   * @param {number} first
   * @param {number} count
   */
  draw(buffer, first, count) {
    const gl = this.#gl;
    const vertexArray = this.#vertexArray.in(gl);
    gl.bindVertexArray(vertexArray);
    if (vertexArray !== this.#pointed) this.#mesh.bind();
    if (vertexArray !== this.#pointed || first !== this.#first) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      for (const attribute of this.#info.attributes) {
        const location = LOCATIONS[/** @type {keyof typeof LOCATIONS} */ (attribute.name)];
        if (location) pointAtInstances(gl, location, attribute, this.#info.stride, first);
      }
      this.#pointed = vertexArray;
      this.#first = first;
    }
    this.#mesh.draw(count);
    gl.bindVertexArray(null);
  }
}
