import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Box3, Ray, Vector3 } from 'three';
import { CellGrid, memoryUsage } from '../web/index.js';
import { near, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { ModelledGrid, randomFrame } from './support/worlds.js';

const LIMIT = 2 ** 23;

test('cells and regions match a Map under random edits', () => {
  for (let seed = 0; seed < 8 * SOAK; seed++) {
    const random = seeded(seed);
    const world = new ModelledGrid();
    for (let round = 0; round < 40; round++) {
      world.editAtRandom(random, [1, 2, 65535]);
      assert.is(world.grid.count, world.cells.size);
      const [min, size] = [[0, 1, 2].map(() => random.integer(-20, 10)), [18, 7, 9]];
      const expected = Array.from(ModelledGrid.places(min, size), (at) => world.get(at));
      assert.equal([...world.grid.getRegion(min, size)], expected);
      assert.is(world.grid.get(...min), expected[0]);
    }
    world.grid.dispose();
  }
});

test('memory follows the filled chunks, however far apart', () => {
  const grid = new CellGrid();
  const empty = memoryUsage().usedBytes;
  grid.set(-LIMIT, -LIMIT, -LIMIT, 1);
  grid.set(LIMIT - 1, LIMIT - 1, LIMIT - 1, 2);
  grid.setRegion([0, 0, 0], [64, 64, 64], new Uint16Array(64 ** 3));
  assert.ok(memoryUsage().usedBytes - empty < 24_000);
  grid.fill([-LIMIT, -LIMIT, -LIMIT], [2 * LIMIT, 2 * LIMIT, 2 * LIMIT], 0);
  assert.is(grid.count, 0);
  assert.ok(memoryUsage().usedBytes <= empty);
  grid.fill([0, 0, 0], [64, 64, 64], 1);
  assert.ok(memoryUsage().usedBytes - empty < 2.1 * 64 ** 3);
});

test('bad blocks are refused before the heap grows, and leave the grid as it was', () => {
  const grid = new CellGrid();
  grid.set(0, 0, 0, 7);
  const { heapBytes } = memoryUsage();
  throwsError(() => grid.fill([0, 0, 0], [1e6, 1e6, 1e6], 1), RangeError, /out of memory/);
  throwsError(() => grid.fill([0, 0, 0], [50_000, 1, 50_000], 1), RangeError, /out of memory/);
  throwsError(() => grid.getRegion([0, 0, 0], [1e6, 1e6, 1e6]), RangeError, /out of memory/);
  throwsError(() => grid.fill([LIMIT - 1, 0, 0], [2, 1, 1], 1), RangeError, /size\[0\]/);
  throwsError(
    () => grid.setRegion([0, 0, 0], [2, 1, 1], [1]),
    RangeError,
    /cells.length must be 2/,
  );
  throwsError(
    () => grid.setRegion([0, 0, 0], [2, 1, 1], new Uint32Array([1, 65536])),
    RangeError,
    /cells\[1\]/,
  );
  throwsError(() => grid.set(LIMIT, 0, 0, 1), RangeError, /x must/);
  assert.equal([grid.count, grid.get(0, 0, 0), memoryUsage().heapBytes], [1, 7, heapBytes]);
});

test('a ray gives the cell, the face entered and the distance in world units', () => {
  const grid = new CellGrid({ cellSize: [2, 1, 2], origin: [10, 0, 0] });
  grid.set(-3, 0, 0, 9);
  const cell = { x: -3, y: 0, z: 0, cell: 9 };
  assert.equal(grid.raycast([10, 0.5, 1], [-5, 0, 0]), { ...cell, normal: [1, 0, 0], distance: 4 });
  assert.equal(grid.raycast([5, -2, 1], [0, 1, 0], { maxDistance: 2 }), {
    ...cell,
    normal: [0, -1, 0],
    distance: 2,
  });
  assert.equal(grid.raycast([5, 0.5, 1], [0, 1, 0]), { ...cell, normal: [0, 0, 0], distance: 0 });
  assert.is(grid.raycast([5, -2, 1], [0, 1, 0], { maxDistance: 1.9 }), null);
});

test('a cell owns its lower faces and not its upper ones', () => {
  const grid = new CellGrid();
  grid.set(5, 0, 0, 1);
  assert.is(grid.raycast([0, 0, 0], [1, 0, 0]).distance, 5);
  assert.is(grid.raycast([0, 1, 0], [1, 0, 0]), null);
  assert.equal(grid.raycast([6, 0.5, 0.5], [-1, 0, 0]).normal, [1, 0, 0]);
  assert.is(grid.raycast([6, 0.5, 0.5], [1, 0, 0]), null);
});

test('so it does where the faces are not exact in binary', () => {
  const grid = new CellGrid({ cellSize: [0.1, 1, 1], origin: [0.3, 0, 0] });
  grid.fill([-200, 0, 0], [400, 1, 1], 1);
  const below = (x) => grid.raycast([x, 5, 0.5], [0, -1, 0]).x;
  for (let x = -199; x < 200; x++) {
    const face = 0.3 + x * 0.1;
    assert.equal([below(face), below(face - Math.abs(face) * 2 ** -52)], [x, x - 1]);
  }
});

// Walking these cell by cell would take many minutes.
test('rays cross millions of empty cells at once, and from outside the grid', () => {
  const grid = new CellGrid();
  assert.is(grid.raycast([0, 0, 0], [1, 2, 3]), null);
  grid.set(0, 0, 0, 1);
  grid.set(8e6, 8e6, 8e6, 2);
  for (let round = 0; round < 2000; round++) {
    assert.is(grid.raycast([1.5, 1.5, 1.5], [1, 1, 1]).cell, 2);
    assert.is(grid.raycast([1.5, 1.5, 1.5], [1, 1, 0.9]), null);
  }
  assert.is(grid.raycast([-1e12, 0.5, 0.5], [1, 0, 0]).distance, 1e12);
  assert.is(grid.raycast([0.5, 1e12, 0.5], [0, -1, 0]).distance, 1e12 - 1);
  assert.is(grid.raycast([1e300, 1e300, 0.5], [1, 0, 0]), null);
});

test('rays match three.js under random edits', () => {
  let hits = 0;
  for (let seed = 0; seed < 10 * SOAK; seed++) {
    const random = seeded(seed);
    const world = new ModelledGrid(randomFrame(random));
    for (let round = 0; round < 25; round++) {
      world.editAtRandom(random, [1, 2]);
      const origin = world.corner(
        random.vector(-1, 1).map((value) => value * random.pick([20, 20, 900])),
      );
      const [target] = random.pick([[[0, 0, 0]], ...world.entries()]);
      const direction = world
        .corner(target)
        .map((value, k) => value - origin[k] + random.between(-2, 2));
      const ray = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
      let expected = null;
      for (const [at, cell] of world.entries()) {
        const box = new Box3().setFromArray([...world.corner(at), ...world.corner(at, 1)]);
        const point = box.containsPoint(ray.origin)
          ? ray.origin
          : ray.intersectBox(box, new Vector3());
        const distance = point?.distanceTo(ray.origin);
        if (distance < (expected?.distance ?? Infinity)) expected = { at, cell, distance, point };
      }
      const hit = world.grid.raycast(origin, direction);
      assert.equal(
        hit && [hit.x, hit.y, hit.z, hit.cell],
        expected && [...expected.at, expected.cell],
      );
      if (!hit?.distance) continue;
      hits++;
      near(hit.distance, expected.distance);
      const axis = hit.normal.findIndex(Boolean);
      near(
        expected.point.getComponent(axis),
        world.corner(expected.at, hit.normal[axis] > 0 ? 1 : 0)[axis],
      );
    }
  }
  assert.ok(hits > 40, `${hits} hits`);
});

test.run();
