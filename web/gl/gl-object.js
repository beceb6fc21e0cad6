import { wrongType } from '../check.js';

/**
 * How often each context has been lost.
 * @type {WeakMap<WebGL2RenderingContext, {losses: number}>}
 */
const histories = new WeakMap();

/**
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 */
export function checkContext(method, gl) {
  if (typeof gl?.vertexAttribDivisor === 'function') return gl;
  throw wrongType(method, 'gl', 'a WebGL2 context', gl);
}

/** @param {WebGL2RenderingContext} gl */
function historyOf(gl) {
  const history = histories.get(gl) ?? { losses: 0 };
  if (!histories.has(gl)) {
    histories.set(gl, history);
    gl.canvas?.addEventListener('webglcontextlost', (event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      history.losses++;
    });
  }
  return history;
}

/**
 * A GL object that is made when it is first needed, and again after each restore.
 * @template T
 */
export class GlObject {
  #gl;
  #kind;
  #history;
  /** @type {T | null} */
  #object = null;
  #losses = -1;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {'Buffer' | 'Program' | 'VertexArray'} kind
   */
  constructor(gl, kind) {
    this.#gl = gl;
    this.#kind = kind;
    this.#history = historyOf(gl);
  }

  /** While the context is lost, the old object, if there was one. */
  get current() {
    if (this.#losses !== this.#history.losses && !this.#gl.isContextLost()) {
      this.#object = /** @type {T} */ (this.#gl[`create${this.#kind}`]());
      this.#losses = this.#history.losses;
    }
    return this.#object;
  }

  /** @param {Iterable<GlObject<any>>} objects */
  static deleteAll(objects) {
    for (const each of objects) {
      // Deleting an object from before a loss is an error.
      if (each.#losses === each.#history.losses) each.#gl[`delete${each.#kind}`](each.#object);
    }
  }
}
