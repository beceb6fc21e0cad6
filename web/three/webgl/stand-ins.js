/** Stand-ins whose shaders are patched as WebGLRenderer compiles them. */
import { DoubleSide, MeshDepthMaterial, MeshDistanceMaterial, RGBADepthPacking } from 'three';
import { remember } from '../../instances/for-adapters.js';
import { Shared } from '../shared.js';
import { RecentMaterials, standInOf } from '../stand-in.js';
import { addInstancing } from './shader.js';

/** @import { Material, WebGLRenderer } from 'three' */
/** @import { Draw, Variant } from '../draw.js' */

let newVertexArray = false;

/** Whether three.js has set up a vertex array for a stand-in since the last call. */
export function takeNewVertexArray() {
  const happened = newVertexArray;
  newVertexArray = false;
  return happened;
}

/** The stand-ins for one of the caller's materials, which all our objects share. */
class StandIns {
  /** @type {Map<string, Material>} */
  #byVariant = new Map();
  #original;
  /** @type {{depth?: Material, distance?: Material}} */
  #defaults = {};
  #versionOfDefaults = 0;
  /**
   * Each stand-in's uniforms, and the names of those that the caller's `onBeforeCompile` adds.
   * @type {Map<Material, Record<string, unknown>>}
   */
  #uniforms = new Map();
  /** @type {string[]} */
  #customNames = [];
  /** @type {WeakSet<object>} */
  #knownUniforms = new WeakSet();

  /** @param {Material} original */
  constructor(original) {
    this.#original = original;
    original.addEventListener('dispose', this.#freePrograms);
  }

  /** Not by dispose(), which a subclass may use to free what the original still needs. */
  #freePrograms = () => {
    for (const standIn of this.#byVariant.values()) standIn.dispatchEvent({ type: 'dispose' });
    for (const material of Object.values(this.#defaults)) material.dispose();
    this.#uniforms.clear();
  };

  /** @param {Variant} variant */
  for(variant) {
    return remember(this.#byVariant, variant.key, () => this.#make(variant));
  }

  /**
   * What casts the original's shadows. three.js copies its maps and sides into that, so each has its
   * own.
   * @param {'depth' | 'distance'} kind
   */
  defaultFor(kind) {
    const defaults = this.#defaults;
    if (this.#original.version !== this.#versionOfDefaults) {
      this.#versionOfDefaults = this.#original.version;
      for (const material of Object.values(defaults)) material.needsUpdate = true;
    }
    return (defaults[kind] ??=
      kind === 'depth'
        ? new MeshDepthMaterial({ depthPacking: RGBADepthPacking })
        : new MeshDistanceMaterial());
  }

  /**
   * Callers keep the uniforms from the latest `onBeforeCompile`, and three.js then uses those for
   * every program of the material. This does likewise if a plain mesh has compiled it since.
   * @param {WebGLRenderer} renderer
   */
  shareUniforms(renderer) {
    if (!this.#customNames.length) return;
    const plain = this.#plainUniforms(renderer);
    if (plain && !this.#knownUniforms.has(plain)) this.#spread(plain, plain);
  }

  /**
   * @param {WebGLRenderer} renderer
   * @returns {Record<string, unknown> | undefined}
   */
  #plainUniforms({ properties }) {
    return /** @type {any} */ (properties.get(this.#original)).uniforms;
  }

  /**
   * @param {Record<string, unknown>} latest
   * @param {Record<string, unknown> | undefined} plain
   */
  #spread(latest, plain) {
    if (plain) this.#knownUniforms.add(plain);
    for (const uniforms of [...this.#uniforms.values(), plain ?? {}]) {
      for (const name of this.#customNames) if (name in latest) uniforms[name] = latest[name];
    }
  }

  /**
   * @param {Variant} variant
   * @returns {Material}
   */
  #make(variant) {
    /** @type {any} */
    const original = this.#original;
    const cullsInShader = () => variant.mirrored && !standIn.wireframe;
    // three.js does not compile again for these two, unless the version differs.
    const inherited = () =>
      original.version + (cullsInShader() ? (standIn.side === DoubleSide ? 0.25 : 0.5) : 0);
    let ownUpdates = 0;
    /** @type {any} */
    const standIn = standInOf(original, {
      // The draw has put the scene's override in its place already.
      allowOverride: { value: false },
      version: { get: () => inherited() + ownUpdates },
      needsUpdate: {
        set(needed) {
          ownUpdates += Number(needed);
        },
      },
      uniformsNeedUpdate: {
        get: () => original.uniformsNeedUpdate,
        set(needed) {
          original.uniformsNeedUpdate = needed;
        },
      },
      // It reads this only as it sets up a vertex array.
      defaultAttributeValues: {
        get: () => ((newVertexArray = true), original.defaultAttributeValues),
      },
      customProgramCacheKey: {
        value: () => `${original.customProgramCacheKey()}|${cullsInShader()}|${variant.key}`,
      },
      onBeforeCompile: {
        value: (/** @type {any} */ shader, /** @type {WebGLRenderer} */ renderer) => {
          const stock = { ...shader.uniforms };
          original.onBeforeCompile(shader, renderer);
          addInstancing(shader, variant, cullsInShader());
          this.#customNames = Object.keys(shader.uniforms).filter(
            (name) => shader.uniforms[name] !== stock[name],
          );
          this.#uniforms.set(standIn, shader.uniforms);
          this.#spread(shader.uniforms, this.#plainUniforms(renderer));
        },
      },
    });
    return standIn;
  }

  dispose() {
    this.#freePrograms();
    this.#original.removeEventListener('dispose', this.#freePrograms);
  }
}

/** @type {Shared<Material, StandIns>} */
const standIns = new Shared((original) => new StandIns(original));

/** One use that a draw has for a material. */
export class StandInSlot {
  #recent = new RecentMaterials(standIns);
  /** @type {Material | undefined} */
  #original;
  /** @type {Variant | undefined} */
  #variant;
  /** @type {StandIns | undefined} */
  #family;
  /** @type {any} */
  #standIn;

  /**
   * @param {Draw} draw
   * @param {Material & {isNodeMaterial?: boolean}} original
   */
  for(draw, original) {
    const variant = /** @type {Variant} */ (draw.variant);
    if (original === this.#original && variant === this.#variant) return this.#standIn;
    if (original.isNodeMaterial) {
      throw new TypeError(
        `${draw.drawing.name}: a node material needs WebGPURenderer, and this class from 'instancing-wasm/three/webgpu'`,
      );
    }
    const family = this.#recent.get(original);
    this.#original = original;
    this.#variant = variant;
    this.#family = family;
    return (this.#standIn = family.for(variant));
  }

  /**
   * For the material that it last stood in for.
   * @param {'depth' | 'distance'} kind
   */
  defaultFor(kind) {
    return /** @type {StandIns} */ (this.#family).defaultFor(kind);
  }

  /** @param {WebGLRenderer} renderer */
  shareUniforms(renderer) {
    this.#family?.shareUniforms(renderer);
  }

  dispose() {
    this.#recent.dispose();
  }
}
