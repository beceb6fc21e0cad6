import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, InstancedRenderContext, memoryUsage } from '../web/index.js';
import { SOAK, throwsError } from './support/checks.js';
import { Replica } from './support/replica.js';
import { AHEAD, growHeap } from './support/scenes.js';
import { oneMesh, positionsIn, recorder } from './support/worlds.js';

/** Cells along x, from 0. */
function rowOf(cells, options) {
  const grid = new CellGrid(options);
  grid.setRegion([0, 0, 0], [cells.length, 1, 1], cells);
  return grid;
}

const contextWith = (options) =>
  new InstancedRenderContext({ getMeshesAndMaterial: oneMesh, ...options });

function render(context, grid, box) {
  const renderer = recorder();
  if (box) context.renderVolumeInstanced(box, grid, renderer);
  else context.renderInstanced(grid, renderer);
  return renderer.draws;
}

const counts = (draws) => draws.map(({ group }) => group.count);

test('a cell is a white instance at its centre, scaled to fill it', () => {
  const [{ group }] = render(
    contextWith(),
    rowOf([0, 5], { cellSize: [2, 1, 4], origin: [10, 0, 0] }),
  );
  assert.equal([...group.pack()], [13, 0.5, 2, 2, 1, 4, 1, 1, 1, 1]);
});

test('keys share draws, in order of their smallest cell, one for each sub-mesh; air draws nothing', () => {
  const meshes = {
    odd: [
      ['trunk', 'bark'],
      ['crown', 'leaf'],
    ],
    even: [['rock', 'grey']],
    air: [],
  };
  const getKey = (cell) => (cell === 1 ? 'air' : cell % 2 ? 'odd' : 'even');
  const context = contextWith({ getKey, getMeshesAndMaterial: (cell) => meshes[getKey(cell)] });
  const grid = rowOf([8, 1, 5, 9, 6, 7]);
  const draws = render(context, grid);
  assert.equal(
    draws.map(({ mesh, material, group }) => `${mesh} ${material} ${group.count}`),
    ['trunk bark 3', 'crown leaf 3', 'rock grey 2'],
  );
  grid.set(0, 0, 0, 2);
  const next = render(context, grid);
  assert.equal(
    next.map(({ mesh }) => mesh),
    ['rock', 'trunk', 'crown'],
  );
  assert.is(next[0].group, draws[2].group);
});

test('each callback is asked once for each value, key or cell, until invalidate()', () => {
  const asked = { key: 0, meshes: 0, opaque: 0, transform: 0 };
  const context = contextWith({
    getKey: (cell) => (asked.key++, cell % 2),
    getMeshesAndMaterial: (cell) => (asked.meshes++, oneMesh(cell)),
    isOpaque: () => (asked.opaque++, true),
    getTransform: () => void asked.transform++,
  });
  const grid = rowOf([1, 2, 3, 3, 3]);
  render(context, grid);
  render(context, grid);
  assert.equal(asked, { key: 3, meshes: 2, opaque: 3, transform: 5 });
  grid.set(9, 0, 0, 3);
  render(context, grid);
  assert.equal(asked, { key: 3, meshes: 2, opaque: 3, transform: 6 });
  context.invalidate();
  render(context, grid);
  assert.equal(asked, { key: 6, meshes: 4, opaque: 6, transform: 12 });
});

test('a key keeps its group through invalidate()', () => {
  const [context, grid] = [contextWith(), rowOf([0, 0, 5])];
  render(context, grid);
  grid.setRegion([0, 0, 0], [2, 1, 1], [2, 3]);
  const before = render(context, grid);
  for (const cell of [7, 8, 9]) {
    grid.set(-1, 0, 0, cell);
    context.invalidate();
    const draws = render(context, grid);
    assert.equal(counts(draws), [1, 1, 1, 1]);
    before.forEach(({ group }, k) => assert.is(draws[k].group, group));
  }
});

test('a moving volume asks only about the cells that entered', () => {
  let asked = 0;
  const context = contextWith({ getTransform: () => void asked++ });
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [40, 3, 40], 1);
  render(context, grid, { min: [5, 0, 5], max: [24.5, 9, 24.5] });
  render(context, grid, { min: [6, 0, 5], max: [25.5, 9, 24.5] });
  assert.is(asked, 20 * 3 * 20 + 3 * 20);
});

