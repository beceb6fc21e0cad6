/** Copies of records and lists, in whichever renderers draw them. */
import { GpuBuffer, GpuTexture } from '../../index.js';
import { HeldSources, Shared } from '../shared.js';

/** @import { WebGLRenderer } from 'three' */
/** @import { Source } from '../../instances/for-adapters.js' */

/** One source's copy in each context. It holds no renderer or context alive. */
export class Uploads {
  #source;
  #asTexture;
  /** @type {WeakMap<object, GpuBuffer | GpuTexture>} */
  #copies = new WeakMap();
  /** @type {WeakRef<GpuBuffer | GpuTexture>[]} */
  #all = [];
  /**
   * By a renderer's `state`, which is new once a lost context is restored.
   * @type {WeakMap<object, {version: number, object: object | null}>}
   */
  #sent = new WeakMap();

  /**
   * @param {Source} source
   * @param {boolean} asTexture or else as a buffer
   */
  constructor(source, asTexture) {
    this.#source = source;
    this.#asTexture = asTexture;
  }

  /**
   * Sends what has changed, and returns the GL texture or buffer.
   * @param {WebGLRenderer} renderer
   */
  in(renderer) {
    const { version } = this.#source;
    let sent = this.#sent.get(renderer.state);
    if (sent?.version === version) return sent.object;

    const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
    let copy = this.#copies.get(gl);
    if (!copy) {
      copy = new (this.#asTexture ? GpuTexture : GpuBuffer)(gl, this.#source);
      this.#copies.set(gl, copy);
      this.#all.push(new WeakRef(copy));
    }
    copy.upload();
    if (!sent) this.#sent.set(renderer.state, (sent = { version, object: null }));
    sent.version = version;
    return (sent.object = copy instanceof GpuTexture ? copy.texture : copy.buffer);
  }

  dispose() {
    for (const copy of this.#all) copy.deref()?.dispose();
  }
}

/**
 * So each buffer is on the GPU once, for all its meshes, parts and views.
 * @type {Shared<Source, Uploads>}
 */
const shared = new Shared((source) => new Uploads(source, true));

/** The textures that one draw reads, by sampler. */
export class TextureInputs {
  /** @type {any[]} */
  textures = [];
  #held = new HeldSources(shared);

  /**
   * @param {WebGLRenderer} renderer
   * @param {number} sampler
   * @param {Source} source
   */
  upload(renderer, sampler, source) {
    return (this.textures[sampler] = this.#held.get(sampler, source).in(renderer));
  }

  dispose() {
    this.#held.dispose();
  }
}
