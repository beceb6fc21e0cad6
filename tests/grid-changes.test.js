/** A grid says what has changed, and a context follows it, whatever came before. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, InstancedRenderContext, memoryUsage } from '../web/index.js';
import { SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { oneMesh, positionsIn, recorder } from './support/worlds.js';

const CHUNK = [16, 16, 16];

const listed = (grid, since) =>
  (
    grid
      .chunks(since)
      .join()
      .match(/-?\d+,-?\d+,-?\d+/g) ?? []
  ).sort();

test('one chunk that is emptied is listed alone, however much was emptied before', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [256, 256, 256], 1);
  const full = grid.version;
  grid.fill([0, 1, 0], [256, 255, 256], 0);
  grid.fill([32, 0, 32], CHUNK, 0);
  const { version } = grid;
  for (let round = 0; round < 2000; round++) {
    for (const cell of [1, 0]) grid.set(40, 0, 40, cell);
  }
  assert.equal(listed(grid, version), ['32,0,32']);
  assert.equal([listed(grid, grid.version).length, listed(grid, full).length], [0, 4096]);
});

test('the chunks since any version are exact, until over 512 of a sector have been emptied since', () => {
  let [exact, rough] = [0, 0];
  for (let seed = 0; seed < 3 * SOAK; seed++) {
    const [grid, random] = [new CellGrid(), seeded(seed)];
    /** By place: the chunk's value, and the versions when it last changed and was last emptied. */
    const chunks = new Map();
    const versions = [grid.version];
    for (let edit = 0; edit < 400; edit++) {
      const min = [0, 1, 2].map(() => random.integer(-2, 8));
      const size = min.map(() => random.integer(1, 7));
      const cell = random.below(3) && random.below(2);
      grid.fill(...[min, size].map((each) => each.map((at) => 16 * at)), cell);
      const { version } = grid;
      for (let k = 0; k < size[0] * size[1] * size[2]; k++) {
        const steps = [k, k / size[0], k / size[0] / size[1]];
        const place = steps
          .map((step, axis) => 16 * (min[axis] + (Math.floor(step) % size[axis])))
          .join();
        const chunk = chunks.get(place) ?? { cell: 0, changed: 0, emptied: 0 };
        if (chunk.cell !== cell)
          chunks.set(place, { cell, changed: version, emptied: cell ? chunk.emptied : version });
      }
      const since = random.pick(versions);
      versions.push(version);
      const changed = [...chunks].filter(([, chunk]) => chunk.changed > since);
      const [expected, found] = [changed.map(([place]) => place).sort(), listed(grid, since)];
      if (changed.filter(([, chunk]) => chunk.emptied > since).length <= 512) {
        assert.equal(found, expected);
        exact++;
      } else {
        assert.is(new Set([...found, ...expected]).size, found.length);
        rough++;
      }
    }
    grid.dispose();
  }
  assert.ok(exact > 300 && rough > 100, `${exact} and ${rough}`);
});

test('what a sector remembers of emptied chunks takes under 6 KB', () => {
  const [before, grid] = [memoryUsage().usedBytes, new CellGrid()];
  const { version } = grid;
  for (let k = 0; k < 4096; k++) {
    for (const cell of [1, 0]) grid.set(16 * (k & 15), k & 240, (k >> 4) & 240, cell);
  }
  assert.ok(memoryUsage().usedBytes - before < 6200, `${memoryUsage().usedBytes - before}`);
  assert.is(listed(grid, version).length, 4096);
});

test('a grid that streams through an endless world keeps a bounded history, and an old version gets all chunks', () => {
  const grid = new CellGrid();
  grid.set(0, -300, 0, 1);
  const oldest = grid.version;
  const travel = (from, to) => {
    for (let step = from; step < to; step++) {
      const { version } = grid;
      grid.set(256 * step, 0, 0, 1);
      grid.set(256 * (step - 1), 0, 0, 0);
      if (step > 1)
        assert.equal(
          listed(grid, version),
          [`${256 * (step - 1)},0,0`, `${256 * step},0,0`].sort(),
        );
    }
    return memoryUsage().usedBytes;
  };
  const [start, early, late] = [travel(0, 0), travel(1, 1000), travel(1000, 20_000)];
  assert.ok(late - start < 2.5 * (early - start), `${start} ${early} ${late}`);
  assert.ok(listed(grid).every((chunk) => listed(grid, oldest).includes(chunk)));
  assert.is(listed(grid).length, 2);
});

