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
} from '../base/check.js';
import {
  checkStatus,
  construct,
  core,
  exchange,
  heap,
  loadPart,
  passDoubles,
  passIntegers,
  stableBytes,
  withBlock,
  withCopy,
  wordAt,
} from '../core/core.js';
import { DISPOSE } from '../base/lifetime.js';
import { bytesWrittenBy, withReader } from '../core/streams.js';
import {
  CELL_LIMIT,
  IB_CHUNKS,
  IB_GRID_FRAME,
  IB_OUT_OF_MEMORY,
  IB_RAY,
} from '../generated/boundary.js';
import { gridWasm } from '../generated/wasm.js';
import { readHit, sweepBox } from './casts.js';
import { Grid } from './grid-state.js';

/** @import { Box, NumberCheck, Vector } from '../base/check.js' */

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
 * Returns the six integers of an `ib_block`, and the number of cells in it.
 * @param {string} method
 * @param {unknown} min
 * @param {unknown} size
 */
function checkBlock(method, min, size) {
  const start = checkVector(method, 'min', min, 3, checkCoordinate);
  const sides = checkVector(method, 'size', size, 3);
  start.forEach((at, k) => checkInteger(method, `size[${k}]`, sides[k], 0, CELL_LIMIT - at));
  return { block: [...start, ...sides], volume: sides[0] * sides[1] * sides[2] };
}

/** @typedef {{cellSize?: Vector, origin?: Vector}} GridFrame */

/** Marks the options with which `deserialize` hands the constructor a grid that the core has made. */
const LOADED = Symbol('address');

/**
 * Returns the address of a new, empty grid.
 * @param {string} method
 * @param {GridFrame} options
 */
function newGrid(method, options) {
  const { cellSize = [1, 1, 1], origin = [0, 0, 0] } = checkRecord(method, 'options', options, [
    'cellSize',
    'origin',
  ]);
  const start = checkVector(method, 'origin', origin, 3, checkFloat);
  const sizes = checkVector(method, 'cellSize', cellSize, 3, checkFloat);
  if (!sizes.every((size) => Math.fround(size) > 0))
    throw wrongValue(method, 'cellSize', 'above 0 on every axis', sizes);
  loadPart(gridWasm);
  passDoubles(start, IB_GRID_FRAME.origin);
  passDoubles(sizes, IB_GRID_FRAME.cell_size);
  return construct(method, (out) => core.ib_grid_new(exchange, out));
}

/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows what is in them. */
export class CellGrid {
  #grid;
  #origin;
  #cellSize;

  /** @param {GridFrame} [options] */
  constructor(options = {}) {
    const grid = new Grid(
      /** @type {any} */ (options)?.[LOADED] ?? newGrid('new CellGrid', options),
    );
    this.#grid = grid;
    this.#origin = Object.freeze([...grid.origin]);
    this.#cellSize = Object.freeze([...grid.cellSize]);
    gridInternals.set(this, grid);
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
    loadPart(gridWasm);
    const address = withReader(stableBytes(checkBytes(method, bytes)), (reader) =>
      construct(method, (out) => {
        const status = core.ib_grid_deserialize_from(reader, maxBytes, out);
        if (status !== IB_OUT_OF_MEMORY || maxBytes === Infinity) return status;
        throw new RangeError(
          `${method}: out of memory, or the grid would take more than maxBytes, ${maxBytes}`,
        );
      }),
    );
    return new CellGrid(/** @type {GridFrame} */ ({ [LOADED]: address }));
  }

  /** Bytes that describe themselves: the cell size, the origin and the cells, compressed. */
  serialize() {
    const method = 'CellGrid.serialize';
    const grid = this.#grid.open(method);
    return bytesWrittenBy(method, (writer) => core.ib_grid_serialize_to(grid, writer));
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
    return this.#grid.open(method);
  }

  /** Where cell (0, 0, 0) starts. */
  get origin() {
    this.#grid.open('CellGrid.origin');
    return this.#origin;
  }

