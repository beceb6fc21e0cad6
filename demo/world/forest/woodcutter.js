import { Quaternion, Vector3 } from 'three';

/** @import { InstanceBuffer } from '../../../web/index.js' */

const FALL_SECONDS = 1.2;

/** Tips trees over, and then removes them. It holds ids, because indices change as the wood streams. */
export class Woodcutter {
  #trees;
  /** @type {Map<number, {age: number, upright: Quaternion, axis: Vector3}>} */
  #falling = new Map();

  /** @param {InstanceBuffer} trees */
  constructor(trees) {
    this.#trees = trees;
  }

  /**
   * @param {number} index
   * @param {ArrayLike<number>} direction in which it falls
   */
  fell(index, direction) {
    const id = this.#trees.idAt(index);
    const { qx, qy, qz, qw } = this.#trees.getInstance(index);
    const axis = new Vector3(direction[2], 0, -direction[0]).normalize();
    if (!this.#falling.has(id))
      this.#falling.set(id, { age: 0, upright: new Quaternion(qx, qy, qz, qw), axis });
  }

  /**
   * Returns whether any tree is still falling.
   * @param {number} seconds
   */
  advance(seconds) {
    for (const [id, tree] of this.#falling) {
      const index = this.#trees.indexOf(id);
      const progress = (tree.age += seconds) / FALL_SECONDS;
      if (index < 0 || progress >= 1) this.#falling.delete(id);
      if (index < 0) continue;
      if (progress >= 1) this.#trees.swapRemove(index);
      else {
        const tilt = new Quaternion().setFromAxisAngle(tree.axis, (progress ** 2 * Math.PI) / 2);
        this.#trees.setRotation(index, ...tilt.multiply(tree.upright).toArray());
      }
    }
    return this.#falling.size > 0;
  }
}
