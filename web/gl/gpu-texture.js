import { wrongType } from '../core/check.js';
import { DISPOSE, Lifetime, lifetimes } from '../core/lifetime.js';
import { isSource } from '../core/source.js';
import { checkContext, GlObject } from './gl-object.js';
import { GpuCopy } from './gpu-copy.js';
import { checkGlslNames, recordGlsl } from './record-glsl.js';
import { TextureStorage } from './texture-storage.js';

/** @import { Source } from '../core/source.js' */

/** A copy of a source in a texture, from which a shader reads any record by its index. */
export class GpuTexture {
  #gl;
  #info;
  #object;
  #copy;
  #lifetime;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source} source
   */
  constructor(gl, source) {
    const method = 'new GpuTexture';
    this.#gl = checkContext(method, gl);
    lifetimes.get(source)?.check(method);
    if (!isSource(source)) throw wrongType(method, 'source', 'a source', source);
    this.#info = source.drawInfo();
    const storage = new TextureStorage(gl);
    this.#object = storage.object;
    this.#copy = new GpuCopy(gl, source, storage);
    this.#lifetime = new Lifetime(this, 'GpuTexture', GlObject.deleteAll, storage.objects);
  }

  /** The same through growth. It is null while the context is lost, and new after a restore. */
  get texture() {
    this.#lifetime.check('GpuTexture.texture');
    return this.#object.in(this.#gl);
  }

  /**
   * GLSL ES 3.00 that declares the sampler `instanceRecords`, `struct Instance` and
   * `Instance readInstance(uint index)`. It depends only on the layout.
   */
  get glsl() {
    const method = 'GpuTexture.glsl';
    this.#lifetime.check(method);
    return recordGlsl(this.#info.stride, checkGlslNames(method, this.#info.attributes));
  }

  /** Sends what has changed, and returns the number of bytes. It leaves GL's state as it was. */
  upload() {
    const method = 'GpuTexture.upload';
    this.#lifetime.check(method);
    return this.#copy.upload(method);
  }

  /** Deletes the GL texture at once. The source is not affected. */
  dispose() {
    this.#lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
