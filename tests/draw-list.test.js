import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, memoryUsage } from '../web/index.js';
import { expectedLevels } from './support/brute-force.js';
import { sameBytes, SOAK, throwsError } from './support/checks.js';
import { Replica } from './support/replica.js';
import { seeded } from './support/random.js';
import {
  AHEAD,
  ahead,
  bufferOf,
  column,
  CUBE,
  editAtRandom,
  levelsOf,
  ORIGIN,
  randomBuffer,
  randomCamera,
  randomMeshBox,
  randomRow,
} from './support/scenes.js';

const SORTS = ['none', 'any', 'front-to-back', 'back-to-front'];

function updated(buffer, options, box = CUBE) {
  const list = new DrawList(buffer, box, options);
  list.update(AHEAD, ORIGIN);
  return list;
}

function crowd(count) {
  const random = seeded(count);
  const buffer = bufferOf(Array.from({ length: count }, () => randomRow(random)));
  buffer.sortSpatially();
  return buffer;
}

test('levels are right under every sort, also when the nearer ones are empty', () => {
  for (const sort of SORTS) {
    const buffer = ahead(5, 50, 500);
    const list = updated(buffer, { lod: [10, 100], sort });
    assert.equal(levelsOf(list), [[0], [1], [2]]);
    assert.equal([...list.indices()], sort === 'back-to-front' ? [2, 1, 0] : [0, 1, 2]);
    buffer.removeMany([0, 1]);
    list.update(AHEAD, ORIGIN);
    assert.equal(levelsOf(list), [[], [], [0]]);
    assert.equal(column(list.level(2), 2), [-500]);
    buffer.clear();
    list.update(AHEAD, ORIGIN);
    assert.equal([list.count, levelsOf(list)], [0, [[], [], []]]);
  }
});

test('a level starts exactly at its distance, and maxDistance itself is kept', () => {
  const buffer = ahead(9.999999, 10, 100, 100.00001, 9.999999, 10, 100, 100.00001);
  assert.equal(levelsOf(updated(buffer, { lod: [10], maxDistance: 100 })), [
    [0, 4],
    [1, 2, 5, 6],
  ]);
  assert.equal(levelsOf(updated(ahead(5, 20, 40, 70), { lod: [50], maxDistance: 30 })), [
    [0, 1],
    [],
  ]);
});

test('ties keep buffer order both ways, and an outlier costs the rest no precision', () => {
  const depths = Array.from({ length: 300 }, (_, i) => 10 + ((i * 7) % 3) * 1e-6);
  const endless = AHEAD.with(10, -1).with(14, -0.2);
  for (const [sort, sign] of [
    ['front-to-back', 1],
    ['back-to-front', -1],
  ]) {
    const all = [...depths, 1e30];
    const list = new DrawList(ahead(...all), CUBE, { sort });
    list.update(endless);
    assert.equal(
      [...list.indices()],
      [...all.keys()].sort((a, b) => sign * (all[a] - all[b])),
    );
  }
});

test('a tall mesh is kept when only its top is on screen', () => {
  const buffer = bufferOf([{ y: -30, z: -10 }]);
  assert.is(updated(buffer, {}, { min: [-1, 0, -1], max: [1, 30, 1] }).count, 1);
  assert.is(updated(buffer).count, 0);
});

test('an instance moved across the world after sorting is found there', () => {
  const buffer = crowd(5000);
  const list = updated(buffer);
  buffer.setTransform(1234, 0, 0, -900);
  list.update(AHEAD);
  assert.ok(list.indices().includes(1234));
  assert.is(buffer.raycast([0, 0, -800], [0, 0, -1], CUBE).index, 1234);
});

test('with nothing changed the version stays, and one new colour changes one block', () => {
  const buffer = crowd(5000);
  const list = updated(buffer, { lod: [50] });
  const replica = new Replica(list);
  assert.ok(replica.check() > 200);
  const { version } = list;
  list.update([...AHEAD], [0, 0, 0]);
  assert.is(list.version, version);
  buffer.setColor(list.indices()[100], 0, 0, 1);
  list.update(AHEAD, ORIGIN);
  const taken = replica.check();
  assert.ok(taken > 0 && taken <= 96, `${taken} records`);
});

