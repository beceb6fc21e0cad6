import { Lifetime, lifetimes } from '../core/lifetime.js';
import { remember } from '../core/remember.js';
import { isSource } from '../core/source.js';
import { DrawList } from '../instances/draw-list.js';
import { listsOfLevels } from '../instances/level.js';
import { NegativeScaleTracker } from '../instances/negative-scale-tracker.js';
import { BufferStorage, sendWhole } from './buffer-storage.js';
import { GlObject } from './gl-object.js';
import { GpuCopy } from './gpu-copy.js';
import { TextureStorage } from './texture-storage.js';

/** @import { Source } from '../core/source.js' */

/**
 * What one draw reads its instances from.
 * @typedef {object} UploadedInstances
 * @property {WebGLBuffer | null} buffer with a record, an index or a matrix for each
 * @property {number} first
 * @property {WebGLTexture | null} texture with the records, if the buffer has indices
 * @property {boolean} mirrored whether some may be turned inside out
 * @property {number} bytes that were sent
 */

/**
 * The list of indices that `instances` is, or is a level of.
 * @param {object} instances
 */
export function indexListOf(instances) {
  const list = listsOfLevels.get(instances) ?? instances;
  return list instanceof DrawList && list.output === 'indices' ? list : undefined;
}

/** One copy of a source, which ends with that or with its renderer. */
class ResidentSource {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source} source
   * @param {BufferStorage | TextureStorage} storage
   * @param {Lifetime} renderer
   */
  constructor(gl, source, storage, renderer) {
    this.object = storage.object;
    this.copy = new GpuCopy(gl, source, storage);
    this.negativeScales = new NegativeScaleTracker(source);
    const lifetime = new Lifetime(this, 'Renderer', GlObject.deleteAll, storage.objects);
    lifetime.endWith(renderer);
    lifetime.endWith(lifetimes.get(source));
  }
}

/** A Renderer's copies of all that it draws instances from. */
export class InstanceUploads {
  #gl;
  #lifetime;
  /** @type {WeakMap<Source, ResidentSource>} */
  #inBuffers = new WeakMap();
  /** @type {WeakMap<Source, ResidentSource>} */
  #inTextures = new WeakMap();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Lifetime} lifetime the renderer's
   */
  constructor(gl, lifetime) {
    this.#gl = gl;
    this.#lifetime = lifetime;
    /** @type {GlObject<WebGLBuffer>} */
    this.matrices = new GlObject(gl, 'Buffer');
  }

  /**
   * @param {string} method
   * @param {Source | Float32Array} instances
   * @returns {UploadedInstances}
   */
  upload(method, instances) {
    const gl = this.#gl;
    if (!isSource(instances)) {
      const buffer = this.matrices.in(gl);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      sendWhole(method, gl, gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      return { buffer, first: 0, texture: null, mirrored: true, bytes: instances.byteLength };
    }
    // The levels of a list share its buffer, and the lists of a buffer share its texture.
    const list = listsOfLevels.get(instances);
    const indexed = indexListOf(instances)?.instances;
    const inTexture = indexed && this.#resident(this.#inTextures, indexed, TextureStorage);
    const inBuffer = this.#resident(this.#inBuffers, list ?? instances, BufferStorage);
    const bytes = (inTexture?.copy.upload(method) ?? 0) + inBuffer.copy.upload(method);
    return {
      buffer: inBuffer.object.in(gl),
      first: list ? /** @type {any} */ (instances).first : 0,
      texture: inTexture?.object.in(gl) ?? null,
      mirrored: (inTexture ?? inBuffer).negativeScales.mirrored,
      bytes,
    };
  }

  /**
   * @param {WeakMap<Source, ResidentSource>} copies
   * @param {Source} source
   * @param {typeof BufferStorage | typeof TextureStorage} Storage
   */
  #resident(copies, source, Storage) {
    const gl = this.#gl;
    return remember(
      copies,
      source,
      () => new ResidentSource(gl, source, new Storage(gl), this.#lifetime),
    );
  }
}
