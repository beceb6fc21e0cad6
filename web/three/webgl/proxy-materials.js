/** Proxy materials whose shaders are patched as WebGLRenderer compiles them. */
import { DoubleSide, MeshDepthMaterial, MeshDistanceMaterial, RGBADepthPacking } from 'three';
import { remember } from '../../base/remember.js';
import { proxyMaterialOf, RECENT_MATERIALS } from '../internals/proxy-material.js';
import { hasOwnGlsl } from '../drawing/shader-hooks.js';
import { RecentlyUsed, Shared } from '../drawing/shared.js';
import { ThreeGlDevice } from '../internals/gl-state.js';
import { programMembers, uniformsOf } from '../internals/programs.js';
import { addInstancing } from './shader.js';

/** @import { Material, WebGLRenderer } from 'three' */
/** @import { Variant } from '../shading/variant.js' */
/** @import { WebglDraw } from './draw.js' */

/** The proxies for one of the caller's materials, which all our objects share. */
class Proxies {
  /** @type {WeakRef<WebGLRenderer> | undefined} the last to compile any of them */
  compiledBy;
  /** @type {Map<string, Material>} */
  #byVariant = new Map();
  #original;
  /** @type {{depth?: Material, distance?: Material}} */
  #shadowMaterials = {};
  #versionOfShadowMaterials = 0;
  /**
   * Each proxy's uniforms, and the names of those that the caller's `onBeforeCompile` adds.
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
    for (const proxy of this.#byVariant.values()) proxy.dispatchEvent({ type: 'dispose' });
    for (const material of Object.values(this.#shadowMaterials)) material.dispose();
    this.#uniforms.clear();
  };

  /** @param {WebglDraw} draw */
  for(draw) {
    // A model and a mesh may read one material's code differently.
    return remember(this.#byVariant, `${draw.variant.key} ${Boolean(draw.asClone)}`, () =>
      this.#make(draw),
    );
  }

  /**
   * What casts the original's shadows. three.js copies its maps and sides into that, so each has its
   * own.
   * @param {'depth' | 'distance'} kind
   */
  shadowMaterial(kind) {
    const shadowMaterials = this.#shadowMaterials;
    if (this.#original.version !== this.#versionOfShadowMaterials) {
      this.#versionOfShadowMaterials = this.#original.version;
      for (const material of Object.values(shadowMaterials)) material.needsUpdate = true;
    }
    return (shadowMaterials[kind] ??=
      kind === 'depth'
        ? new MeshDepthMaterial({ depthPacking: RGBADepthPacking })
        : new MeshDistanceMaterial());
  }

