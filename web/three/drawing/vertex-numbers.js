/** Finds the materials that go by a vertex's number, which in a pool would not start at 0. */
import { nodesUnder, ownCodeOf } from './shader-hooks.js';

/** @type {WeakSet<object>} */
const found = new WeakSet();
/** Rises when one is found as its shader is built. A TSL function shows its nodes no sooner. */
export let lateFinds = 0;

/** @type {(node: any) => boolean} whether it has a value for each vertex, outside the geometry */
const isVertexBufferNode = (node) => node.isBufferNode && !node.instanced && 'bufferStride' in node;

/** @param {any} material */
const hasNumberingNode = (material) =>
  nodesUnder(Object.values(material)).some(
    (node) => (node.isIndexNode && node.scope === 'vertex') || isVertexBufferNode(node),
  );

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
