/** Finds the materials that go by a vertex's number, which in a pool would not start at 0. */
import { ownCodeOf } from './shader-hooks.js';

/** @type {WeakSet<object>} */
const found = new WeakSet();
/** Rises when one is found as its shader is built. A TSL function shows its nodes no sooner. */
export let lateFinds = 0;

/** @type {(node: any) => boolean} whether it has a value for each vertex, outside the geometry */
const isVertexBufferNode = (node) => node.isBufferNode && !node.instanced && 'bufferStride' in node;

/** @param {any} material */
function hasNumberingNode(material) {
  const nodes = new Set(Object.values(material).filter((each) => each?.isNode));
  for (const node of nodes) {
    if ((node.isIndexNode && node.scope === 'vertex') || isVertexBufferNode(node)) return true;
    for (const child of node.getChildren()) nodes.add(child);
  }
  return false;
}

/** @param {any} material */
export const numbersVertices = (material) =>
  found.has(material) ||
  hasNumberingNode(material) ||
  (ownCodeOf(material)?.vertex.includes('gl_VertexID') ?? true);

/** @param {object} material */
export function noteNumbersVertices(material) {
  if (found.has(material)) return;
  lateFinds++;
  found.add(material);
}
