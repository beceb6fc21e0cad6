import {
  checkArray,
  checkFloat,
  checkIndex,
  checkRecord,
  copyChecked,
  wrongValue,
} from '../core/check.js';
import { Lifetime } from '../core/lifetime.js';
import { isSolid } from './solid.js';

/**
 * @typedef {object} MeshData
 * @property {Float32Array} positions
 * @property {Float32Array | null} normals
 * @property {Uint16Array | Uint32Array | null} indices
 * @property {boolean} solid whether back faces can be culled
 */

/** @type {WeakMap<object, MeshData>} */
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
function copyFloats(method, name, value, multiple) {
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

function freeNothing() {}

/** Triangles for a Renderer, anticlockwise from outside. */
export class Mesh {
  #lifetime;
  #bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };

  /**
   * The arrays are copied. Without normals, shading is flat.
   * @param {{positions: ArrayLike<number>, normals?: ArrayLike<number>, indices?: ArrayLike<number>}} options
   */
  constructor(options) {
    const method = 'new Mesh';
    checkRecord(method, 'options', options, ['positions', 'normals', 'indices']);
    const indexed = options.indices !== undefined;
    const positions = copyFloats(method, 'positions', options.positions, indexed ? 3 : 9);
    const indices = indexed ? copyIndices(method, options.indices, positions.length / 3) : null;
    const normals =
      options.normals === undefined ? null : copyFloats(method, 'normals', options.normals, 3);
    if (normals && normals.length !== positions.length) {
      throw wrongValue(method, 'normals.length', `${positions.length}`, normals.length);
    }
    const { min, max } = this.#bounds;
    positions.forEach((value, i) => {
      min[i % 3] = Math.min(min[i % 3], value);
      max[i % 3] = Math.max(max[i % 3], value);
    });
    const solid = isSolid(positions, indices, this.#bounds);
    meshData.set(this, { positions, normals, indices, solid });
    // It holds nothing itself, but each renderer's copy ends with it.
    this.#lifetime = new Lifetime(this, 'Mesh', freeNothing, null);
  }

  /** The unit cube around the origin, not indexed. */
  static cube() {
    const positions = [];
    const normals = [];
    for (let face = 0; face < 6; face++) {
      const [axis, side] = [face % 3, face < 3 ? 1 : -1];
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const turned = [side / 2, (corner & 1) - 0.5, ((corner >> 1) - 0.5) * side];
        for (let k = 0; k < 3; k++) {
          positions.push(turned[(k + 3 - axis) % 3]);
          normals.push(k === axis ? side : 0);
        }
      }
    }
    return new Mesh({ positions, normals });
  }

  /** The box around the positions. */
  get bounds() {
    this.#lifetime.check('Mesh.bounds');
    return { min: [...this.#bounds.min], max: [...this.#bounds.max] };
  }

  /** Deletes its GL buffers, in every renderer that has drawn it. */
  dispose() {
    this.#lifetime.end();
    meshData.delete(this);
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
