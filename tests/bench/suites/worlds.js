/** That a grid's time and memory follow what is in view, and not the size of the world. */
import { Matrix4, PerspectiveCamera } from 'three';
import { CellGrid, InstancedRenderContext, memoryUsage } from '../../../web/index.js';
import { agree, budget, overhead } from '../measure.js';

const getMeshesAndMaterial = (cell) => [[cell, null]];

function* tileMap() {
  const tiles = Uint16Array.from({ length: 2048 ** 2 }, (_, i) => 1 + (i % 251));
  const [used, grid] = [memoryUsage().usedBytes, new CellGrid()];
  grid.setRegion([0, 0, 0], [2048, 1, 2048], tiles);
  yield budget(
    'memory a cell, one-layer tile map',
    (memoryUsage().usedBytes - used) / tiles.length,
    4,
    'B',
  );
  grid.dispose();
}

/** A slab 32 high, with a camera that turns in the middle of it. */
function makeWorld(side) {
  const grid = new CellGrid();
  grid.fill([-side / 2, 0, -side / 2], [side, 32, side], 1);
  const context = new InstancedRenderContext({ getMeshesAndMaterial, isOpaque: () => true });
  const [camera, matrix] = [new PerspectiveCamera(60, 1.5, 0.5, 100).translateY(40), new Matrix4()];
  const frame = () => {
    camera.rotateY(0.02).updateMatrixWorld();
    let drawn = 0;
    const renderer = { drawMeshInstanced: (_, group) => (drawn += group.count) };
    context.renderVisibleInstanced(
      matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
      grid,
      renderer,
    );
    return drawn;
  };
  const rays = () => {
    for (let k = 0; k < 100; k++)
      agree(!grid.raycast([0, 33, 0], [Math.cos(k), 0.3, Math.sin(k)]), 'the sky');
  };
  return { frame, rays, dispose: () => [context.dispose(), grid.dispose()] };
}

function* largerWorld() {
  const worlds = [4096, 1024].map(makeWorld);
  agree(worlds[0].frame() === worlds[1].frame(), 'the cells in view');
  for (const [work, job] of [
    ['a turning frame', 'frame'],
    ['100 rays at the sky', 'rays'],
  ]) {
    const [large, small] = worlds.map((world) => ({ run: world[job], samples: 63, warmups: 20 }));
    yield overhead(`${work}, in a world 16× larger`, 1.5, large, 'ours, 1024 × 32 × 1024', small);
  }
  for (const world of worlds) world.dispose();
}

function* manyValues(work, getKey) {
  const [many, few] = [65535, 1024].map((values) => {
    const grid = new CellGrid();
    grid.setRegion(
      [0, 0, 0],
      [256, 1, 256],
      Uint16Array.from({ length: 65536 }, (_, i) => 1 + (i % values)),
    );
    const run = () => {
      const context = new InstancedRenderContext({ getMeshesAndMaterial, getKey });
      context.renderInstanced(grid, { drawMeshInstanced() {} });
      context.dispose();
    };
    return { run, warmups: 2 };
  });
  yield overhead(`first frame, 65,535 values in ${work}`, null, many, 'ours, 1,024 values', few);
}

export function* rows() {
  yield* tileMap();
  yield* largerWorld();
  yield* manyValues('16 draws', (cell) => cell % 16);
  yield* manyValues('a draw each');
}
