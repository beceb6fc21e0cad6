// The index shows only in time and memory. These tests tell by the memory whether there is one, so
// that they know which path they have checked. `make bench` has the times.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage } from '../web/index.js';
import { expectedHit, expectedLevels } from './support/brute-force.js';
import { near, sameBytes, SOAK } from './support/checks.js';
import { seeded } from './support/random.js';
import {
  AHEAD,
  bufferOf,
  CUBE,
  levelsOf,
  ORIGIN,
  randomCamera,
  randomMeshBox,
  randomRow,
  rowsFor,
} from './support/scenes.js';

const used = () => memoryUsage().usedBytes;
const castRays = (buffer, count = 1) => {
  for (let i = 0; i < count; i++) buffer.raycast([0, 500, 0], [0, 1, 0], CUBE);
};

/** A buffer with no room to spare, and the bytes an instance that have been taken since. */
function field(count, options) {
  const random = seeded(count);
  const rows = Array.from({ length: count }, () => randomRow(random));
  const buffer = bufferOf(rows, { capacity: count, ...options });
  const before = used();
  const extraBytes = () => (used() - before) / count;
  return { buffer, random, extraBytes, isIndexed: () => extraBytes() > 25 };
}

test('the first use builds it, in at most 40 bytes an instance, and moves no record', () => {
  for (const count of [600, 20_000]) {
    const { buffer, isIndexed, extraBytes } = field(count);
    const [bytes, { version }] = [buffer.toBytes(), buffer];
    assert.not(isIndexed());
    castRays(buffer);
    assert.ok(isIndexed() && extraBytes() <= 40, `${extraBytes()} bytes`);
    sameBytes(buffer.toBytes(), bytes);
    assert.is(buffer.version, version);
    buffer.dispose();
  }
});

test('colours, attributes and rotations never cost the index', () => {
  const { buffer, isIndexed } = field(5000, { rotation: true, attributes: { phase: 1 } });
  for (let frame = 0; frame < 5; frame++) {
    for (let i = 0; i < buffer.count; i++) {
      buffer.setColor(i, frame, 0, 0);
      buffer.setRotation(i, 0, frame, 0, 1);
    }
    buffer.setColumn('phase', new Float32Array(buffer.count));
    castRays(buffer);
    assert.ok(isIndexed());
  }
  buffer.dispose();
});

test('a crowd that all moves has an index if it is asked often, and none if asked once', () => {
  const { buffer, isIndexed } = field(5000);
  const frames = (count, rays) =>
    Array.from({ length: count }, () => (buffer.edit(), castRays(buffer, rays), isIndexed()));
  assert.equal(frames(200, 1), [true, ...Array(199).fill(false)]);
  assert.equal(frames(3, 2000), [true, true, true]);
  assert.equal(frames(4, 1).slice(1), [false, false, false]);
  castRays(buffer, 200);
  assert.ok(isIndexed(), 'it has come to rest');
  buffer.dispose();
});

test('every way to change a place, a size, layers or validity reaches the index', () => {
  const FAR = { x: 900, y: 0, z: 0 };
  const sweep = (buffer, first, end) => {
    for (let i = first; i < end; i++) buffer.setScale(i, 1, 1, 1);
  };
  const changes = {
    setTransform: (buffer) => buffer.setTransform(70, 900, 0, 0),
    setScale: (buffer) =>
      buffer.setScale(70, 3000, 3000, 1e-3) ?? buffer.setRotation(70, 0, 0, 0, 1),
    setColumn: (buffer) => buffer.setColumn('position', [900, 0, 0], 70),
    edit: (buffer) => buffer.edit(70, 1).set([900, 0, 0]),
    swapRemove: (buffer) => (buffer.addInstances([FAR]), castRays(buffer), buffer.swapRemove(70)),
    'behind a sweep': (buffer) => (sweep(buffer, 75, 90), buffer.setTransform(70, 900, 0, 0)),
    'after a sweep and a query': (buffer) => {
      sweep(buffer, 60, 80);
      castRays(buffer);
      buffer.setTransform(70, 900, 0, 0);
    },
    'after a colour': (buffer) => (
      buffer.setColor(70, 0, 0, 0),
      buffer.setTransform(70, 900, 0, 0)
    ),
    setLayers(buffer) {
      buffer.setTransform(70, 900, 0, 0);
      buffer.setLayers(70, 0);
      castRays(buffer);
      buffer.setLayers(70, 1);
    },
    ...Object.fromEntries(
      Object.entries({
        setRotation: (buffer) => buffer.setRotation(70, 0, 0, 0, 1),
        'a column of rotations': (buffer) => buffer.setColumn('rotation', [0, 0, 0, 1], 70),
      }).map(([name, mend]) => [
        name,
        (buffer) => {
          buffer.edit(70, 1).fill(0, 10).set([900, 0, 0]);
          castRays(buffer);
          mend(buffer);
        },
      ]),
    ),
  };
  for (const [name, change] of Object.entries(changes)) {
    const { buffer, isIndexed } = field(5000, { rotation: true });
    castRays(buffer);
    change(buffer);
    assert.is(buffer.raycast([900, 0, 500], [0, 0, -1], CUBE)?.index, 70, name);
    assert.ok(isIndexed(), name);
    buffer.dispose();
  }
});

