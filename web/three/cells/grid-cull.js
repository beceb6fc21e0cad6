import { Cull, EVERYTHING } from '../../for-adapters.js';
import { heldSources } from '../drawing/gpu-copies.js';

/** @import { Grouper, Source, View } from '../../for-adapters.js' */
/** @import { Grid } from './grid-drawing.js' */

/**
 * A cull of a grid: a group of records for each key, which follows the camera and the edits. Its one
 * rule is how far a cell's meshes may reach past the cell.
 * @extends {Cull<number>}
 */
export class GridCull extends Cull {
  #grid;
  #grouper;
  #grouping;
  /** @type {Set<Source>} the groups that are on the GPU */
  #held = new Set();

  /**
   * @param {string} method
   * @param {Grid} grid
   * @param {Grouper} grouper
   */
  constructor(method, grid, grouper) {
    super();
    this.#grid = grid;
    this.#grouper = grouper;
    this.#grouping = grouper.newGrouping(method);
  }

  contentVersion() {
    const grouper = this.#grouper;
    return this.#grid.version('CellGridMesh') + grouper.invalidations + grouper.palette.epoch;
  }

  /** @type {(method: string, view: View, margin: number) => number} */
  select(method, { matrix, unbounded, occluders, occluderMatrix }, margin) {
    // Read first, since a callback may edit the grid.
    const version = this.contentVersion();
    const seen = { ...EVERYTHING, viewProjection: matrix, margin, occluders, occluderMatrix };
    this.#grouping.update(method, this.#grid, unbounded ? EVERYTHING : seen);
    // So that the GPU's memory follows what is in view too.
    for (const group of this.#held)
      if (!group.count && this.#held.delete(group)) heldSources.release(group);
    return version;
  }

  /**
   * A key's records, if it has any in view.
   * @param {number} number
   */
  group(number) {
    const group = this.#grouping.group(number);
    if (!group?.count) return undefined;
    if (!this.#held.has(group)) heldSources.acquire(group);
    this.#held.add(group);
    return group;
  }

  dispose() {
    for (const group of this.#held) heldSources.release(group);
    this.#grouper.endGrouping(this.#grouping);
  }
}
