/** Holds each grid call to the size of its job, by the steps that this build of the core counts. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { core } from '../../web/core/core.js';
import { CellGrid, InstancedRenderContext } from '../../web/index.js';
import { call, CALLS, disposeWorld, makeWorld } from '../support/everything.js';
import { oneMesh, recorder } from '../support/worlds.js';

function workOf(action) {
  core.ib_take_grid_work();
  action();
  return core.ib_take_grid_work();
}

/** A cell in each of 2,000 sectors, well away from where the table's calls work. */
function scatter(grid, cell) {
  for (let k = 0; k < 2000; k++)
    grid.set(256 * (9 + (k % 50)), 9000, 256 * Math.floor(k / 50), cell);
}

const BURDENS = {
  'a large world': ({ grid }) => scatter(grid, 1),
  'a long history': ({ grid }) => [1, 0].forEach((cell) => scatter(grid, cell)),
};
/** The job of these is every cell that there is. */
const WHOLE_GRID = ['grid.clear', 'grid.serialize', 'CellGrid.deserialize'];

test('after a small edit, no call does more for a large world or a long history', () => {
  const names = Object.keys(CALLS).filter((name) => /^(grid|context|CellGrid)\./.test(name));
  const workIn = (name, burden) => {
    const world = makeWorld();
    const { grid } = world;
    assert.ok(grid.version);
    burden(world);
    if (name !== 'grid.clear') call(world, name);
    const { version } = grid;
    grid.set(1, 1, 1, 9);
    const args = name === 'grid.chunks' ? [version] : CALLS[name](world);
    const work = workOf(() => call(world, name, args)?.dispose?.());
    disposeWorld(world);
    return work;
  };
  for (const name of names) {
    const usual = workIn(name, () => {});
    for (const [label, burden] of Object.entries(BURDENS)) {
      if (label === 'a large world' && WHOLE_GRID.includes(name)) continue;
      const work = workIn(name, burden);
      assert.ok(work < 2 * usual + 100, `${name} in ${label}: ${work} steps, not ${usual}`);
    }
  }
});

test('a sweep through ten times the passable values takes about ten times the steps', () => {
  const workThrough = (values, shape) => {
    const [grid, size] = [new CellGrid(), shape(values)];
    grid.setRegion(
      [0, 0, 0],
      size,
      Uint16Array.from({ length: values }, (_, i) => 1 + i),
    );
    const box = { min: [-2, 0, 0], max: [-1, size[1], size[2]] };
    const isSolid = (cell) => cell === values;
    return workOf(() => assert.is(grid.sweepBox(box, [2e4, 0, 0], { isSolid }).cell, values));
  };
  // One behind another, and all met at the same moment.
  for (const shape of [(count) => [count, 1, 1], (count) => [1, 100, count / 100]]) {
    const [few, many] = [1000, 10_000].map((values) => workThrough(values, shape));
    assert.ok(few > 1000 && many < 20 * few, `${few} and ${many} steps`);
  }
});

test('a slanting sweep costs its length, and not the box around its way', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [4096, 16, 4096], 1);
  const box = { min: [0, 5, 0], max: [1, 6, 1] };
  const [short, long] = [500, 4000].map((way) =>
    workOf(() => assert.is(grid.sweepBox(box, [way, 0, way], { isSolid: () => false }), null)),
  );
  assert.ok(long < 12 * short, `${short} and ${long} steps`);
  grid.dispose();
});

test('a frame looks again only at the chunks that differ, after a large write or a flood of edits', () => {
  const [grid, size] = [new CellGrid(), [512, 1, 512]];
  const context = new InstancedRenderContext({ getMeshesAndMaterial: oneMesh });
  const frame = () => workOf(() => context.renderInstanced(grid, recorder()));
  grid.fill([0, 0, 0], size, 1);
  const whole = frame();
  grid.setRegion([0, 0, 0], size, grid.getRegion([0, 0, 0], size).with(9000, 2));
  assert.ok(frame() < whole / 50);

  for (let edit = 0; edit < 5000; edit++) grid.set(5, 0, 5, 1 + (edit % 3));
  const flooded = frame();
  assert.ok(flooded < whole / 50, `${flooded} steps, and ${whole} for a first frame`);
});

test.run();
