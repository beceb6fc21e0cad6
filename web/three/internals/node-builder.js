/**
 * How WebGPURenderer builds a material's shader.
 *
 * Relies on: the builder's `getFrontFacing`, `setHashNode`, `bufferAttributes` and `_getGLSLFragmentCode`; shaders being told
 * apart by a material's own properties; and `alphaTest` being stored as `_alphaTest`.
 */

/** What three.js gives an override material from the material that it replaces. */
export const BORROWED = [
  '_alphaTest',
  'alphaTest',
  'alphaMap',
  'displacementMap',
  'displacementScale',
  'displacementBias',
  'transparent',
];

/**
 * The properties that a proxy must have as its own, for three.js to tell its shaders apart.
 * @param {object} material
 */
export const namesInShaderKey = (material) =>
  Object.keys(material).filter((name) => !/^(_listeners|uuid|side|on[A-Z].*)$/.test(name));

/**
 * Runs an action while a material shows other values, much as three.js does with its overrides. The
 * getters read the material's own values. The action sets those too, since a subclass may choose its
 * nodes as it is built.
 * @param {any} material
 * @param {Record<string, () => unknown>} getters
 * @param {() => void} action
 */
export function withValues(material, getters, action) {
  const names = Object.keys(getters).filter((name) => Object.hasOwn(material, name));
  const own = Object.fromEntries(names.map((name) => [name, material[name]]));
  let inGetter = false;
  for (const name of names) {
    Object.defineProperty(material, name, {
      get() {
        if (inGetter) return own[name];
        inGetter = true;
        const value = getters[name]();
        inGetter = false;
        return value;
      },
      set(value) {
        own[name] = value;
      },
    });
  }
  try {
    action();
  } finally {
    for (const name of names)
      Object.defineProperty(material, name, { value: own[name], writable: true });
  }
}

/**
 * Has `frontFacing` give the opposite wherever a condition holds.
 * @param {any} builder
 * @param {any} condition a node
 */
export function flipFrontFacing(builder, condition) {
  const wound = builder.getFrontFacing.bind(builder);
  builder.getFrontFacing = () => `(${wound()} != ${condition.build(builder, 'bool')})`;
}

/**
 * A statement that discards the fragment. GLSL leaves derivatives undefined once a neighbour has been discarded, so
 * there it takes effect at the shader's end. WGSL does not.
 * @param {any} builder
 */
export function lateDiscard(builder) {
  if (!builder._getGLSLFragmentCode) return 'discard';
  builder._getGLSLFragmentCode = (/** @type {{flow: string}} */ code) =>
    builder.constructor.prototype._getGLSLFragmentCode.call(builder, {
      ...code,
      flow: `bool ibIsHole = false;\n${code.flow}\nif (ibIsHole) discard;`,
    });
  return 'ibIsHole = true';
}

/**
 * Has every attribute node of some name stand for another node, even outside any context.
 * @type {(builder: any, name: string, node: unknown) => void}
 */
export const replaceAttribute = (builder, name, node) => builder.setHashNode(node, name);

/**
 * Keeps one attribute node out of all such replacing, so that it reads the geometry's own values.
 * @param {any} node
 */
export const unreplaced = (node) =>
  Object.assign(node, { getContextAttribute: () => null, getHash: () => node.uuid });

/**
 * Returns a getter, for once the shader is built, of its `bufferAttribute()` and `instancedBufferAttribute()` nodes.
 * @param {any} builder
 */
export function bufferNodesOf({ bufferAttributes }) {
  /** @type {{instanced: boolean}[] | undefined} */
  let nodes;
  return () =>
    (nodes ??= /** @type {any[]} */ (bufferAttributes)
      .map(({ node }) => node)
      .filter((node) => !node.isReferenceBufferAttributeNode));
}
