import { Box3, Vector3 } from 'three';
import { checkGrid } from '../../for-adapters.js';
import { Drawing } from '../drawing/drawing.js';
import { Part } from '../drawing/part.js';
import { SeparateParts } from '../drawing/separate-parts.js';
import { GridCull } from './grid-cull.js';

/** @import { Grouper } from '../../for-adapters.js' */
/** @import { CellGrid } from '../../index.js' */
/** @import { Draw, Span } from '../drawing/draw.js' */
/** @import { DrawingBasics } from '../drawing/drawing.js' */

/** @typedef {ReturnType<typeof checkGrid>} Grid */

/** The drawing of a CellGridMesh. Each part's `kind` is the number of its key's group. */
export class GridDrawing extends Drawing {
  /** How far a cell's meshes may go past it: the margin, and what the geometries stick out. */
  overhang = 0;

  #parts = new SeparateParts();
  /** @type {Map<string, Part>} by group, and then by the ids of the geometry and materials */
  #partsByName = new Map();
  #paletteRevision = -1;
  #measuredRevision = -1;
  #measuredMargin = NaN;
  #measuredVersion = -1;
  /** @type {Box3 | undefined} */
  #box;

  /**
   * @param {DrawingBasics} basics
   * @param {CellGrid} grid
   * @param {Grouper} grouper
   */
  constructor(basics, grid, grouper) {
    super(basics, grouper.format.layout.drawInfo(0), grouper.margin);
    this.grid = grid;
    this.cells = checkGrid(this.name, grid);
    this.grouper = grouper;
    // A shader is chosen before the cells' matrices are known.
    this.mirrored = Boolean(grouper.format.getTransform);
  }

  get parts() {
    return this.#parts.parts;
  }

  contentLifetime() {
    return this.cells.lifetime;
  }

  followParts() {
    const { grouper, margin } = this;
    grouper.beginCall();
    grouper.describeAllValues(`${this.name}.update`, this.cells);
    if (grouper.palette.revision !== this.#paletteRevision) this.#listParts();
    const revision = this.#parts.follow();
    this.batches = this.#parts.batches;
    if (revision === this.#measuredRevision && margin === this.#measuredMargin) return;
    const around = this.parts.reduce((box, part) => box.union(part.box), new Box3());
    const overhangs = this.cells.cellSize.map(
      (size, axis) =>
        size * (Math.max(around.max.getComponent(axis), -around.min.getComponent(axis)) - 0.5),
    );
    this.overhang = margin + Math.max(0, ...overhangs.filter(Number.isFinite));
    this.#measuredRevision = revision;
    this.#measuredMargin = margin;
    this.#measuredVersion = -1;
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
    this.#parts.setParts([...this.#partsByName.values()]);
    this.#paletteRevision = this.grouper.palette.revision;
  }

  /**
   * Around the meshes of a block of cells.
   * @param {{min: number[], size: number[]} | null} block
   */
  #boxAround(block) {
    if (!block) return new Box3();
    const { origin, cellSize } = this.cells;
    const [min, max] = [0, 1].map((end) =>
      new Vector3().fromArray(
        origin.map((at, k) => at + (block.min[k] + end * block.size[k]) * cellSize[k]),
      ),
    );
    return new Box3(min, max).expandByScalar(this.overhang);
  }

  /** Around all the meshes, and perhaps more. It costs nothing. */
  roughBox() {
    return this.#boxAround(this.cells.roughBounds(this.name));
  }

  measureContent() {
    this.follow();
    return this.#boxAround(this.grid.bounds());
  }

  knownBox() {
    const version = this.cells.version(this.name);
    if (version !== this.#measuredVersion) this.#box = this.roughBox();
    this.#measuredVersion = version;
    return this.#box;
  }

  rulesFor() {
    return this.overhang;
  }

  /** @type {(rules: number, cull?: GridCull) => GridCull} */
  cullFor(_rules, cull) {
    return cull ?? new GridCull(`${this.name}.update`, this.cells, this.grouper);
  }

  /** @type {(cull: GridCull, draw: Draw) => Span | undefined} */
  spanOf(cull, { batch }) {
    const records = cull.group(batch.part.kind ?? 0);
    return records && { records, first: 0, count: records.count };
  }

  disposeParts() {
    this.#parts.dispose();
    this.grouper.palette.lifetime.end();
  }

  restoreParts() {
    this.grouper.newPalette(`${this.name}.update`);
    this.#paletteRevision = -1;
  }
}