test('all 65,535 values can be in use at once', () => {
  const grid = new CellGrid();
  grid.setRegion(
    [0, 0, 0],
    [256, 1, 256],
    Uint16Array.from({ length: 65536 }, (_, i) => i),
  );
  const draws = render(contextWith({ getKey: (cell) => cell >> 14 }), grid);
  assert.equal(counts(draws), [16383, 16384, 16384, 16384]);
});

test('a frame looks at the groups in view, and not at every value that was ever seen', () => {
  const grid = new CellGrid();
  grid.setRegion(
    [0, 0, 0],
    [3000, 1, 1],
    Uint16Array.from({ length: 3000 }, (_, i) => 3000 - i),
  );
  const context = new InstancedRenderContext({ getMeshesAndMaterial: oneMesh });
  const renderer = recorder();
  context.renderInstanced(grid, renderer);
  let looks = 0;
  for (const { group } of renderer.draws.splice(0))
    Object.defineProperty(group, 'count', { get: () => ++looks });
  context.renderVolumeInstanced({ min: [10, 0, 0], max: [12, 1, 1] }, grid, renderer);
  assert.equal(
    renderer.draws.map(({ mesh }) => mesh),
    [2988, 2989, 2990],
  );
  assert.ok(looks <= 3, `${looks} groups`);
});

test('getTransform changes the matrix in place, or returns one', () => {
  const given = Array.from({ length: 16 }, (_, k) => k);
  const getTransform = (position, cell, matrix) =>
    cell === 2 ? given : void (matrix[13] += position[0]);
  const [one, two] = render(contextWith({ getTransform }), rowOf([1, 2], { cellSize: [4, 2, 6] }));
  assert.equal([...one.group.pack()], [4, 0, 0, 0, 0, 2, 0, 0, 0, 0, 6, 0, 2, 3, 3, 1]);
  assert.equal([...two.group.pack()], given);
  assert.equal(
    two.group.drawInfo().attributes.map(({ name, size }) => [name, size]),
    [['matrix', 16]],
  );
});

test('a volume takes the cells that its closed box touches', () => {
  const drawn = (min, max, options) =>
    counts(
      render(contextWith(), rowOf([1], options), { min: [min, min, min], max: [max, max, max] }),
    ).length;
  assert.equal([drawn(-0.9, -0.1), drawn(-1, 0), drawn(0.99, 2), drawn(1, 2)], [0, 1, 1, 0]);
  assert.equal(
    [drawn(-Infinity, Infinity), drawn(Infinity, Infinity), drawn(-1e300, -1e299)],
    [1, 0, 0],
  );
});

test('a frustum leaves out chunks that are out of sight, unless the margin reaches in', () => {
  const grid = new CellGrid();
  grid.set(0, 0, -20, 1);
  grid.set(0, 0, 100, 1);
  const seen = (margin) => {
    const renderer = recorder();
    contextWith({ margin }).renderVisibleInstanced(AHEAD, grid, renderer);
    return counts(renderer.draws);
  };
  assert.equal([seen(0), seen(101)], [[1], [2]]);
});

test('digging on a chunk border uncovers the neighbours in the next chunks, for a small upload', () => {
  const grid = new CellGrid();
  grid.fill([-40, -40, -40], [40, 40, 40], 1);
  const context = contextWith({ isOpaque: () => true });
  const [{ group }] = render(context, grid);
  const [replica, before] = [new Replica(group), new Set(positionsIn(group))];
  assert.is(replica.check(), 40 ** 3 - 38 ** 3);
  grid.set(-16, -17, -16, 0);
  render(context, grid);
  assert.equal(
    positionsIn(group).filter((at) => !before.has(at)),
    [
      '-14.5,-16.5,-15.5',
      '-15.5,-15.5,-15.5',
      '-15.5,-16.5,-14.5',
      '-15.5,-16.5,-16.5',
      '-15.5,-17.5,-15.5',
      '-16.5,-16.5,-15.5',
    ],
  );
  assert.ok(replica.check() <= 64);
  const { version } = group;
  render(context, grid);
  assert.is(group.version, version);
});

