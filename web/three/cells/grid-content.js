/** What a CellGridMesh shows. Each part's `kind` is the number of its key's group. */
import { Box3, Vector3 } from 'three';
import { checkGrid, gridVersionOf, isAlive, roughBoundsOf } from '../../for-adapters.js';
import { PartBatches } from '../drawing/batch.js';
import { Part } from '../drawing/part.js';
import { GridSelection } from './grid-selection.js';
import { intersectCells } from './raycast.js';

/** @import { Intersection, Raycaster } from 'three' */
/** @import { Grouper } from '../../for-adapters.js' */
/** @import { CellGrid } from '../../index.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

export class GridContent {
  indexed = false;
  interleaved = false;
  farFirst = false;
  dependsOnEye = false;
  cullsOnlyByFrustum = false;
  perInstance = {};
  levels = { count: 1, fades: false, byError: false };
  pixelError = 1;
  /** How far a cell's meshes may go past it: the margin, and what the geometries stick out. */
  overhang = 0;

  #batches = new PartBatches();
  /** @type {Map<string, Part>} by group, and then by the ids of the geometry and materials */
  #partsByName = new Map();
  #paletteRevision = -1;
  #measuredMargin = NaN;
  #measuredVersion = -1;
  /** @type {Box3 | undefined} */
  #box;

  /**
   * @param {string} name of the class
   * @param {CellGrid} grid
   * @param {Grouper} grouper
   */
  constructor(name, grid, grouper) {
    const { stride, attributes } = grouper.format.layout.drawInfo(0);
    this.name = name;
    this.records = { stride, attributes };
    this.margin = grouper.margin;
    this.grid = grid;
    this.cells = checkGrid(name, grid);
    this.grouper = grouper;
    // A shader is chosen before the cells' matrices are known.
    this.mirrored = Boolean(grouper.format.getTransform);
  }

  get alive() {
    return isAlive(this.grid);
  }

  /** @param {string} method */
  check(method) {
    checkGrid(method, this.grid);
  }

  get parts() {
    return this.#batches.parts;
  }

  get batches() {
    return this.#batches.batches;
  }

  get version() {
    const { cells, grouper } = this;
    return gridVersionOf(cells) + grouper.invalidations + grouper.palette.epoch;
  }

  rulesFor() {
    return this.overhang;
  }

  follow() {
    const { grouper, margin } = this;
    grouper.beginCall();
    grouper.describeAllValues(`${this.name}.update`, this.cells);
    if (grouper.palette.revision !== this.#paletteRevision) this.#listParts();
    if (!this.#batches.follow() && margin === this.#measuredMargin) return this;
    const around = this.parts.reduce((box, part) => box.union(part.box), new Box3());
    const overhangs = this.cells.cellSize.map(
      (size, axis) =>
        size * (Math.max(around.max.getComponent(axis), -around.min.getComponent(axis)) - 0.5),
    );
    this.overhang = margin + Math.max(0, ...overhangs.filter(Number.isFinite));
    this.#measuredMargin = margin;
    this.#measuredVersion = -1;
    return this;
  }

  /** Keeps the parts that are as they were, with their programs. */
  #listParts() {
    const old = this.#partsByName;
    this.#partsByName = new Map();
    for (const { group, parts } of this.grouper.palette.draws) {
      parts.forEach((/** @type {any[]} */ [geometry, material], k) => {
        const name = [group, k, ...[geometry, material].flat().map(({ id }) => id)].join();
        const part = old.get(name) ?? new Part({ geometry, material }, { level: 0, kind: group });
        this.#partsByName.set(name, part);
      });
    }
    this.#batches.setParts([...this.#partsByName.values()]);
    this.#paletteRevision = this.grouper.palette.revision;
    this.#measuredMargin = NaN;
  }

  /**
   * Around the meshes of a block of cells.
   * @param {{min: number[], size: number[]} | null} block
   */
  boxAround(block) {
    if (!block) return new Box3();
    const { origin, cellSize } = this.cells;
    const [min, max] = [0, 1].map((end) =>
      new Vector3().fromArray(
        origin.map((at, k) => at + (block.min[k] + end * block.size[k]) * cellSize[k]),
      ),
    );
    return new Box3(min, max).expandByScalar(this.overhang);
  }

  measure() {
    return this.follow().boxAround(this.grid.bounds());
  }

  knownBox() {
    const version = gridVersionOf(this.cells);
    if (version !== this.#measuredVersion) this.#box = this.boxAround(roughBoundsOf(this.cells));
    this.#measuredVersion = version;
    return this.#box;
  }

  newSelection() {
    return new GridSelection(this);
  }

  /**
   * @param {Drawing} drawing
   * @param {Raycaster} raycaster
   * @param {Intersection[]} hits
   */
  intersect(drawing, raycaster, hits) {
    intersectCells(drawing, this, raycaster, hits);
  }

  dispose() {
    this.#batches.dispose();
    this.grouper.palette.lifetime.end();
  }
}
