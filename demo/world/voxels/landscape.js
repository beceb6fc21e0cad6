import { Box3, MathUtils, Vector3 } from 'three';
import { CellGrid } from '../../../web/index.js';
import { noise } from '../noise.js';

/** Groups are drawn in order of value, so water, which blends, comes last. */
export const CELL = {
  underworld: 1,
  bedrock: 2,
  stone: 3,
  dirt: 4,
  sand: 5,
  grass: 6,
  dryGrass: 7,
  snow: 8,
  wood: 9,
  leaves: 10,
  blossom: 11,
  deepWater: 12,
  water: 13,
  waterBlock: 14,
};

/** @param {number} cell */
export const isSolid = (cell) => cell > 0 && cell < CELL.deepWater;
/** @param {number} cell */
export const isWater = (cell) => cell >= CELL.deepWater;

const SIZE = [256, 64, 256];
export const SEA_LEVEL = 14;
/** Where one can go: over the land, with room above it to build. */
export const WORLD = new Box3(
  new Vector3(-SIZE[0] / 2, 0, -SIZE[2] / 2),
  new Vector3(SIZE[0] / 2, 4 * SIZE[1], SIZE[2] / 2),
);

/**
 * Only a lake's top cells are drawn.
 * @param {number} y
 */
export const lakeCellAt = (y) => (y === SEA_LEVEL ? CELL.water : CELL.deepWater);

/**
 * @param {number} x
 * @param {number} z
 */
function heightAt(x, z) {
  const peaks = Math.max(noise(x, z, 61), 0) ** 2;
  const height = 17 + 20 * noise(x, z, 43) + 5 * noise(x, z, 13) + 70 * peaks;
  return MathUtils.clamp(Math.round(height), 9, SIZE[1] - 1);
}

/**
 * @param {number} height
 * @param {number} chance from 0 to 1, to fray the borders
 */
function surfaceAt(height, chance) {
  if (height <= SEA_LEVEL + 1) return CELL.sand;
  if (height > 33 + 2 * chance) return CELL.snow;
  if (height > 26 + 3 * chance) return CELL.stone;
  return chance < 0.3 ? CELL.dryGrass : CELL.grass;
}

/**
 * @param {CellGrid} grid
 * @param {number[]} root
 * @param {number} foliage
 */
function growTree(grid, [x, y, z], foliage) {
  grid.fill([x - 2, y + 3, z - 1], [5, 2, 3], foliage);
  grid.fill([x - 1, y + 3, z - 2], [3, 2, 5], foliage);
  grid.fill([x - 1, y + 5, z - 1], [3, 1, 3], foliage);
  grid.fill([x, y, z], [1, 4, 1], CELL.wood);
}

/** Hills, lakes and trees, centred on x = z = 0. */
export function createLandscape() {
  const [width, tall, depth] = SIZE;
  const corner = [-width / 2, 0, -depth / 2];
  const cells = new Uint16Array(width * tall * depth);
  const roots = [];
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      const height = heightAt(x, z);
      const chance = MathUtils.seededRandom((z * width + x) * 7919);
      const surface = surfaceAt(height, chance);
      const soil = surface === CELL.grass || surface === CELL.dryGrass ? CELL.dirt : surface;
      for (let y = 0; y <= Math.max(height, SEA_LEVEL); y++) {
        let cell = y === 0 ? CELL.bedrock : CELL.stone;
        if (y > height) cell = lakeCellAt(y);
        else if (y > height - 3) cell = y === height ? surface : soil;
        cells[x + width * (y + tall * z)] = cell;
      }
      if (soil === CELL.dirt && chance < 0.009)
        roots.push([corner[0] + x, height + 1, corner[2] + z]);
    }
  }
  const grid = new CellGrid();
  grid.setRegion(corner, SIZE, cells);
  // It is never drawn, but buries the bedrock's underside.
  grid.fill([corner[0], -1, corner[2]], [width, 1, depth], CELL.underworld);
  roots.forEach((root, k) => growTree(grid, root, k % 4 ? CELL.leaves : CELL.blossom));
  return grid;
}
