import { wrongType } from '../core/check.js';
import { remember } from '../core/remember.js';

/**
 * Each context's objects since it was last lost.
 * @type {WeakMap<WebGL2RenderingContext, Map<GlObject<any>, any>>}
 */
const objectsByContext = new WeakMap();

/**
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 */
export function checkContext(method, gl) {
  if (typeof gl?.vertexAttribDivisor === 'function') return gl;
  throw wrongType(method, 'gl', 'a WebGL2 context', gl);
}

/** @param {WebGL2RenderingContext} gl */
function startWatching(gl) {
  const objects = new Map();
  gl.canvas?.addEventListener('webglcontextlost', (event) => {
    // Without this the browser never restores the context.
    event.preventDefault();
    // To use or delete one of these after the restore is an error.
    objects.clear();
  });
  return objects;
}

/** @param {WebGL2RenderingContext} gl */
function objectsOf(gl) {
  return remember(objectsByContext, gl, startWatching);
}

/**
 * A GL object that is made when it is first needed, and again after each restore. It waits in the
 * finalizer's hands, so it holds nothing that leads to the canvas: a listener there may lead to its
 * owner, which would then never be collected.
 * @template T
 */
export class GlObject {
  #context;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {'Buffer' | 'Program' | 'Texture' | 'VertexArray'} kind
   */
  constructor(gl, kind) {
    objectsOf(gl);
    this.#context = new WeakRef(gl);
    this.kind = kind;
  }

  /**
   * Null while the context is lost.
   * @param {WebGL2RenderingContext} gl
   * @returns {T | null}
   */
  in(gl) {
    const objects = objectsOf(gl);
    if (!objects.has(this) && !gl.isContextLost()) objects.set(this, gl[`create${this.kind}`]());
    return objects.get(this) ?? null;
  }

  /** @param {Iterable<GlObject<any>>} all */
  static deleteAll(all) {
    for (const each of all) {
      const gl = each.#context.deref();
      const object = gl && objectsOf(gl).get(each);
      if (gl && objectsOf(gl).delete(each)) gl[`delete${each.kind}`](object);
    }
  }
}