test('a matrix that is changed in place is noticed', () => {
  const list = new DrawList(ahead(5), CUBE);
  const matrix = [...AHEAD];
  list.update(matrix);
  matrix[12] = 100;
  list.update(matrix);
  assert.is(list.count, 0);
});

test('steady frames allocate nothing', () => {
  const buffer = crowd(5000);
  const list = new DrawList(buffer, CUBE, { lod: [40, 80], sort: 'back-to-front' });
  const frames = () => {
    const random = seeded(7);
    for (let frame = 0; frame < 300; frame++) {
      const { matrix, eye } = randomCamera(random);
      buffer.setColor(frame, 0, 0, 0);
      list.update(matrix.elements, eye);
    }
    return memoryUsage().usedBytes;
  };
  const warm = frames();
  assert.ok(frames() <= warm);
});

test('after a bad update the last good list stays', () => {
  const buffer = ahead(5, 50);
  const list = updated(buffer, { lod: [10] });
  const before = [list.version, column(list, 2)];
  buffer.clear();
  throwsError(() => list.update(AHEAD.with(3, NaN), ORIGIN), RangeError, /viewProjection\[3\]/);
  throwsError(() => list.update(AHEAD), TypeError, /eye/);
  buffer.dispose();
  throwsError(() => list.update(AHEAD, ORIGIN), Error, /InstanceBuffer has been disposed/);
  assert.equal([list.version, column(list, 2)], before);
});

test('unordered distances, an inverted box and a missing level are refused', () => {
  for (const lod of [[20, 10], [10, 10], [-1], [Infinity]]) {
    throwsError(() => new DrawList(ahead(), CUBE, { lod }), RangeError, /lod\[/);
  }
  throwsError(
    () => new DrawList(ahead(), { min: CUBE.max, max: CUBE.min }),
    RangeError,
    /meshBounds/,
  );
  throwsError(() => updated(ahead(), { lod: [1] }).level(2), RangeError, /level/);
  throwsError(
    () => new DrawList(ahead(), CUBE, { maxDistance: 5 }).update(AHEAD),
    TypeError,
    /eye/,
  );
});

test('lists match three.js exactly, under random edits, cameras and options, near and far', () => {
  let kept = 0;
  for (let seed = 0; seed < 60 * SOAK; seed++) {
    const random = seeded(seed);
    const center = random.pick([ORIGIN, ORIGIN, [3e6, -1e5, 7e5]]);
    const [buffer, box] = [randomBuffer(random, center), randomMeshBox(random)];
    const lists = [0, 1].map(() => {
      const options = {
        lod: random.pick([[], [60], [30, 90, 150], [20, 40, 60, 80, 100, 140, 180]]),
        maxDistance: random.pick([Infinity, 120]),
        sort: random.pick(SORTS),
        output: random.pick(['records', 'records', 'indices']),
        layerMask: random.pick([255, 255, 1, 6]),
      };
      const list = new DrawList(buffer, box, options);
      return {
        list,
        options,
        replicas: [new Replica(list), new Replica(list.level(options.lod.length))],
      };
    });
    let view = randomCamera(random, center);
    for (let round = 0; round < 8; round++) {
      const { list, options, replicas } = random.pick(lists);
      list.update(view.matrix.elements, view.eye);
      const expected = expectedLevels(buffer, box, options, view);
      assert.equal(levelsOf(list), expected, `seed ${seed}, round ${round}`);
      const [bytes, { stride }] = [buffer.toBytes(), buffer.drawInfo()];
      const records = Array.from(list.indices(), (i) =>
        bytes.subarray(i * stride, (i + 1) * stride),
      );
      sameBytes(list.pack(), list.output === 'indices' ? list.indices() : Buffer.concat(records));
      random.pick(replicas).check();
      kept += list.count;
      for (let edit = random.below(5); edit; edit--) editAtRandom(random, buffer, center);
      if (random.below(2)) view = randomCamera(random, center);
    }
    for (const each of [buffer, ...lists.map(({ list }) => list)]) each.dispose();
  }
  assert.ok(kept > 20_000);
});

test.run();
