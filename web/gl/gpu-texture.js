import { wrongType } from '../base/check.js';
import { DISPOSE, Lifetime, lifetimes } from '../base/lifetime.js';
import { isSource } from '../core/source.js';
import { PerDevice } from './device.js';
import { checkGlslNames, recordGlsl } from './record-glsl.js';
import { TextureCopy } from './texture-copy.js';

/** @import { Source } from '../core/source.js' */

/** A copy of a source in a texture, from which a shader reads any record by its index. */
export class GpuTexture {
  #source;
  #info;
  #copy;
  #lifetime = new Lifetime('GpuTexture');

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source} source
   */
  constructor(gl, source) {
    const method = 'new GpuTexture';
    this.#copy = new PerDevice(
      method,
      gl,
      (device) => new TextureCopy(device, source, gl.createTexture()),
    );
    lifetimes.get(source)?.check(method);
    if (!isSource(source)) throw wrongType(method, 'source', 'a source', source);
    this.#info = source.drawInfo();
    this.#source = source;
  }

  /** The same through growth. It is null while the context is lost, and new after a restore. */
  get texture() {
    this.#lifetime.check('GpuTexture.texture');
    return /** @type {WebGLTexture | null} */ (this.#copy.get()?.texture ?? null);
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

  /** Sends what has changed, and returns the number of bytes. It leaves GL's bindings as they were. */
  upload() {
    const method = 'GpuTexture.upload';
    this.#lifetime.check(method);
    lifetimes.get(this.#source)?.check(method);
    return this.#copy.get()?.upload(method) ?? 0;
  }

  /** Deletes the GL texture, which otherwise lives for as long as anyone holds it. The source is not affected. */
  dispose() {
    this.#lifetime.end();
    this.#copy.dispose();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
