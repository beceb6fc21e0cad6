/** The terrain, and the known way to draw it: regroup every cell in every frame. */
export const SIZE = [256, 64, 256];
const [WIDTH, HEIGHT, DEPTH] = SIZE;

export function heightAt(x, z) {
  return Math.round(32 + 10 * Math.sin(x / 19) * Math.cos(z / 23) + 4 * Math.sin((x + 2 * z) / 11));
}

export const placeOf = (x, y, z) => (z * HEIGHT + y) * WIDTH + x;

export function terrainCells() {
  const cells = new Uint16Array(WIDTH * HEIGHT * DEPTH);
  for (let z = 0; z < DEPTH; z++) {
    for (let x = 0; x < WIDTH; x++) {
      const top = heightAt(x, z);
      for (let y = 0; y < top; y++)
        cells[placeOf(x, y, z)] = y === top - 1 ? 3 : y > top - 5 ? 2 : 1;
    }
  }
  return cells;
}

/** It has every advantage: one dense array, output made in advance, and no tables or callbacks. */
export class Regrouper {
  records = [0, 1, 2, 3].map(() => new Float32Array(10 * 200_000).fill(1));
  counts = new Int32Array(4);

  constructor(cells) {
    this.cells = cells;
  }

  regroup(minX = 0, maxX = WIDTH, minZ = 0, maxZ = DEPTH, minY = 0, maxY = HEIGHT) {
    const { cells, records, counts } = this;
    const slice = WIDTH * HEIGHT;
    counts.fill(0);
    for (let z = minZ; z < maxZ; z++) {
      for (let y = minY; y < maxY; y++) {
        const inner = y > 0 && y < HEIGHT - 1 && z > 0 && z < DEPTH - 1;
        for (let x = minX, at = placeOf(minX, y, z); x < maxX; x++, at++) {
          const cell = cells[at];
          if (cell === 0) continue;
          const buried =
            inner &&
            x > 0 &&
            x < WIDTH - 1 &&
            cells[at + WIDTH] !== 0 &&
            cells[at - WIDTH] !== 0 &&
            cells[at - 1] !== 0 &&
            cells[at + 1] !== 0 &&
            cells[at - slice] !== 0 &&
            cells[at + slice] !== 0;
          if (buried) continue;
          const out = records[cell];
          const to = 10 * counts[cell]++;
          out[to] = x + 0.5;
          out[to + 1] = y + 0.5;
          out[to + 2] = z + 0.5;
        }
      }
    }
  }
}

/** The way of most voxel engines: each 16³ chunk has its own records, made again when it is edited. */
export class ChunkRegrouper {
  #loop;
  /** By the place of a chunk's first cell. */
  #chunks = new Map();
  #dirty = new Set();

  constructor(cells) {
    this.#loop = new Regrouper(cells);
    for (let at = 0; at < cells.length; at += 16)
      this.#mark(at % WIDTH, Math.floor(at / WIDTH) % HEIGHT, Math.floor(at / WIDTH / HEIGHT));
  }

  #mark(x, y, z) {
    if (x >= 0 && y >= 0 && z >= 0 && x < WIDTH && y < HEIGHT && z < DEPTH)
      this.#dirty.add(placeOf(x & ~15, y & ~15, z & ~15));
  }

  set(x, y, z, cell) {
    if (this.#loop.cells[placeOf(x, y, z)] === cell) return;
    this.#loop.cells[placeOf(x, y, z)] = cell;
    for (const step of [-1, 1]) {
      this.#mark(x + step, y, z);
      this.#mark(x, y + step, z);
      this.#mark(x, y, z + step);
    }
  }

  regroup() {
    const loop = this.#loop;
    for (const at of this.#dirty) {
      const [x, y, z] = [
        at % WIDTH,
        Math.floor(at / WIDTH) % HEIGHT,
        Math.floor(at / WIDTH / HEIGHT),
      ];
      if (!this.#chunks.has(at))
        this.#chunks.set(at, {
          records: loop.records.map(() => new Float32Array(10 * 1024).fill(1)),
          counts: new Int32Array(4),
        });
      Object.assign(loop, this.#chunks.get(at)).regroup(x, x + 16, z, z + 16, y, y + 16);
    }
    this.#dirty.clear();
  }

  allRecords(cell) {
    return [...this.#chunks.values()].flatMap(({ records, counts }) => [
      ...records[cell].subarray(0, 10 * counts[cell]),
    ]);
  }
}
