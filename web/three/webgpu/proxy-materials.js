/**
 * Proxy materials that have our nodes around the caller's. A shadow pass takes its position and mask from
 * these, as it does from any material.
 */
import { BackSide, DoubleSide, FrontSide, ObjectSpaceNormalMap, VSMShadowMap } from 'three/webgpu';
import { remember } from '../../base/remember.js';
import { Shared } from '../drawing/shared.js';
import { BORROWED, lateDiscard, namesInShaderKey, withValues } from '../internals/node-builder.js';
import { proxyMaterialOf } from '../internals/proxy-material.js';
import { colorKeepingCoverage, withCoverageKept } from './cut-out-nodes.js';
import { impostorNodes, surfaceOf } from './impostor-nodes.js';
import {
  afterPainting,
  holesOf,
  instanceAlpha,
  instanceNormalMatrix,
  materialOverrides,
  positionNodeFor,
  vertexNodeFor,
  withInstanceAttributes,
} from './instance-nodes.js';
import { tsl } from './tsl.js';

/** @import { Material } from 'three' */
/** @import { Value } from '../../shading/language.js' */
/** @import { Variant } from '../shading/variant.js' */

const { bool, Discard, float, Fn, frontFacing, materialOpacity } = tsl;
const { expression, If, materialColor, normalMap } = tsl;

/** A shadow pass takes these from a material, but not its context. */
const SHAPING_SHADOWS = ['colorNode', 'castShadowNode', 'depthNode', 'maskNode', 'maskShadowNode'];

const OPPOSITE = /** @type {Record<number, number>} */ ({
  [FrontSide]: BackSide,
  [BackSide]: FrontSide,
});

/**
 * Gives a node's value, having dropped the faces that are not on one side, and an instance's holes.
 * @param {(builder: any) => number} sideOf
 * @param {Value[]} holes
 * @param {Value} node
 */
function afterDiscarding(sideOf, holes, node) {
  return Fn((/** @type {any} */ builder) => {
    const side = sideOf(builder);
    if (side !== DoubleSide) Discard(side === BackSide ? frontFacing : frontFacing.not());
    for (const isHole of holes) If(isHole, () => void expression(lateDiscard(builder)).toStack());
    return node;
  })();
}

/**
 * A getter for a node that is made from one of the caller's, and again when that is replaced.
 * @param {() => Value | null | undefined} read
 * @param {(own: Value | null) => Value} make
 */
function derived(read, make) {
  /** @type {{own: Value, node: Value} | undefined} */
  let last;
  return () => {
    const own = read() ?? null;
    // While it is built, the material itself shows ours.
    if (!last || (last.own !== own && last.node !== own)) last = { own, node: make(own) };
    return last.node;
  };
}

/** An object-space normal map, turned with the instance. three.js knows only of the object's turn. */
function turnedNormalMap() {
  const mapped = materialColor.getTexture('normal').xyz.mul(2).sub(1);
  const turned = instanceNormalMatrix().mul(mapped).normalize();
  return Object.assign(normalMap(turned.mul(0.5).add(0.5)), {
    normalMapType: ObjectSpaceNormalMap,
  });
}

/**
 * Getters for all in which a proxy differs from its material.
 * @param {any} shown
 * @param {any} original another, if the first is the scene's override
 * @param {Variant} variant
 * @param {boolean} cullsInShader whether the shader must cull
 */
function differencesOf(shown, original, variant, cullsInShader) {
  const { side, shadowSide } = shown;
  const positioned = (/** @type {Value} */ own) => positionNodeFor(variant, cullsInShader, own);
  const { impostor } = variant;
  const coverage = impostor?.isOwn(shown) && surfaceOf(impostor).coverage;
  const holes = holesOf(variant);
  const discards = cullsInShader || holes.length > 0;
  const culled = (/** @type {Value} */ node) =>
    discards ? afterDiscarding(() => (cullsInShader ? side : DoubleSide), holes, node) : node;
  const covering = (/** @type {Value} */ node) =>
    variant.keepsCoverage ? withCoverageKept(node, shown) : node;
  /** @type {(name: string, make: (own: Value) => Value) => () => Value} */
  const ifGiven = (name, make) =>
    derived(
      () => shown[name],
      (own) => own && make(own),
    );
  /** @type {Record<string, () => unknown>} */
  const values = {
    ...Object.fromEntries(
      SHAPING_SHADOWS.map((name) => [name, ifGiven(name, (own) => withInstanceAttributes(own))]),
    ),
    contextNode: derived(
      () => shown.contextNode,
      (own) => withInstanceAttributes(covering(own), materialOverrides(variant, shown)),
    ),
    positionNode: derived(() => original.positionNode ?? shown.positionNode, positioned),
    vertexNode: ifGiven('vertexNode', (own) => vertexNodeFor(variant, own)),
    castShadowPositionNode: ifGiven('castShadowPositionNode', positioned),
    opacityNode: derived(
      () => shown.opacityNode,
      (own) =>
        culled(
          afterPainting(variant, float(own ?? materialOpacity).mul(coverage || instanceAlpha)),
        ),
    ),
  };
  if (shown.normalMap && shown.normalMapType === ObjectSpaceNormalMap)
    values.normalNode = derived(
      () => shown.normalNode,
      (own) => own ?? turnedNormalMap(),
    );
  if (variant.keepsCoverage && shown.alphaTest > 0 && !shown.colorNode)
    values.colorNode = derived(
      () => shown.colorNode,
      (own) => own ?? colorKeepingCoverage(shown),
    );
  for (const [name, make] of Object.entries(impostor ? impostorNodes(impostor, shown) : {}))
    values[name] = derived(() => shown[name], make);
  if (shown !== original)
    for (const name of BORROWED) values[name] = () => original[name] ?? shown[name];
  if (variant.twoSided) values.forceSinglePass = () => true;
  if (!discards) return values;

  const sideInShadow = (/** @type {any} */ { renderer }) =>
    shadowSide ?? (renderer.shadowMap.type === VSMShadowMap ? side : (OPPOSITE[side] ?? side));
  values.fragmentNode = ifGiven('fragmentNode', culled);
  values.maskShadowNode = derived(
    () => shown.maskShadowNode ?? shown.maskNode,
    (own) =>
      afterDiscarding(
        cullsInShader ? sideInShadow : () => DoubleSide,
        holes,
        own ? withInstanceAttributes(own) : bool(true),
      ),
  );
  if (!cullsInShader) return values;
  return Object.assign(values, {
    side: () => DoubleSide,
    shadowSide: () => DoubleSide,
    forceSinglePass: () => true,
  });
}

