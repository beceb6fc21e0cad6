/** Grids to test with, each beside a plain Map of the same cells. */
import { CellGrid } from '../../web/index.js';

export class ModelledGrid {
  /** By "x,y,z". */
  cells = new Map();

  constructor({ cellSize = [1, 1, 1], origin = [0, 0, 0] } = {}) {
    Object.assign(this, { cellSize, origin, grid: new CellGrid({ cellSize, origin }) });
  }

  get(at) {
    return this.cells.get(at.join()) ?? 0;
  }

  *entries() {
    for (const [key, cell] of this.cells) yield [key.split(',').map(Number), cell];
  }

  corner(at, offset = 0) {
    return at.map((value, k) => this.origin[k] + (value + offset) * this.cellSize[k]);
  }

  static *places(min, size) {
    for (let z = 0; z < size[2]; z++) {
      for (let y = 0; y < size[1]; y++) {
        for (let x = 0; x < size[0]; x++) yield [min[0] + x, min[1] + y, min[2] + z];
      }
    }
  }

  #note(at, cell) {
    if (cell) this.cells.set(at.join(), cell);
    else this.cells.delete(at.join());
  }

  /** Around the origin, where eight chunks meet, and out across the next borders. */
  editAtRandom(random, values) {
    const place = () =>
      [0, 1, 2].map(() => random.pick([-17, -16, -2, -1, 0, 1, 15, 16]) + random.integer(-2, 2));
    const value = () => random.pick([0, ...values]);
    const [min, size] = [place(), [0, 1, 2].map(() => random.pick([0, 1, 3, 5, 5, 7, 7, 19]))];
    const places = [...ModelledGrid.places(min, size)];
    const roll = random.below(40);
    if (roll === 0) {
      this.grid.clear();
      this.cells.clear();
    } else if (roll < 12) {
      const cell = value();
      this.grid.fill(min, size, cell);
      for (const at of places) this.#note(at, cell);
    } else if (roll < 18) {
      const region = Uint16Array.from(places, value);
      const skipEmpty = roll < 14;
      this.grid.setRegion(min, size, region, { skipEmpty });
      places.forEach((at, i) => (region[i] || !skipEmpty) && this.#note(at, region[i]));
    } else {
      // The long runs overflow the grid's journal.
      for (let left = roll < 20 ? 700 : 3; left; left--) {
        const [at, cell] = [place(), value()];
        this.grid.set(...at, cell);
        this.#note(at, cell);
      }
    }
  }
}

export function randomFrame(random) {
  return random.pick([{}, { cellSize: [2, 0.5, 4], origin: [10, -3, 0.25] }]);
}

/** A renderer that keeps what it is asked to draw. */
export function recorder() {
  const draws = [];
  return {
    draws,
    drawMeshInstanced: (mesh, group, material) => draws.push({ mesh, group, material }),
  };
}

export const oneMesh = (cell) => [[cell, 'material']];

/** The sorted positions of a group's records, as text. */
export function positionsIn(group) {
  const stride = group.drawInfo().stride / 4;
  const floats = group.pack();
  const start = stride >= 16 ? 12 : 0;
  const position = (_, i) => floats.subarray(i * stride + start, i * stride + start + 3).join();
  return Array.from({ length: group.count }, position).sort();
}