  get cellSize() {
    this.#grid.open('CellGrid.cellSize');
    return this.#cellSize;
  }

  /** Rises with every change. */
  get version() {
    return Number(core.ib_grid_version(this.#grid.open('CellGrid.version')));
  }

  /** The least block that has every filled cell, or null. */
  bounds() {
    const method = 'CellGrid.bounds';
    if (!checkStatus(method, core.ib_grid_bounds(this.#grid.open(method), exchange))) return null;
    const block = [...new Int32Array(heap.u8.buffer, exchange, 6)];
    return { min: block.slice(0, 3), size: block.slice(3) };
  }

  /**
   * The lowest cell, as x, y and z, of each aligned block of 16³ that has a cell in it. Given a version,
   * of at least every block that has changed since, emptied ones too. A version that is older than the
   * grid's history gives every block that has a cell.
   */
  chunks(since = 0) {
    const method = 'CellGrid.chunks';
    checkInteger(method, 'since', since, 0, this.#grid.version(method));
    checkStatus(method, core.ib_grid_chunks(this.#grid.open(method), BigInt(since), exchange));
    const [items, count] = [wordAt(exchange + IB_CHUNKS.items), wordAt(exchange + IB_CHUNKS.count)];
    try {
      return new Int32Array(heap.u8.buffer, items, 3 * count).slice();
    } finally {
      core.ib_release(items);
    }
  }

  /** How many cells are not empty. */
  get count() {
    return Number(core.ib_grid_count(this.#grid.open('CellGrid.count')));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  get(x, y, z) {
    core.ib_grid_get(this.#openAt('CellGrid.get', x, y, z), x, y, z, exchange);
    return heap.u8[exchange] | (heap.u8[exchange + 1] << 8);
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
    checkStatus(method, core.ib_grid_set(address, x, y, z, checkCell(method, 'cell', cell)));
  }

  clear() {
    core.ib_grid_clear(this.#grid.open('CellGrid.clear'));
  }

  /**
   * Sets a block of cells to one value.
   * @param {Vector} min
   * @param {Vector} size
   * @param {number} cell
   */
  fill(min, size, cell) {
    const method = 'CellGrid.fill';
    const { block } = checkBlock(method, min, size);
    checkCell(method, 'cell', cell);
    checkStatus(method, core.ib_grid_fill(this.#grid.open(method), passIntegers(block), cell));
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
    const { block, volume } = checkBlock(method, min, size);
    const { length } = checkArray(method, 'cells', cells);
    if (length !== volume) throw wrongValue(method, 'cells.length', `${volume}`, length);
    const values = isTypedArray(cells, 'Uint16Array')
      ? /** @type {Uint16Array} */ (cells)
      : copyChecked(method, 'cells', cells, new Uint16Array(length), checkCell);
    const grid = this.#grid.open(method);
    withCopy(method, values, (address) =>
      checkStatus(
        method,
        core.ib_grid_set_region(grid, passIntegers(block), address, volume, skipEmpty),
      ),
    );
  }

  /**
   * A copy of a block of cells, in the order that `setRegion` takes.
   * @param {Vector} min
   * @param {Vector} size
   */
  getRegion(min, size) {
    const method = 'CellGrid.getRegion';
    const { block, volume } = checkBlock(method, min, size);
    const grid = this.#grid.open(method);
    return withBlock(method, volume * 2, (address) => {
      core.ib_grid_get_region(grid, passIntegers(block), address, volume);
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
    const [grid, hit] = [this.#grid.open(method), exchange + IB_RAY.bytes];
    heap.f64[(passDoubles(ray) + IB_RAY.max_distance) / 8] = maxDistance;
    return checkStatus(method, core.ib_grid_raycast(grid, exchange, hit)) ? readHit(hit) : null;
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
    return sweepBox(method, this.#grid, sides, way, isSolid);
  }

  /** Frees the memory at once. */
  dispose() {
    this.#grid.lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
