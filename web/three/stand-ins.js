import { Material } from 'three';
import { remember } from '../instances/for-adapters.js';
import { addInstancing } from './shader.js';

/**
 * The caller's material behind each stand-in.
 * @type {WeakMap<Material, Material>}
 */
const originals = new WeakMap();

/**
 * Materials to draw in place of the caller's. Each inherits from its original, so it follows every
 * later change, while what three.js writes and compiles stays on the stand-in.
 */
export class StandIns {
  /** @type {Map<Material, Material>} */
  #made = new Map();
  #variant;

  /** @param {boolean} rotated */
  constructor(rotated) {
    this.#variant = { rotated, mirrored: false };
  }

  get mirrored() {
    return this.#variant.mirrored;
  }

  set mirrored(mirrored) {
    if (mirrored === this.#variant.mirrored) return;
    this.#variant.mirrored = mirrored;
    for (const standIn of this.#made.values()) standIn.needsUpdate = true;
  }

  /** @param {Material} material an original, or a stand-in for one */
  for(material) {
    return remember(this.#made, originals.get(material) ?? material, (original) =>
      this.#make(original),
    );
  }

  /**
   * @param {any} original
   * @returns {Material}
   */
  #make(original) {
    const variant = () => ({ ...this.#variant, wireframe: Boolean(standIn.wireframe) });
    // three.js does not compile again for a switch to wireframe, unless the version differs.
    const inherited = () => original.version + (standIn.wireframe ? 0.5 : 0);
    const { id, uuid } = /** @type {any} */ (new Material());
    let ownUpdates = 0;
    /** @type {number | undefined} */
    let ownSide;
    /** @type {any} */
    const standIn = Object.create(original, {
      id: { value: id },
      uuid: { value: uuid },
      _listeners: { value: undefined, writable: true },
      allowOverride: { value: false, writable: true },
      version: {
        get: () => inherited() + ownUpdates,
        set(version) {
          ownUpdates = version - inherited();
        },
      },
      // three.js turns the side for a pass, and then back.
      side: {
        get: () => ownSide ?? original.side,
        set(side) {
          ownSide = side === original.side ? undefined : side;
        },
      },
      uniformsNeedUpdate: {
        get: () => original.uniformsNeedUpdate,
        set(needed) {
          original.uniformsNeedUpdate = needed;
        },
      },
      customProgramCacheKey: {
        value: () => `${original.customProgramCacheKey()}|instances|${Object.values(variant())}`,
      },
      onBeforeCompile: {
        value: (/** @type {any} */ shader, /** @type {unknown} */ renderer) => {
          original.onBeforeCompile(shader, renderer);
          addInstancing(shader, variant());
        },
      },
    });
    originals.set(standIn, original);
    return standIn;
  }

  dispose() {
    // Not by dispose(), which a subclass may use to free what the original still needs.
    for (const standIn of this.#made.values()) standIn.dispatchEvent({ type: 'dispose' });
    this.#made.clear();
  }
}