  /**
   * Callers keep the uniforms from the latest `onBeforeCompile`, and three.js uses those uniforms for
   * every program of the material. So if a plain mesh has compiled it since, the proxies take its uniforms.
   * @param {WebGLRenderer} renderer
   */
  shareUniforms(renderer) {
    if (!this.#customNames.length) return;
    const plain = uniformsOf(renderer, this.#original);
    if (plain && !this.#knownUniforms.has(plain)) this.#spread(plain, plain);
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

  /** The uniforms that the caller's `onBeforeCompile` has added, by name. */
  get addedUniforms() {
    const [latest = {}] = this.#uniforms.values();
    return Object.fromEntries(this.#customNames.map((name) => [name, latest[name]]));
  }

  /**
   * @param {WebglDraw} draw the first to need this proxy
   * @returns {Material}
   */
  #make({ variant, impostorGlsl, asClone }) {
    /** @type {any} */
    const original = this.#original;
    const cullsInShader = () => variant.mirrored && !proxy.wireframe;
    const intensity = {
      get value() {
        return original.emissiveIntensity ?? 1;
      },
    };
    const isImpostorsOwn = variant.impostor?.isOwn(original) ?? false;
    const placeAsClone = asClone?.goesByObject(original) ? asClone.placeAsClone : undefined;
    /** @type {any} */
    const proxy = proxyMaterialOf(original, {
      // The draw has put the scene's override in its place already.
      allowOverride: { value: false },
      ...(variant.twoSided && { forceSinglePass: { value: true } }),
      // three.js would not compile again for a change of `wireframe` or `side`.
      ...programMembers(original, () =>
        cullsInShader() ? (proxy.side === DoubleSide ? 1 : 2) : 0,
      ),
      uniformsNeedUpdate: {
        get: () => original.uniformsNeedUpdate,
        set(needed) {
          original.uniformsNeedUpdate = needed;
        },
      },
      customProgramCacheKey: {
        value: () =>
          `${original.customProgramCacheKey()}|${cullsInShader()}|${isImpostorsOwn}|${!placeAsClone}|${variant.programKey}`,
      },
      onBeforeCompile: {
        value: (/** @type {any} */ shader, /** @type {WebGLRenderer} */ renderer) => {
          const stock = { ...shader.uniforms };
          original.onBeforeCompile(shader, renderer);
          this.compiledBy = new WeakRef(renderer);
          const device = ThreeGlDevice.of(renderer);
          addInstancing(shader, variant, {
            device,
            multiDraw: variant.indexing === 'ranges' && device.multiDraw !== null,
            cullsInShader: cullsInShader(),
            impostorGlsl,
            isImpostorsOwn,
            placeAsClone,
            custom: hasOwnGlsl(original),
          });
          this.#customNames = Object.keys(shader.uniforms).filter(
            (name) => shader.uniforms[name] !== stock[name],
          );
          if (variant.perInstance.emissive) shader.uniforms.ibEmissiveIntensity = intensity;
          // A copy, since a ShaderMaterial's are shared by all its proxies.
          if (variant.impostor)
            shader.uniforms = {
              ...shader.uniforms,
              ...impostorGlsl?.uniformsOf(variant.impostor, renderer),
            };
          this.#uniforms.set(proxy, shader.uniforms);
          this.#spread(shader.uniforms, uniformsOf(renderer, this.#original));
        },
      },
    });
    return proxy;
  }

  dispose() {
    this.#freePrograms();
    this.#original.removeEventListener('dispose', this.#freePrograms);
  }
}

/** @type {Shared<Material, Proxies>} */
const sharedProxies = new Shared((original) => new Proxies(original));

/**
 * The uniforms of the caller's own that our objects draw a material with.
 * @param {any} material
 * @returns {[string, {value: unknown}][]}
 */
export const ownUniformsOf = (material) =>
  Object.entries({ ...material.uniforms, ...sharedProxies.peek(material)?.addedUniforms }).filter(
    ([, each]) => each,
  );

/** One use that a draw has for a material: for cameras, say, or for a point light's shadow. */
export class ProxySlot {
  /** @type {Proxies | undefined} those of the material that it was last asked about */
  proxies;
  #recent = new RecentlyUsed(sharedProxies, RECENT_MATERIALS);
  /** @type {Material | undefined} */
  #original;
  /** @type {Variant | undefined} */
  #variant;
  /** @type {any} */
  #proxy;

  /** @param {Material} original */
  proxiesOf(original) {
    return (this.proxies = this.#recent.get(original));
  }

  /**
   * @param {WebglDraw} draw
   * @param {Material & {isNodeMaterial?: boolean}} original
   * @returns {Material}
   */
  proxyOf(draw, original) {
    const { variant, drawing } = draw;
    if (original === this.#original && variant === this.#variant) return this.#proxy;
    if (original.isNodeMaterial) {
      throw new TypeError(
        `${drawing.name}: this entry cannot draw a node material, with or without setNodesHandler; use a classic material, or WebGPURenderer and the class from 'instancing-wasm/three/webgpu'`,
      );
    }
    this.#proxy = this.proxiesOf(original).for(draw);
    this.#original = original;
    this.#variant = variant;
    return this.#proxy;
  }

  dispose() {
    this.#recent.dispose();
  }
}
