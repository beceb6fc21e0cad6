/** What a context's records carry, and that its memory follows what is in view. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, InstancedRenderContext, memoryUsage } from '../web/index.js';
import { throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { ModelledGrid, oneMesh, recorder } from './support/worlds.js';

function drawsOf(context, grid) {
  const renderer = recorder();
  context.renderInstanced(grid, renderer);
  return renderer.draws;
}

test('a palette is one draw, whose records have each cell’s colour and value through edits', () => {
  const colorOf = (cell) => [cell / 256, 0.5, 1, ...(cell % 2 ? [0.25] : [])];
  const palette = Array.from({ length: 255 }, (_, k) => k + 1);
  for (const getTransform of [undefined, () => {}]) {
    const [random, world, asked] = [seeded(3), new ModelledGrid(), []];
    const context = new InstancedRenderContext({
      getKey: () => 0,
      getMeshesAndMaterial: oneMesh,
      getColor: (cell) => (asked.push(cell), colorOf(cell)),
      cellAttribute: true,
      getTransform,
    });
    for (let round = 0; round < 20; round++) {
      world.editAtRandom(random, palette);
      const draws = drawsOf(context, world.grid);
      assert.is(draws.length, Math.sign(world.cells.size));
      if (!draws.length) continue;
      const { group } = draws[0];
      const names = group.drawInfo().attributes.map(({ name }) => name);
      assert.equal(names, [
        ...(getTransform ? ['matrix'] : ['position', 'scale']),
        'color',
        'cell',
      ]);
      const [matrices, colors, cells] = ['matrix', 'color', 'cell'].map((name) =>
        group.getColumn(name),
      );
      assert.is(cells.length, world.cells.size);
      cells.forEach((cell, i) => {
        assert.is(
          cell,
          world.get([...matrices.subarray(16 * i + 12, 16 * i + 15)].map(Math.floor)),
        );
        assert.is(
          colors.subarray(4 * i, 4 * i + 4).join(),
          [...colorOf(cell), 1].slice(0, 4).join(),
        );
      });
    }
    assert.ok(asked.length > 100 && new Set(asked).size === asked.length);
  }
});

test('a bad colour names its cell', () => {
  const grid = new CellGrid();
  grid.set(0, 0, 0, 7);
  for (const color of [0xff0000, [1, 1], [1, 1, NaN]]) {
    const context = new InstancedRenderContext({
      getMeshesAndMaterial: oneMesh,
      getColor: () => color,
    });
    assert.throws(() => drawsOf(context, grid), /getColor\(7\)/);
  }
});

test('invalidate(box) asks again about just the cells that the box touches', () => {
  const grid = new CellGrid({ cellSize: [2, 2, 2] });
  grid.fill([-20, 0, 0], [40, 2, 1], 1);
  let [asked, lift, keys] = [[], 0, 0];
  const context = new InstancedRenderContext({
    getMeshesAndMaterial: (cell) => (keys++, oneMesh(cell)),
    getTransform(position, _cell, matrix) {
      asked.push(position.join());
      matrix[13] += lift;
    },
  });
  drawsOf(context, grid);
  [asked, lift] = [[], 100];
  context.invalidate({ min: [-1, 0, -Infinity], max: [2, 1, Infinity] });
  const [{ group }] = drawsOf(context, grid);
  assert.equal([asked.sort(), keys, group.count], [['-1,1,1', '1,1,1', '3,1,1'], 1, 80]);
  assert.is(group.getColumn('matrix').filter((value) => value === 101).length, 3);
});

test('every value that there is can be drawn at once', () => {
  const grid = new CellGrid();
  grid.setRegion(
    [0, 0, 0],
    [256, 256, 1],
    Uint16Array.from({ length: 65536 }, (_, i) => i),
  );
  const draws = drawsOf(new InstancedRenderContext({ getMeshesAndMaterial: oneMesh }), grid);
  assert.is(draws.length, 65535);
  assert.ok(draws.every(({ mesh, group }, k) => mesh === k + 1 && group.count === 1));
});

test('a render that is too large is refused before any matrix is asked for, and keeps nothing', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [512, 128, 512], 1);
  let asked = 0;
  const context = new InstancedRenderContext({
    getMeshesAndMaterial: oneMesh,
    getTransform: () => void asked++,
  });
  const before = memoryUsage().usedBytes;
  throwsError(() => drawsOf(context, grid), RangeError, /out of memory/);
  assert.is(asked, 0);
  assert.ok(memoryUsage().usedBytes - before < 1e5);
  const renderer = recorder();
  context.renderVolumeInstanced({ min: [0, 0, 0], max: [1.5, 0.5, 0.5] }, grid, renderer);
  assert.is(renderer.draws[0].group.count, 2);
});

test('a context’s memory follows what is in view, and not where it has been', () => {
  const grid = new CellGrid();
  const regions = Array.from({ length: 60 }, (_, k) => 100 * k);
  regions.forEach((x, k) => grid.fill([x, 0, 0], [64, 16, 64], k + 1));
  const context = new InstancedRenderContext({ getMeshesAndMaterial: oneMesh });
  const before = memoryUsage().usedBytes;
  const used = regions.map((x) => {
    context.renderVolumeInstanced({ min: [x, 0, 0], max: [x + 70, 20, 70] }, grid, recorder());
    return memoryUsage().usedBytes - before;
  });
  assert.ok(Math.max(...used) < 2 * used[0], `${used[0]} bytes, and then ${Math.max(...used)}`);
  context.renderVolumeInstanced({ min: [0, 0, 0], max: [1, 1, 1] }, grid, recorder());
  assert.ok(memoryUsage().usedBytes - before < used[0] / 10);
});

test.run();