test('a frame has at most 64 calls, but only once frames have been started', () => {
  const [context, grid] = [contextWith(), rowOf([1])];
  const groups = (calls) =>
    new Set(Array.from({ length: calls }, () => render(context, grid)[0].group));
  assert.is(groups(100).size, 1);
  context.resetFrameBuffers();
  const first = [...groups(64)];
  assert.is(first.length, 64);
  throwsError(() => render(context, grid), RangeError, /resetFrameBuffers/);
  context.resetFrameBuffers();
  assert.ok([...groups(64)].every((group, k) => group === first[k]));
});

test('memory is flat over thousands of frames, with and without resets', () => {
  for (const resets of [false, true]) {
    const [context, grid] = [contextWith({ isOpaque: () => true }), new CellGrid()];
    grid.fill([0, 0, 0], [100, 4, 8], 1);
    const after = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        if (resets) context.resetFrameBuffers();
        grid.set(frame % 100, 3, 4, (frame / 100) & 1);
        grid.set(frame % 100, 40, 4, (frame / 100) & 1);
        render(context, grid, { min: [frame % 100, 0, 0], max: [(frame % 100) + 20, 50, 9] });
      }
      return memoryUsage().usedBytes;
    };
    const warm = after(400);
    assert.ok(after(3000 * SOAK) <= warm + 64);
  }
});

test('a malformed or throwing callback leaves the groups as they were, and all goes on', () => {
  const faults = [
    ['getKey', () => undefined, TypeError],
    ['isOpaque', () => 'yes', TypeError],
    ['getMeshesAndMaterial', () => null, TypeError],
    ['getMeshesAndMaterial', () => ['mesh', 'material'], TypeError],
    ['getMeshesAndMaterial', () => [['mesh']], TypeError],
    ['getTransform', () => [1, 2, 3], RangeError],
    ['getTransform', () => null, TypeError],
    ['getTransform', (_position, _cell, matrix) => void (matrix[5] = NaN), RangeError],
    ...['getKey', 'isOpaque', 'getMeshesAndMaterial', 'getTransform'].map((name) => [
      name,
      () => JSON.parse(name),
      SyntaxError,
    ]),
  ];
  for (const [name, faulty, Type] of faults) {
    const sound = {
      getKey: (cell) => cell,
      isOpaque: () => true,
      getMeshesAndMaterial: oneMesh,
      getTransform() {},
    };
    let callback = sound[name];
    const context = contextWith({ ...sound, [name]: (...args) => callback(...args) });
    const grid = rowOf([1, 1]);
    const [{ group }] = render(context, grid);
    const before = [group.version, positionsIn(group)];
    grid.set(0, 0, 0, 2);
    callback = faulty;
    throwsError(() => render(context, grid), Type, Type === SyntaxError ? /./ : new RegExp(name));
    assert.equal([group.version, positionsIn(group)], before);
    callback = sound[name];
    assert.equal(counts(render(context, grid)), [1, 1]);
  }
});

test('a callback may allocate, edit or clear the grid, and invalidate', () => {
  for (const name of ['getKey', 'getTransform']) {
    const grid = new CellGrid();
    grid.fill([0, 0, 0], [40, 1, 1], 1);
    let meddle = () => {
      meddle = () => {};
      growHeap();
      grid.clear();
      grid.fill([30, 0, 0], [30, 1, 1], 2);
      if (name === 'getKey') context.invalidate();
    };
    const context = contextWith({
      [name]: (cell) => (meddle(), name === 'getKey' ? cell : undefined),
    });
    render(context, grid);
    const draws = render(context, grid);
    assert.equal([draws.map(({ mesh }) => mesh), counts(draws)], [[2], [30]]);
  }
});

test('a callback cannot render with, reset or dispose of its own context, nor use a disposed grid', () => {
  const grid = rowOf([1]);
  let meddle;
  const context = contextWith({ getKey: (cell) => (meddle(), cell) });
  for (meddle of [
    () => render(context, grid),
    () => context.resetFrameBuffers(),
    () => context.dispose(),
  ]) {
    throwsError(() => render(context, grid), Error, /inside a render call/);
  }
  meddle = () => grid.dispose();
  throwsError(() => render(context, grid), Error, /CellGrid has been disposed/);
  assert.equal(counts(render(context, rowOf([1, 1]))), [2]);
});

test.run();