test('in a pool parked at one point, a ray through it finds the lowest index', () => {
  for (const rotation of [false, true]) {
    const random = seeded(1);
    const parked = () => ({ ...randomRow(random), x: 3, y: 4, z: 0, sx: 0, sy: 0, sz: 0 });
    const buffer = bufferOf(Array.from({ length: 5000 }, parked), { rotation });
    for (let index = 0; index < 600; index++) {
      assert.equal(buffer.raycast([3, 4, 9], [0, 0, -1], CUBE), { index, distance: 9 });
      assert.is(buffer.raycast([3, 4 + 1e-9, 9], [0, 0, -1], CUBE), null);
      if (index % 2) buffer.setLayers(index, 0);
      else buffer.setTransform(index, index, 50, 0);
    }
    buffer.dispose();
  }
});

test('a world with no valid instance, or with extreme ones, is answered rightly', () => {
  const buffer = new InstanceBuffer();
  buffer.addInstances(new Float32Array(6000).fill(NaN));
  const list = new DrawList(buffer, CUBE, { output: 'indices' });
  list.update(AHEAD);
  assert.is(list.count, 0);
  for (const x of [3e38, -3e38, 1e-44]) buffer.addInstance(x, 0, -5);
  buffer.addInstance(0, 3e38, 3e38, 3e38, 3e38, 3e38);
  list.update(AHEAD);
  assert.equal([...list.indices()], [602]);
  assert.is(
    buffer.raycast(
      [-3e38, 0, 0],
      [0, 0, -1],
      { min: [-1e32, -1, -1], max: [1e32, 1, 1] },
      { maxDistance: 5 },
    )?.index,
    603,
  );
  assert.is(buffer.raycast([1, 0, -5], [1, 0, 0], CUBE).index, 600);
  for (const each of [list, buffer]) each.dispose();
});

test('a write through a view that has been read since cannot hang a depth sort', () => {
  for (const bad of [Infinity, NaN]) {
    const { buffer } = field(3000);
    const list = new DrawList(buffer, CUBE, { output: 'indices', sort: 'back-to-front' });
    const everything = (zoom) => [zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1];
    list.update(everything(1e-3));
    const view = buffer.edit(0, 5);
    list.update(everything(2e-3));
    view.fill(bad);
    list.update(everything(1e-3));
    assert.is(new Set(list.indices()).size, list.count);
    assert.ok(list.count >= 2995);
    for (const each of [list, buffer]) each.dispose();
  }
});

test('a mesh too small for floats still counts under a huge scale', () => {
  const buffer = bufferOf(Array.from({ length: 4 }, () => ({ x: -1e-8, sx: 3e38 })));
  const list = new DrawList(buffer, { min: [-1e-46, -1e-46, -1e-46], max: [1e-46, 1e-46, 1e-46] });
  list.update([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1]);
  assert.is(list.count, 4);
  for (const each of [list, buffer]) each.dispose();
});

