/** Draws with the caller's renderer, into targets of our own, and leaves the renderer as it was. */
import { Color } from 'three';

/** @import { Camera, Material, Object3D, RenderTarget, RenderTargetOptions, Scene, Vector4 } from 'three' */
/** @import { InstanceBufferModel } from '../objects/model.js' */
/** @import { BakingTraits } from './materials.js' */
/** @import { Pause } from './pauses.js' */

/**
 * What differs between the renderers.
 * @typedef {object} Backend
 * @property {typeof InstanceBufferModel} Model
 * @property {(method: string, renderer: any) => void} checkRenderer
 * @property {(renderer: any) => unknown} whenReady throws if it cannot draw
 * @property {(width: number, height: number, options?: RenderTargetOptions) => RenderTarget} newTarget
 * @property {(source: Material, traits: BakingTraits, pass: {value: number}) => Material} newMaterial which
 *   draws `encodeSurface`'s output for that pass
 * @property {(renderer: any) => () => void} suspend turns off what else would change the picture, and
 *   returns a function that puts it back
 * @property {(renderer: any, scene: Scene, camera: Camera) => unknown} compile ahead of the first draw
 * @property {(renderer: any, target: any) => Promise<Uint8Array>} read
 * @property {(renderer: any) => boolean} readsTopFirst
 * @property {(material: any, renderer: any) => [name: string, size: number][]} attributesOf those that
 *   the caller's own code reads
 * @property {(material: any, renderer: any) => {value: unknown}[]} vertexUniformsOf likewise, once it is compiled
 */

/** @typedef {{scene: Scene, camera: Camera, target: RenderTarget}} Shot */

/** WebGPU pads the rows that it reads back to this many pixels, so each target's width is a multiple. */
export const ROW_PIXELS = 64;

export class Offscreen {
  /**
   * @param {any} renderer
   * @param {Backend} backend
   * @param {Pause} pause
   */
  constructor(renderer, backend, pause) {
    this.renderer = renderer;
    this.backend = backend;
    this.pause = pause;
  }

  /**
   * @template T
   * @param {RenderTarget} target
   * @param {() => T} action
   */
  #into(target, action) {
    const { renderer, backend } = this;
    const { autoClear, autoClearColor, autoClearDepth, sortObjects, xr } = renderer;
    const bound = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ];
    const clear = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    const [usesXr, resume] = [xr.enabled, backend.suspend(renderer)];
    try {
      Object.assign(renderer, {
        autoClear: true,
        autoClearColor: true,
        autoClearDepth: true,
        sortObjects: true,
      });
      xr.enabled = false;
      renderer.setClearColor(0, 0);
      renderer.setRenderTarget(target);
      return action();
    } finally {
      resume();
      Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth, sortObjects });
      xr.enabled = usesXr;
      renderer.setRenderTarget(...bound);
      renderer.setClearColor(...clear);
    }
  }

  /** Lets the page work, and throws if the renderer can no longer draw. */
  async whenReady() {
    await this.pause();
    await this.backend.whenReady(this.renderer);
  }

  /**
   * Sends textures one at a time, and has shaders compiled, so that the first draw does not hold up the page.
   * @param {Shot} shot
   * @param {Material[]} materials
   */
  async prepare({ scene, camera, target }, materials) {
    const { renderer, backend } = this;
    for (const value of new Set(materials.flatMap((each) => Object.values(each)))) {
      if (!value?.isTexture || !value.version) continue;
      await this.whenReady();
      renderer.initTexture(value);
      await this.#drain();
    }
    await this.whenReady();
    this.#into(target, () => backend.compile(renderer, scene, camera));
    await this.#drain();
  }

  /** Waits, without holding up the page, until the GPU has done all that it was sent. */
  async #drain() {
    const target = this.backend.newTarget(1, 1);
    try {
      this.#into(target, () => this.renderer.clear());
      await this.backend.read(this.renderer, target);
    } finally {
      target.dispose();
    }
  }

  /**
   * Draws at once, and resolves to the picture's RGBA bytes. Call `whenReady` first.
   * @param {Shot} shot
   */
  async draw({ scene, camera, target }) {
    const { renderer, backend } = this;
    this.#into(target, () => renderer.render(scene, camera));
    const bytes = await backend.read(renderer, target);
    // What was read from a context that has been lost since is blank.
    await backend.whenReady(renderer);
    return bytes;
  }
}
