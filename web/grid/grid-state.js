import { Lifetime } from '../base/lifetime.js';
import { core, exchange, heap, readDoubles } from '../core/core.js';
import { IB_GRID_FRAME } from '../generated/boundary.js';

/** The state behind a CellGrid: the core's `ib_grid`. */
export class Grid {
  #address;

  /** @param {number} address which it takes over */
  constructor(address) {
    this.#address = address;
    this.lifetime = new Lifetime('CellGrid', core.ib_grid_free, address).ownedBy(this);
    core.ib_grid_get_frame(address, exchange);
    this.origin = readDoubles(exchange + IB_GRID_FRAME.origin, 3);
    this.cellSize = readDoubles(exchange + IB_GRID_FRAME.cell_size, 3);
  }

  /**
   * The address, unless the grid has been disposed of.
   * @param {string} method
   */
  open(method) {
    this.lifetime.check(method);
    return this.#address;
  }

  /**
   * Unlike the public `version`, this does not make the grid remember which chunks are emptied.
   * @param {string} method
   */
  version(method) {
    return core.ib_cell_grid_version(this.open(method), false);
  }

  /**
   * A block that holds all the cells and perhaps more, at no cost; or null.
   * @param {string} method
   */
  roughBounds(method) {
    const sides = [
      ...new Int32Array(heap.u8.buffer, core.ib_cell_grid_rough_bounds(this.open(method)), 6),
    ];
    return sides[0] < sides[3]
      ? { min: sides.slice(0, 3), size: sides.slice(3).map((end, k) => end - sides[k]) }
      : null;
  }
}
