import { quat } from 'gl-matrix';

/** @import { InstanceBuffer } from '../../web/index.js' */

const FALL_MILLISECONDS = 900;

/** Highlights and fells trees. It holds ids, because each removal changes another tree's index. */
export class Woodcutter {
  #trees;
  /** @type {{id: number, r: number, g: number, b: number} | null} */
  #marked = null;
  /** @type {Map<number, {start: number, upright: quat}>} */
  #falling = new Map();
  /** @type {number[]} the index that each fallen tree had when it was removed */
  #removed = [];

  /** @param {InstanceBuffer} trees */
  constructor(trees) {
    this.#trees = trees;
  }

  /** @param {number | undefined} index */
  highlight(index) {
    const trees = this.#trees;
    const old = this.#marked;
    const oldIndex = old ? trees.indexOf(old.id) : -1;
    if (index === oldIndex) return;
    if (old && oldIndex >= 0) trees.setColor(oldIndex, old.r, old.g, old.b);
    this.#marked = null;
    if (index === undefined) return;
    const { r, g, b } = trees.getInstance(index);
    this.#marked = { id: trees.idAt(index), r, g, b };
    trees.setColor(index, 1.5, 1.4, 1.2);
  }

  /** @param {number | undefined} index */
  fell(index) {
    if (index === undefined) return;
    const id = this.#trees.idAt(index);
    if (this.#falling.has(id)) return;
    const { qx = 0, qy = 0, qz = 0, qw = 1 } = this.#trees.getInstance(index);
    this.#falling.set(id, { start: performance.now(), upright: [qx, qy, qz, qw] });
  }

  /**
   * Removes trees at once.
   * @param {number[]} indices each as it is when its turn comes
   */
  remove(indices) {
    for (const index of indices) {
      this.#trees.swapRemove(index);
      this.#removed.push(index);
    }
  }

  /** Lets the falling trees fall. Returns what `remove` needs to fell the same in a new forest. */
  finish() {
    for (const id of this.#falling.keys()) this.remove([this.#trees.indexOf(id)]);
    this.#falling.clear();
    return this.#removed;
  }

  /** Tips the falling trees and removes the fallen. Returns whether any is still on its way. */
  update() {
    for (const [id, { start, upright }] of this.#falling) {
      const index = this.#trees.indexOf(id);
      const progress = (performance.now() - start) / FALL_MILLISECONDS;
      if (progress < 1) {
        const [x, y, z, w] = quat.rotateX(quat.create(), upright, (progress ** 2 * Math.PI) / 2);
        this.#trees.setRotation(index, x, y, z, w);
      } else {
        this.remove([index]);
        this.#falling.delete(id);
      }
    }
    return this.#falling.size > 0;
  }
}
