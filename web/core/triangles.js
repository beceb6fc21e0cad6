/** Checks and copies the arrays of a triangle mesh. */
import { checkArray, checkFloat, checkIndex, copyChecked, wrongValue } from '../base/check.js';

/**
 * @typedef {object} MeshData
 * @property {Float32Array} positions
 * @property {Float32Array | null} normals
 * @property {Uint16Array | Uint32Array | null} indices
 * @property {boolean} solid whether back faces can be culled
 */

export const MESH_ARRAYS = ['positions', 'normals', 'indices'];

/**
 * What each live Mesh holds.
 * @type {WeakMap<object, MeshData>}
 */
export const meshData = new WeakMap();

/**
 * @param {string} method
 * @param {string} name
 * @param {unknown} value
 * @param {number} multiple
 */
function checkItems(method, name, value, multiple) {
  const items = checkArray(method, name, value);
  if (items.length && items.length % multiple === 0) return items;
  throw wrongValue(method, `${name}.length`, `a multiple of ${multiple} above 0`, items.length);
}

/**
 * @param {string} method
 * @param {string} name
 * @param {unknown} value
 * @param {number} multiple
 */
export function copyFloats(method, name, value, multiple) {
  const items = checkItems(method, name, value, multiple);
  return copyChecked(method, name, items, new Float32Array(items.length), checkFloat);
}

/**
 * @param {string} method
 * @param {unknown} value
 * @param {number} vertices
 */
function copyIndices(method, value, vertices) {
  const items = checkItems(method, 'indices', value, 3);
  // Index 65535 restarts the primitive, so it needs the wider type.
  const indices = new (vertices <= 65535 ? Uint16Array : Uint32Array)(items.length);
  return copyChecked(method, 'indices', items, indices, (...args) => checkIndex(...args, vertices));
}

/**
 * @param {string} method
 * @param {{positions?: unknown, indices?: unknown}} arrays
 */
export function copyTriangles(method, arrays) {
  const indexed = arrays.indices !== undefined;
  const positions = copyFloats(method, 'positions', arrays.positions, indexed ? 3 : 9);
  return {
    positions,
    indices: indexed ? copyIndices(method, arrays.indices, positions.length / 3) : null,
  };
}

/** @param {Float32Array} positions */
export function boxAround(positions) {
  const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start]);
  positions.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  return { min, max };
}
