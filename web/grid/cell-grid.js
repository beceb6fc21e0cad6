import {
  checkArray,
  checkDistance,
  checkFloat,
  checkInteger,
  checkRay,
  checkRecord,
  checkVector,
  copyChecked,
  isTypedArray,
  wrongValue,
} from '../core/check.js';
import {
  allocated,
  core,
  exchange,
  heap,
  loadCore,
  passDoubles,
  passIntegers,
  readDoubles,
  withBlock,
  withCopy,
} from '../core/core.js';
import { Lifetime } from '../core/lifetime.js';
import { CELL_LIMIT, GRID_FRAME, GRID_HIT } from '../generated/boundary.js';

/** @import { NumberCheck, Vector } from '../core/check.js' */

/** @typedef {{open: (method: string) => number, origin: number[], cellSize: number[]}} Grid */

/**
 * What a render context needs of each grid.
 * @type {WeakMap<object, Grid>}
 */
export const gridInternals = new WeakMap();

/** @type {NumberCheck} */
function checkCoordinate(method, name, value) {
  return checkInteger(method, name, value, -CELL_LIMIT, CELL_LIMIT - 1);
}

/** @type {NumberCheck} */
function checkCell(method, name, value) {
  return checkInteger(method, name, value, 0, 65535);
}

/**
 * Returns the core's `cell_box`, and the number of cells in it.
 * @param {string} method
 * @param {unknown} min
 * @param {unknown} size
 */
function checkBlock(method, min, size) {
  const start = checkVector(method, 'min', min, 3, checkCoordinate);
  const sides = checkVector(method, 'size', size, 3);
  const end = start.map(
    (at, k) => at + checkInteger(method, `size[${k}]`, sides[k], 0, CELL_LIMIT - at),
  );
  return { box: [...start, ...end], volume: sides[0] * sides[1] * sides[2] };
}

/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows the filled chunks. */
export class CellGrid {
  #address;
  #lifetime;

  /** @param {{cellSize?: Vector, origin?: Vector}} [options] */
  constructor(options = {}) {
    const method = 'new CellGrid';
    checkRecord(method, 'options', options, ['cellSize', 'origin']);
    const { cellSize: sizes = [1, 1, 1], origin: start = [0, 0, 0] } = options;
    const origin = checkVector(method, 'origin', start, 3, checkFloat);
    const cellSize = checkVector(method, 'cellSize', sizes, 3, checkFloat);
    if (!cellSize.every((size) => Math.fround(size) > 0)) {
      throw wrongValue(method, 'cellSize', 'above 0 on every axis', cellSize);
    }
    loadCore();
    passDoubles(origin, GRID_FRAME.origin);
    passDoubles(cellSize, GRID_FRAME.cell_size);
    this.#address = allocated(method, core.ib_grid_new(exchange));
    this.#lifetime = new Lifetime(this, 'CellGrid', core.ib_grid_free, this.#address);
    gridInternals.set(this, { open: (caller) => this.#open(caller), origin, cellSize });
  }

  /** @param {string} method */
  #open(method) {
    this.#lifetime.check(method);
    return this.#address;
  }

  /**
   * @param {string} method
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  #openAt(method, x, y, z) {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    checkCoordinate(method, 'z', z);
    return this.#open(method);
  }

  /** How many cells are not empty. */
  get count() {
    return core.ib_grid_count(this.#open('CellGrid.count'));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  get(x, y, z) {
    return core.ib_grid_get(this.#openAt('CellGrid.get', x, y, z), x, y, z);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @param {number} cell
   */
  set(x, y, z, cell) {
    const method = 'CellGrid.set';
    const address = this.#openAt(method, x, y, z);
    allocated(method, core.ib_grid_set(address, x, y, z, checkCell(method, 'cell', cell)));
  }

  clear() {
    core.ib_grid_clear(this.#open('CellGrid.clear'));
  }

  /**
   * Sets a block of cells to one value.
   * @param {Vector} min
   * @param {Vector} size
   * @param {number} cell
   */
  fill(min, size, cell) {
    const method = 'CellGrid.fill';
    const { box } = checkBlock(method, min, size);
    checkCell(method, 'cell', cell);
    allocated(method, core.ib_grid_write(this.#open(method), passIntegers(box), 0, cell));
  }

  /**
   * Sets a block of cells. In `cells`, x runs fastest, then y, then z.
   * @param {Vector} min
   * @param {Vector} size
   * @param {ArrayLike<number>} cells
   */
  setRegion(min, size, cells) {
    const method = 'CellGrid.setRegion';
    const { box, volume } = checkBlock(method, min, size);
    const { length } = checkArray(method, 'cells', cells);
    if (length !== volume) throw wrongValue(method, 'cells.length', `${volume}`, length);
    const values = isTypedArray(cells, 'Uint16Array')
      ? /** @type {Uint16Array} */ (cells)
      : copyChecked(method, 'cells', cells, new Uint16Array(length), checkCell);
    const grid = this.#open(method);
    withCopy(method, values, (address) =>
      allocated(method, core.ib_grid_write(grid, passIntegers(box), address, 0)),
    );
  }

  /**
   * A copy of a block of cells, in the order that `setRegion` takes.
   * @param {Vector} min
   * @param {Vector} size
   */
  getRegion(min, size) {
    const method = 'CellGrid.getRegion';
    const { box, volume } = checkBlock(method, min, size);
    const grid = this.#open(method);
    return withBlock(method, volume * 2, (address) => {
      core.ib_grid_read(grid, passIntegers(box), address);
      return new Uint16Array(heap.u8.buffer, address, volume).slice();
    });
  }

  /**
   * The first cell on the ray that is not empty. `normal` is that of the face entered, or zero from
   * inside, and the distance is in world units.
   * @param {Vector} origin
   * @param {Vector} direction
   * @param {{maxDistance?: number}} [options]
   */
  raycast(origin, direction, options = {}) {
    const method = 'CellGrid.raycast';
    const ray = checkRay(method, origin, direction);
    const { maxDistance = Infinity } = checkRecord(method, 'options', options, ['maxDistance']);
    checkDistance(method, 'maxDistance', maxDistance);
    const hit = exchange + ray.length * 8;
    if (!core.ib_grid_raycast(this.#open(method), passDoubles(ray), maxDistance, hit)) return null;
    const [x, y, z] = readDoubles(hit + GRID_HIT.at, 3);
    const [cell] = readDoubles(hit + GRID_HIT.value, 1);
    const [distance] = readDoubles(hit + GRID_HIT.distance, 1);
    return { x, y, z, cell, normal: readDoubles(hit + GRID_HIT.normal, 3), distance };
  }

  /** Frees the memory at once. */
  dispose() {
    this.#lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
