import {
  checkArray,
  checkBoolean,
  checkBox,
  checkBytes,
  checkDistance,
  checkFloat,
  checkInteger,
  checkRay,
  checkRecord,
  checkVector,
  copyChecked,
  isTypedArray,
  wrongType,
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
  stableBytes,
  withBlock,
  withCopy,
} from '../core/core.js';
import { DISPOSE, Lifetime } from '../core/lifetime.js';
import { warnOnce } from '../core/warn.js';
import { CELL_LIMIT, GRID_FRAME, VECTOR } from '../generated/boundary.js';
import { readHit, sweepBox } from './casts.js';
import { checkSavedGrid, readChunks, writeGrid } from './saving.js';

/** @import { Box, NumberCheck, Vector } from '../core/check.js' */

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

/**
 * The lowest cell and the size of a `cell_box`, or null if it is empty.
 * @param {number} address
 */
export function readCellBox(address) {
  const sides = [...new Int32Array(heap.u8.buffer, address, 6)];
  return sides[0] < sides[3]
    ? { min: sides.slice(0, 3), size: sides.slice(3).map((end, k) => end - sides[k]) }
    : null;
}

/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows what is in them. */
export class CellGrid {
  #address;
  #lifetime;
  #origin;
  #cellSize;
  #firstVersionRead = Infinity;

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
    this.#address = allocated(method, core.ib_cell_grid_new(exchange));
    this.#lifetime = new Lifetime(this, 'CellGrid', core.ib_grid_free, this.#address);
    this.#origin = Object.freeze([...origin]);
    this.#cellSize = Object.freeze([...cellSize]);
    gridInternals.set(this, { open: (caller) => this.#open(caller), origin, cellSize });
  }

  /**
   * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw, and so does
   * a grid that could take more than `maxBytes` of the heap.
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   * @param {{maxBytes?: number}} [options]
   * @returns {CellGrid}
   */
  static deserialize(bytes, options = {}) {
    const method = 'CellGrid.deserialize';
    const { maxBytes = Infinity } = checkRecord(method, 'options', options, ['maxBytes']);
    checkDistance(method, 'maxBytes', maxBytes);
    const stable = stableBytes(checkBytes(method, bytes));
    const grid = new CellGrid(checkSavedGrid(method, stable, maxBytes));
    try {
      readChunks(method, grid.#address, stable);
    } catch (error) {
      grid.dispose();
      throw error;
    }
    return grid;
  }

  /** Bytes that describe themselves: the cell size, the origin and the cells, compressed. */
  serialize() {
    return writeGrid(this.#open('CellGrid.serialize'));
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

  /** Where cell (0, 0, 0) starts. */
  get origin() {
    this.#open('CellGrid.origin');
    return this.#origin;
  }

  get cellSize() {
    this.#open('CellGrid.cellSize');
    return this.#cellSize;
  }

  /** Rises with every change. */
  get version() {
    const version = core.ib_cell_grid_version(this.#open('CellGrid.version'), true);
    this.#firstVersionRead = Math.min(this.#firstVersionRead, version);
    return version;
  }

  /** The least block that has every filled cell, or null. */
  bounds() {
    return readCellBox(core.ib_cell_grid_bounds(this.#open('CellGrid.bounds')));
  }

  /**
   * The lowest cell, as x, y and z, of each aligned block of 16³ that has a cell in it. Given a version,
   * of at least every block that has changed since, emptied ones too.
   */
  chunks(since = 0) {
    const method = 'CellGrid.chunks';
    checkInteger(method, 'since', since, 0, core.ib_cell_grid_version(this.#open(method), false));
    if (since && since < this.#firstVersionRead)
      warnOnce(`${method}: since was not read from this grid's version, so changes may be missed`);
    allocated(method, core.ib_cell_grid_list_chunks(this.#open(method), since, exchange));
    const [items, count] = [VECTOR.items, VECTOR.count].map(
      (field) => heap.u32[(exchange + field) / 4],
    );
    try {
      return new Int32Array(heap.u8.buffer, items, 3 * count).slice();
    } finally {
      core.ib_heap_free(items);
    }
  }

  /** How many cells are not empty. */
  get count() {
    return core.ib_cell_grid_count(this.#open('CellGrid.count'));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  get(x, y, z) {
    return core.ib_cell_grid_get(this.#openAt('CellGrid.get', x, y, z), x, y, z);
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
    allocated(method, core.ib_cell_grid_set(address, x, y, z, checkCell(method, 'cell', cell)));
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
    allocated(
      method,
      core.ib_cell_grid_write(this.#open(method), passIntegers(box), 0, cell, false),
    );
  }

  /**
   * Sets a block of cells. In `cells`, x runs fastest, then y, then z.
   * @param {Vector} min
   * @param {Vector} size
   * @param {ArrayLike<number>} cells
   * @param {{skipEmpty?: boolean}} [options] whether zeros leave the grid as it is
   */
  setRegion(min, size, cells, options = {}) {
    const method = 'CellGrid.setRegion';
    const { skipEmpty = false } = checkRecord(method, 'options', options, ['skipEmpty']);
    checkBoolean(method, 'skipEmpty', skipEmpty);
    const { box, volume } = checkBlock(method, min, size);
    const { length } = checkArray(method, 'cells', cells);
    if (length !== volume) throw wrongValue(method, 'cells.length', `${volume}`, length);
    const values = isTypedArray(cells, 'Uint16Array')
      ? /** @type {Uint16Array} */ (cells)
      : copyChecked(method, 'cells', cells, new Uint16Array(length), checkCell);
    const grid = this.#open(method);
    withCopy(method, values, (address) =>
      allocated(method, core.ib_cell_grid_write(grid, passIntegers(box), address, 0, skipEmpty)),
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
      core.ib_cell_grid_read(grid, passIntegers(box), address);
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
    if (!core.ib_cell_grid_raycast(this.#open(method), passDoubles(ray), maxDistance, hit))
      return null;
    return readHit(hit);
  }

  /**
   * Moves a box through the world, and gives the first solid cell in its way and the share of `delta`
   * that it got. Touching and sliding are no hit, and cells that it starts inside are ignored.
   * @param {Box} box
   * @param {Vector} delta
   * @param {{isSolid?: (cell: number) => boolean}} [options] by default, every filled cell is
   */
  sweepBox(box, delta, options = {}) {
    const method = 'CellGrid.sweepBox';
    const [sides, way] = [
      checkBox(method, 'box', box),
      checkVector(method, 'delta', delta, 3, checkFloat),
    ];
    const { isSolid = () => true } = checkRecord(method, 'options', options, ['isSolid']);
    if (typeof isSolid !== 'function') throw wrongType(method, 'isSolid', 'a function', isSolid);
    return sweepBox(method, /** @type {Grid} */ (gridInternals.get(this)), sides, way, isSolid);
  }

  /** Frees the memory at once. */
  dispose() {
    this.#lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
