import { Frustum, Sphere, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage } from '../web/index.js';
import {
  expectedBounds,
  expectedHits,
  expectedLevels,
  expectedSpheres,
} from './support/brute-force.js';
import { near, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { Replica } from './support/replica.js';
import {
  AHEAD,
  ahead,
  CUBE,
  editAtRandom,
  levelsOf,
  line,
  ORIGIN,
  randomBuffer,
  randomCamera,
  randomMeshBox,
} from './support/scenes.js';

const GIANT = { min: [-30, 0, -5], max: [30, 90, 5] };

/** Kind 3 is a rare giant, 4 has no box, and 6 is past the last. */
function randomKinds(random) {
  const buffer = randomBuffer(random);
  const boxes = [0, 1, 2].map(() => randomMeshBox(random)).concat(GIANT, null, CUBE);
  const rare = random.pick([0, 0.01, 0.5]);
  const kind = () => (random.next() < rare ? random.integer(3, 6) : random.below(3));
  buffer.setColumn('kind', Array.from({ length: buffer.count }, kind));
  const edit = () => {
    editAtRandom(random, buffer);
    if (buffer.count) buffer.setKind(random.below(buffer.count), random.below(7));
  };
  return { buffer, boxes, edit };
}

test('lists of kinds match brute force, by distance or by size, under edits', () => {
  let kept = 0;
  for (let seed = 0; seed < 70 * SOAK; seed++) {
    const random = seeded(seed);
    const { buffer, boxes, edit } = randomKinds(random);
    const options = {
      ...random.pick([{}, { lod: [60, 120] }, { lodSizes: [0.2, 0.06, 0.02] }]),
      maxDistance: random.pick([Infinity, 170]),
      minSize: random.pick([0, 0, 0.01]),
      hysteresis: random.pick([0, 0, 0.3]),
      sort: random.pick(['none', 'back-to-front']),
      layerMask: random.pick([255, 1]),
    };
    const meshBounds = random.pick([boxes, boxes, boxes[0]]);
    const list = new DrawList(buffer, meshBounds, {
      ...options,
      output: random.pick(['records', 'indices']),
    });
    let last;
    for (let round = 0; round < 5; round++, edit()) {
      const view = randomCamera(random);
      list.update(view.matrix, view.eye);
      last = expectedLevels(buffer, meshBounds, options, view, last);
      assert.ok(
        String(levelsOf(list).join(';')) === last.join(';'),
        `seed ${seed}, round ${round}`,
      );
      kept += list.count;
      if (meshBounds !== boxes) continue;
      const [level, kind] = [random.below(last.length), random.below(9)];
      assert.is(
        String(list.level(level, kind).indices()),
        String(last[level].filter((index) => buffer.getKind(index) === kind)),
      );
    }
    [list, buffer].forEach((each) => each.dispose());
  }
  assert.ok(kept > 10_000, `${kept} kept`);
});

test('bounds, rays and queries give each kind its box', () => {
  let found = 0;
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = seeded(seed);
    const { buffer, boxes, edit } = randomKinds(random);
    for (let round = 0; round < 3; round++, edit()) {
      const [bounds, expected] = [buffer.bounds(boxes), expectedBounds(buffer, boxes)];
      near(Object.values(bounds ?? {}).flat(), Object.values(expected ?? {}).flat(), 1e-6);

      const [origin, direction] = [random.vector(-50, 50), random.vector(-1, 1)];
      const hits = expectedHits(buffer, origin, direction, boxes, {}).map(({ index }) => index);
      assert.equal(
        buffer.raycastAll(origin, direction, boxes).map(({ index }) => index),
        hits,
      );
      assert.is(buffer.raycast(origin, direction, boxes)?.index, hits[0]);

      const spheres = expectedSpheres(buffer, boxes, 255);
      const touching = (meets) =>
        String(spheres.filter(({ sphere }) => meets(sphere)).map(({ index }) => index));
      const ball = new Sphere(new Vector3(...origin), 60);
      assert.is(
        String(buffer.querySphere(origin, 60, { meshBounds: boxes })),
        touching((sphere) => ball.intersectsSphere(sphere)),
      );
      const { matrix } = randomCamera(random);
      const frustum = new Frustum().setFromProjectionMatrix(matrix);
      assert.is(
        String(buffer.queryFrustum(matrix, { meshBounds: boxes })),
        touching((sphere) => frustum.intersectsSphere(sphere)),
      );
      found += hits.length;
    }
    buffer.dispose();
  }
  assert.ok(found > 100, `${found} hits`);
});

test('a kind costs nothing until used, follows its instance, and is saved', () => {
  const buffer = line(1000);
  const before = memoryUsage().usedBytes;
  buffer.setKind(5, 0);
  assert.equal(
    [buffer.getKind(5), buffer.getColumn('kind', 0, 2), memoryUsage().usedBytes],
    [0, new Uint16Array(2), before],
  );
  buffer.setKind(999, 65535);
  buffer.addColumns({ x: [-7], kind: [9] });
  buffer.swapRemove(0);
  buffer.remove(1);
  buffer.sortSpatially();
  buffer.addInstance(5000, 0, 0);
  const loaded = InstanceBuffer.deserialize(buffer.serialize());
  const kinds = [...loaded.getColumn('kind')].flatMap((kind, i) =>
    kind ? [`${loaded.getInstance(i).x} ${kind}`] : [],
  );
  assert.equal(kinds.sort(), ['-7 9', '999 65535']);
  throwsError(() => buffer.setKind(0, 65536), RangeError, /kind/);
  throwsError(() => buffer.setColumn('kind', [-1]), RangeError, /values\[0\]/);
  throwsError(() => buffer.bounds([CUBE, {}]), TypeError, /meshBounds\[1\].min/);

  const own = new InstanceBuffer({ attributes: { kind: 1 } });
  own.addColumns({ kind: [0.5] });
  assert.equal([own.getColumn('kind'), own.getKind(0)], [Float32Array.of(0.5), 0]);
});

test('with one box for all, a list groups by kind once it is asked for one', () => {
  const buffer = ahead(5, 6, 7, 8);
  buffer.setColumn('kind', [300, 1, 300, 0]);
  const list = new DrawList(buffer, CUBE, { sort: 'back-to-front' });
  list.update(AHEAD);
  assert.equal([...list.indices()], [3, 2, 1, 0]);
  const one = list.level(0, 1);
  const replica = new Replica(one);
  replica.check();
  assert.equal(
    [[...one.indices()], [...list.level(0, 300).indices()], one.first],
    [[1], [2, 0], 1],
  );
  buffer.setKind(0, 0);
  list.update(AHEAD);
  replica.check();
  assert.equal([one === list.level(0, 1), one.first, one.pack()[2]], [true, 2, -6]);
});

test('a list with no boxes keeps nothing', () => {
  const buffer = line(2000);
  const list = new DrawList(buffer, []);
  list.update(AHEAD.with(14, -20), ORIGIN);
  assert.equal([list.count, list.level(0, 0).count, buffer.bounds([])], [0, 0, null]);
});

test.run();