test('of a block that is written, only the chunks that differ have changed', () => {
  const [grid, min, size] = [new CellGrid(), [-5, 0, 0], [70, 20, 40]];
  const empty = grid.version;
  grid.clear();
  assert.is(grid.version, empty);

  grid.fill(min, size, 1);
  // This chunk then has an array, though all its cells are the same again.
  for (const cell of [2, 1]) grid.set(3, 3, 3, cell);
  const [{ version }, cells] = [grid, grid.getRegion(min, size)];
  grid.fill(min, size, 1);
  grid.fill([-16, 20, 0], [99, 99, 99], 0);
  grid.setRegion(min, size, cells);
  grid.setRegion(min, size, new Uint16Array(cells.length), { skipEmpty: true });
  assert.is(grid.version, version);

  grid.setRegion(min, size, cells.with(30, 2));
  assert.equal(listed(grid, version), ['16,0,0']);
  const edited = grid.version;
  grid.fill(min, size, 1);
  assert.equal([listed(grid, edited), grid.get(25, 0, 0)], [['16,0,0'], 1]);
});

test('after more edits than the journal holds, a view finds what was emptied in it and beside it', () => {
  const volume = { min: [16, 16, 16], max: [47.5, 31.5, 31.5] };
  const draw = (context, grid) => {
    const renderer = recorder();
    context.renderVolumeInstanced(volume, grid, renderer);
    return renderer.draws.flatMap(({ group }) => positionsIn(group));
  };
  const newContext = () =>
    new InstancedRenderContext({ getMeshesAndMaterial: oneMesh, isOpaque: () => true });
  const [grid, context] = [new CellGrid(), newContext()];
  grid.fill([0, 0, 0], [64, 48, 48], 1);
  let before = draw(context, grid);
  const places = [
    [0, 16, 16],
    [48, 16, 16],
    [16, 0, 16],
    [16, 32, 16],
    [16, 16, 0],
    [16, 16, 32],
    [32, 16, 16],
  ];
  for (const place of places) {
    for (const cell of [0, 1, 0, 1]) {
      grid.fill(place, CHUNK, cell);
      for (let edit = 0; edit < 5000; edit++) grid.set(500, 0, 0, 1 + (edit % 2));
      const drawn = draw(context, grid);
      assert.equal(drawn, draw(newContext(), grid));
      assert.not.equal(drawn, before);
      before = drawn;
    }
  }
});

test('thousands of small invalidations ask about just their cells, also from inside a callback', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [200, 1, 200], 1);
  const invalidateSome = () => {
    for (let k = 0; k < 5000; k++) {
      const point = [(k % 100) + 0.5, 0.5, Math.floor(k / 100) + 0.5];
      context.invalidate({ min: point, max: point });
    }
  };
  let asked = 0;
  const context = new InstancedRenderContext({
    getMeshesAndMaterial: oneMesh,
    getTransform: () => void (asked++ || invalidateSome()),
  });
  for (let frame = 0; frame < 3; frame++) context.renderInstanced(grid, recorder());
  assert.is(asked, 45_000);
  invalidateSome();
  context.renderInstanced(grid, recorder());
  assert.is(asked, 50_000);
});

test('a getTransform that changes its position and not its matrix throws', () => {
  const grid = new CellGrid();
  grid.set(0, 0, 0, 1);
  const render = (getTransform) =>
    new InstancedRenderContext({ getMeshesAndMaterial: oneMesh, getTransform }).renderInstanced(
      grid,
      recorder(),
    );
  render((position, _, matrix) => void (matrix[13] = ++position[1]));
  throwsError(() => render((position) => void position[1]++), RangeError, /changed position/);
});

test.run();