/** Each gives a row for the nth round. */
const SCENES = {
  field: (random) => randomRow(random),
  'far from the origin': (random) => randomRow(random, SCENES['far from the origin'].center),
  'with outliers': (random) => ({
    ...randomRow(random),
    ...(!random.below(50) && { y: -(10 ** random.between(3, 30)) }),
  }),
  'with giants': (random) => ({
    ...randomRow(random),
    ...(!random.below(30) && { sx: 10 ** random.between(1, 4) }),
  }),
  'with a pool': (random) => (random.below(3) ? { x: 5, sx: 0, sy: 0, sz: 0 } : randomRow(random)),
  'on a lattice': (random) => ({ x: 10 * random.below(9), z: 10 * random.below(9), y: 0.3 }),
  'that moves on': (random, round) => randomRow(random, [15 * round, 0, 0]),
};
SCENES['far from the origin'].center = [3e6, -1e5, 7e5];

function churn(random, buffer, row) {
  const index = random.below(buffer.count);
  const { x = 0, y = 0, z = 0, sx = 1, sy = 1, sz = 1 } = row;
  const old = buffer.getInstance(index);
  random.pick([
    () => (buffer.swapRemove(index), buffer.addInstances(rowsFor(buffer, [row]))),
    () => (buffer.swapRemove(index), buffer.addInstance(x, y, z, sx, sy, sz)),
    () => buffer.setTransform(index, x, y, z),
    () => buffer.setTransform(index, old.x + random.between(-3, 3), old.y || 0, old.z),
    () => buffer.setScale(index, sx, sy, sz),
    () => buffer.setLayers(index, random.pick([0, 1, 2, 255, 255])),
    () => random.below(9) || (buffer.edit(index, 1)[1] = NaN),
  ])();
}

for (const [name, rowIn] of Object.entries(SCENES)) {
  test(`lists and rays match brute force under heavy churn, in a world ${name}`, () => {
    const center = rowIn.center ?? ORIGIN;
    let [kept, hits] = [0, 0];
    for (let seed = 0; seed < 2 * SOAK; seed++) {
      const random = seeded(seed + name.length);
      const rows = Array.from({ length: 2500 }, () => rowIn(random, 0));
      const buffer = bufferOf(rows, { rotation: seed % 2 === 1 });
      const box = randomMeshBox(random);
      const unindexed = used();
      const levels = random.pick([1, 3, 12]);
      const list = new DrawList(buffer, box, {
        output: 'indices',
        lod: [...Array(levels).keys()].slice(1),
      });
      for (let round = 0; round < 12; round++) {
        // A ray after every few edits keeps the index worth its upkeep.
        for (let edit = 0; edit < 600; edit++) {
          churn(random, buffer, rowIn(random, round));
          if (edit % 15 === 0) castRays(buffer);
        }
        const options = {
          lod: list.lod.map((_, k) => ((k + 1) * 200) / levels + round),
          maxDistance: random.pick([Infinity, 130]),
          sort: random.pick(['none', 'any', 'front-to-back', 'back-to-front']),
          layerMask: random.pick([255, 255, 1, 6]),
        };
        const view = randomCamera(random, center);
        Object.assign(list, options).update(view.matrix.elements, view.eye);
        const label = `seed ${seed}, round ${round}`;
        assert.equal(levelsOf(list), expectedLevels(buffer, box, options, view), label);
        kept += list.count;

        const { x, y, z } = buffer.getInstance(random.below(buffer.count));
        const direction = [x, y || 0, z].map(
          (at, k) => at - view.eye[k] + random.between(-0.3, 0.3),
        );
        // Much further off, a box is smaller than a double's rounding, and neither side can tell.
        const limits = { layerMask: options.layerMask, maxDistance: 1e12 };
        const hit = buffer.raycast(view.eye, direction, box, limits);
        const expected = expectedHit(buffer, view.eye, direction, box, limits);
        assert.is(hit?.index, expected?.index, label);
        if (hit) near(hit.distance, expected.distance, 1e-7);
        if (hit) hits++;
      }
      list.dispose();
      assert.ok(used() - unindexed > 25 * buffer.count, 'the index was not in use');
      buffer.dispose();
    }
    assert.ok(kept > 2000 && hits > 0, `${kept} kept, ${hits} hits`);
  });
}

test.run();
