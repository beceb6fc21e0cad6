/** The drawing of a CellGrid. Each part's `kind` is the number of its key's group. */
import { Box3, Vector3 } from 'three';
import { checkGrid, gridVersionOf, isAlive, roughBoundsOf } from '../../instances/for-adapters.js';
import { AnyDrawing } from '../drawing.js';
import { Part } from '../part.js';
import { intersectCells } from './raycast.js';
import { GridView } from './view.js';

/** @import { Intersection, Mesh, Raycaster } from 'three' */
/** @import { CellGrid, Occluders } from '../../index.js' */
/** @import { Grouper } from '../../instances/for-adapters.js' */
/** @import { DrawClass } from '../drawing.js' */
/** @import { View } from '../view.js' */

/** @typedef {{name: string, grid: CellGrid, grouper: Grouper, occluders: Occluders | null}} Description */

export class GridDrawing extends AnyDrawing {
  /** How far a cell's meshes may go past it: the margin, and what the geometries stick out. */
  overhang = 0;
  dependsOnEye = false;
  /**
   * By group, and then by the ids of the geometry and materials.
   * @type {Map<string, Part>}
   */
  #partsByName = new Map();
  #paletteRevision = -1;
  #measuredVersion = -1;
  #unswapped;

  /**
   * @param {Mesh} owner
   * @param {DrawClass} DrawClass
   * @param {Description} description
   */
  constructor(owner, DrawClass, { name, grid, grouper, occluders }) {
    const { stride, attributes } = grouper.format.layout.drawInfo(0);
    const records = { stride, attributes };
    super(owner, DrawClass, { name, occluders, margin: grouper.margin, records, indexed: false });
    this.grid = grid;
    this.cells = checkGrid(name, grid);
    this.grouper = grouper;
    // A shader is chosen before the view's matrices are known.
    this.mirrored = Boolean(grouper.format.getTransform);
    this.#unswapped = owner.material;
  }

  get subjectAlive() {
    return isAlive(this.grid);
  }

  /** @param {string} method */
  checkSubject(method) {
    checkGrid(method, this.grid);
  }

  followShapes() {
    const { grouper } = this;
    grouper.beginCall();
    grouper.describeAllValues(`${this.name}.update`, this.cells);
    if (grouper.palette.revision !== this.#paletteRevision) this.#listParts();
    for (const part of this.parts) if (part.follow()) this.reshaped = true;
    if (!this.reshaped) return this;
    const around = this.parts.reduce((box, part) => box.union(part.box), new Box3());
    const overhangs = this.cells.cellSize.map(
      (size, axis) =>
        size * (Math.max(around.max.getComponent(axis), -around.min.getComponent(axis)) - 0.5),
    );
    this.overhang = this.margin + Math.max(0, ...overhangs.filter(Number.isFinite));
    this.#measuredVersion = -1;
    this.reshaped = false;
    return this;
  }

  /** Keeps those that are as they were, with their programs. */
  #listParts() {
    const { owner } = this;
    const [unswapped, old] = [this.#unswapped, this.#partsByName];
    this.#partsByName = new Map();
    for (const { group, parts } of this.grouper.palette.draws) {
      parts.forEach((/** @type {any[]} */ [geometry, material], k) => {
        const name = [group, k, ...[geometry, material].flat().map(({ id }) => id)].join();
        const appearance = {
          geometry,
          // Effects that swap each mesh's material for a pass thus reach all the parts.
          get material() {
            return owner.material === unswapped ? material : owner.material;
          },
        };
        this.#partsByName.set(
          name,
          old.get(name) ?? new Part(appearance, { level: 0, kind: group }),
        );
      });
    }
    this.setParts([...this.#partsByName.values()]);
    this.#paletteRevision = this.grouper.palette.revision;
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
    return this.alive ? this.followShapes().boxAround(this.grid.bounds()) : new Box3();
  }

  updateSphere() {
    const version = gridVersionOf(this.cells);
    if (version === this.#measuredVersion) return;
    this.boxAround(roughBoundsOf(this.cells)).getBoundingSphere(this.sphere);
    this.#measuredVersion = version;
  }

  /** @returns {View} */
  newView() {
    return new GridView(this);
  }

  /**
   * @param {Raycaster} raycaster
   * @param {Intersection[]} hits
   */
  intersect(raycaster, hits) {
    intersectCells(this, raycaster, hits);
  }

  dispose() {
    super.dispose();
    this.grouper.palette.lifetime.end();
  }
}
