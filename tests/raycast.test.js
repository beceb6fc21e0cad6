import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList } from '../web/index.js';
import { expectedHit } from './support/brute-force.js';
import { near, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import {
  AHEAD,
  bufferOf,
  CUBE,
  editAtRandom,
  line,
  ORIGIN,
  randomBuffer,
  randomMeshBox,
} from './support/scenes.js';

test('a draw list hides nothing from rays', () => {
  const buffer = bufferOf([{ z: 10 }, { z: -10 }]);
  new DrawList(buffer, CUBE).update(AHEAD);
  assert.equal(buffer.raycast(ORIGIN, [0, 0, 1], CUBE), { index: 0, distance: 9.5 });
  assert.equal(buffer.raycast(ORIGIN, [0, 0, -1], CUBE), { index: 1, distance: 9.5 });
});

test('the distance is in world units, 0 from inside, and may equal maxDistance', () => {
  const buffer = bufferOf([{ x: 10, sx: 4 }]);
  for (const length of [1e-300, 0.1, 1e300])
    assert.is(buffer.raycast(ORIGIN, [length, 0, 0], CUBE).distance, 8);
  assert.is(buffer.raycast([9, 0, 0], [0, 1, 0], CUBE).distance, 0);
  assert.ok(buffer.raycast(ORIGIN, [1, 0, 0], CUBE, { maxDistance: 8 }));
  assert.is(buffer.raycast(ORIGIN, [1, 0, 0], CUBE, { maxDistance: 7.999 }), null);
  throwsError(() => buffer.raycast(ORIGIN, ORIGIN, CUBE), RangeError, /direction/);
});

test('of equally near instances the first wins, with or without an index', () => {
  for (const count of [10, 2000]) {
    const buffer = line(count);
    buffer.setTransform(count - 1, 3, 0, 0);
    assert.is(buffer.raycast([3, 5, 0], [0, -1, 0], CUBE).index, 3);
  }
});

test('the index allows for a mesh that lies far from its instance’s origin', () => {
  const buffer = line(2000);
  buffer.setScale(700, 1, -3, 1);
  const floating = { min: [-0.4, 100, -5.4], max: [0.4, 101, -5] };
  assert.is(buffer.raycast([700, -302.9, 0], [0, 0, -1], floating)?.index, 700);
  const list = new DrawList(buffer, floating);
  const [x, y] = [AHEAD[0] * -700, AHEAD[5] * 301.5];
  list.update(AHEAD.with(12, x).with(13, y));
  assert.equal([...list.indices()], [700]);
});

test('rays match three.js under random edits', () => {
  let hits = 0;
  for (let seed = 0; seed < 50 * SOAK; seed++) {
    const random = seeded(seed);
    const center = random.pick([ORIGIN, [3e6, -1e5, 7e5]]);
    const [buffer, box] = [randomBuffer(random, center), randomMeshBox(random)];
    for (let round = 0; round < 10; round++) {
      editAtRandom(random, buffer, center);
      const origin = random.vector(-120, 120).map((value, k) => value + center[k]);
      const { x, y, z } = buffer.count ? buffer.getInstance(random.below(buffer.count)) : {};
      const aimed = [x, y, z].map(
        (value, k) => (Number.isFinite(value) ? value - origin[k] : 1) + random.between(-0.3, 0.3),
      );
      const direction = random.pick([aimed, aimed, [0, 0, -1]]);
      const options = random.pick([{}, {}, { maxDistance: 80 }, { layerMask: 2 }]);
      const [ours, expected] = [
        buffer.raycast(origin, direction, box, options),
        expectedHit(buffer, origin, direction, box, options),
      ];
      assert.is(ours?.index, expected?.index, `seed ${seed}, round ${round}`);
      if (ours) near(ours.distance, expected.distance);
      if (ours) hits++;
    }
    buffer.dispose();
  }
  assert.ok(hits > 80, `${hits} hits`);
});

test.run();