/**
 * @param {any} shown
 * @param {any} original
 * @param {Record<string, () => unknown>} values
 */
function makeProxy(shown, original, values) {
  const inherited = namesInShaderKey(shown).map((name) => [name, () => shown[name]]);
  const proxy = proxyMaterialOf(shown, {
    ...Object.fromEntries(
      [...inherited, ...Object.entries(values)].map(([name, get]) => [
        name,
        { get, set() {}, enumerable: true },
      ]),
    ),
    allowOverride: { get: () => shown === original && shown.allowOverride },
    version: { get: () => shown.version + (shown === original ? 0 : original.version) },
    customProgramCacheKey: {
      value: () =>
        [
          shown.customProgramCacheKey(),
          proxy.positionNode.id,
          // A classic material may be given nodes after its properties were listed above.
          ...(shown.isNodeMaterial ? [] : Object.values(shown))
            .filter((value) => value?.isNode)
            .map(({ id }) => id),
        ].join('|'),
    },
    build: {
      value: (/** @type {unknown} */ builder) =>
        withValues(shown, { ...values, side: () => proxy.side }, () => shown.build(builder)),
    },
  });
  return proxy;
}

/** The proxies for one of the caller's materials, which all our objects share. */
class Proxies {
  /** @type {Map<string, Material>} */
  #all = new Map();
  #shown;
  /** @type {{variant: Variant, original: Material, sides: number, version: number, proxy: Material} | undefined} */
  #last;

  /** @param {Material} shown */
  constructor(shown) {
    this.#shown = shown;
    shown.addEventListener('dispose', this.#freePipelines);
  }

  #freePipelines = () => this.#all.forEach((proxy) => proxy.dispatchEvent({ type: 'dispose' }));

  /**
   * @param {Variant} variant
   * @param {Material} original
   */
  for(variant, original) {
    const shown = /** @type {Material & {wireframe?: boolean}} */ (this.#shown);
    const cullsInShader = variant.mirrored && !shown.wireframe;
    const sides = cullsInShader ? 4 * shown.side + (shown.shadowSide ?? 3) : -1;
    // A change that needs other nodes comes with a new version.
    const last = this.#last;
    if (
      last?.variant === variant &&
      last.original === original &&
      last.sides === sides &&
      last.version === shown.version
    )
      return last.proxy;
    const proxy = this.#find(variant, original, cullsInShader, sides);
    this.#last = { variant, original, sides, version: shown.version, proxy };
    return proxy;
  }

  /**
   * @param {Variant} variant
   * @param {Material} original
   * @param {boolean} cullsInShader
   * @param {number} sides
   */
  #find(variant, original, cullsInShader, sides) {
    /** @type {any} */
    const shown = this.#shown;
    const features = [
      shown.transmission > 0,
      shown.alphaTest > 0,
      shown.normalMap && shown.normalMapType,
    ];
    const key = `${original.uuid} ${sides} ${features} ${variant.key}`;
    return remember(this.#all, key, () => {
      if (original !== shown) this.#forgetWith(original, key);
      return makeProxy(shown, original, differencesOf(shown, original, variant, cullsInShader));
    });
  }

  /**
   * An override material may outlast many that it replaces.
   * @param {Material} original
   * @param {string} key
   */
  #forgetWith(original, key) {
    const forget = () => {
      original.removeEventListener('dispose', forget);
      this.#all.get(key)?.dispatchEvent({ type: 'dispose' });
      this.#all.delete(key);
      this.#last = undefined;
    };
    original.addEventListener('dispose', forget);
  }

  dispose() {
    this.#freePipelines();
    this.#shown.removeEventListener('dispose', this.#freePipelines);
  }
}

/** @type {Shared<Material, Proxies>} */
export const sharedProxies = new Shared((shown) => new Proxies(shown));
