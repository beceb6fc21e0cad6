/** Finds out what a material's own GLSL does, by running its `onBeforeCompile` once on a stock shader. */
import { Material, ShaderChunk, ShaderLib, UniformsUtils } from 'three';

/**
 * What a material has in place of three.js's own code. Comments are left out.
 * @typedef {object} OwnCode
 * @property {string} vertex the lines of its vertex shader that the stock shader lacks
 * @property {boolean} moves whether it has any, or lacks any stock code there
 * @property {boolean} changesFragments
 * @property {boolean} keepsProjection whether three.js's own code still places its vertices
 */

const PROJECTION = '#include <project_vertex>';

/** @type {OwnCode} */
const STOCK = { vertex: '', moves: false, changesFragments: false, keepsProjection: true };

/** By the word in a material's `type`. */
const SHADER_NAMES = /basic|lambert|phong|toon|matcap|normal|depth|distance|points|shadow|dashed/i;

/** @type {WeakMap<Material, {hook: unknown, source: unknown, code: OwnCode | undefined}>} */
const known = new WeakMap();

export const MOVING_NODES = [
  'positionNode',
  'vertexNode',
  'geometryNode',
  'castShadowPositionNode',
];

/** @type {(material: any) => boolean} whether any of its GLSL is the caller's */
export const hasOwnGlsl = (material) =>
  material.isShaderMaterial || material.onBeforeCompile !== Material.prototype.onBeforeCompile;

/** @type {(material: any) => boolean} whether it has a node that moves its vertices */
export function hasMovingNode(material) {
  for (let k = 0; k < MOVING_NODES.length; k++) if (material[MOVING_NODES[k]]) return true;
  return false;
}

/** @param {string} glsl */
const linesOf = (glsl) =>
  glsl
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, ' ')
    .split('\n')
    .map((line) => line.trim());

/**
 * The caller may have put code into a chunk of their own, so the includes are followed.
 * @param {string} glsl
 * @param {Set<string>} stock lines to leave out
 * @returns {string}
 */
const linesBeyond = (glsl, stock) =>
  linesOf(glsl)
    .filter((line) => !stock.has(line))
    .join('\n')
    .replace(/#include +<([\w./]+)>/g, (_, name) =>
      linesBeyond(Reflect.get(ShaderChunk, name) ?? '', stock),
    );

/**
 * @param {any} material
 * @param {unknown} renderer
 * @returns {OwnCode}
 */
function runHook(material, renderer) {
  const name = material.type.match(SHADER_NAMES)?.[0].toLowerCase();
  const stock = material.isShaderMaterial ? material : (ShaderLib[name] ?? ShaderLib.physical);
  const { vertexShader, fragmentShader } = stock;
  const uniforms = material.isShaderMaterial
    ? { ...stock.uniforms }
    : UniformsUtils.clone(stock.uniforms);
  const shader = {
    vertexShader,
    fragmentShader,
    uniforms: { ...uniforms },
    defines: { ...material.defines },
  };
  try {
    material.onBeforeCompile(shader, renderer);
  } finally {
    // A hook often keeps the shader, to set its uniforms later, and has now kept this one. Freeing the
    // material's programs has three.js run the hook again for the shader that is drawn.
    if (Object.keys(shader.uniforms).some((each) => shader.uniforms[each] !== uniforms[each]))
      material.dispatchEvent({ type: 'dispose' });
  }
  // In a ShaderMaterial, only three.js's chunks are stock code.
  const stockLines = new Set(
    linesOf(material.isShaderMaterial ? ShaderLib.physical.vertexShader : vertexShader),
  );
  return {
    vertex: linesBeyond(shader.vertexShader, stockLines),
    moves: material.isShaderMaterial || shader.vertexShader !== vertexShader,
    changesFragments: material.isShaderMaterial || shader.fragmentShader !== fragmentShader,
    keepsProjection: shader.vertexShader.includes(PROJECTION),
  };
}

/**
 * Nothing if the hook throws, as one that needs a renderer may. Callers then assume the worst.
 * @param {any} material
 * @param {unknown} [renderer]
 * @returns {OwnCode | undefined}
 */
export function ownCodeOf(material, renderer) {
  const { onBeforeCompile: hook, vertexShader: source } = material;
  if (!hasOwnGlsl(material)) return STOCK;
  const last = known.get(material);
  if (last && last.hook === hook && last.source === source && (last.code || !renderer))
    return last.code;
  let code;
  try {
    code = runHook(material, renderer);
  } catch {
    // If the hook is at fault, the renderer will report it.
  }
  known.set(material, { hook, source, code });
  return code;
}

/**
 * All the nodes under some of a material's own. Those inside an `Fn` do not exist until it is built.
 * @param {any[]} roots
 */
export function nodesUnder(roots) {
  const nodes = new Set(roots.filter((each) => each?.isNode));
  for (const node of nodes) for (const child of node.getChildren()) nodes.add(child);
  return [...nodes];
}
