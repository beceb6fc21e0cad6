import { checkRecord, wrongValue } from '../base/check.js';
import { DISPOSE, Lifetime } from '../base/lifetime.js';
import { boxAround, copyFloats, copyTriangles, MESH_ARRAYS, meshData } from '../core/triangles.js';
import { isSolid } from './solid.js';

/** Triangles for a Renderer, anticlockwise from outside. */
export class Mesh {
  #lifetime;
  #bounds;

  /**
   * The arrays are copied. Without normals, shading is flat.
   * @param {{positions: ArrayLike<number>, normals?: ArrayLike<number>, indices?: ArrayLike<number>}} options
   */
  constructor(options) {
    const method = 'new Mesh';
    checkRecord(method, 'options', options, MESH_ARRAYS);
    const { positions, indices } = copyTriangles(method, options);
    const normals =
      options.normals === undefined ? null : copyFloats(method, 'normals', options.normals, 3);
    if (normals && normals.length !== positions.length) {
      throw wrongValue(method, 'normals.length', `${positions.length}`, normals.length);
    }
    this.#bounds = boxAround(positions);
    const solid = isSolid(positions, indices, this.#bounds);
    meshData.set(this, { positions, normals, indices, solid });
    // It holds nothing itself, but each renderer's copy ends with it.
    this.#lifetime = new Lifetime('Mesh').ownedBy(this);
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

  [DISPOSE]() {
    this.dispose();
  }
}
