import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { expectedBounds } from './support/brute-force.js';
import { near, SOAK } from './support/checks.js';
import { seeded } from './support/random.js';
import {
  bufferOf,
  CUBE,
  editAtRandom,
  line,
  randomBuffer,
  randomMeshBox,
} from './support/scenes.js';

test('every answer is current', () => {
  const buffer = new InstanceBuffer();
  assert.is(buffer.bounds(CUBE), null);
  buffer.addInstance(0, 0, 0);
  assert.equal(buffer.bounds(CUBE), CUBE);
  buffer.setTransform(0, 100, 0, 0);
  buffer.bounds(CUBE).min[0] = 'the caller owns this';
  assert.equal(buffer.bounds(CUBE), { min: [99.5, -0.5, -0.5], max: [100.5, 0.5, 0.5] });
  buffer.setTransform(0, 200, 0, 0);
  assert.is(buffer.bounds(CUBE).max[0], 200.5);
  assert.is(buffer.bounds({ min: [0, 0, 0], max: [2, 2, 2] }).max[0], 202);
  buffer.edit()[0] = NaN;
  assert.is(buffer.bounds(CUBE), null);
});

test('the box is right where floats would round or overflow', () => {
  const buffer = line(1000);
  buffer.setTransform(300, 2 ** 25, 0, 0);
  assert.equal([buffer.bounds(CUBE).min[0], buffer.bounds(CUBE).max[0]], [-0.5, 2 ** 25 + 0.5]);
  buffer.setTransform(301, 0, 2 ** 127, 0);
  buffer.setScale(301, 1, 2 ** 127, 1);
  assert.is(buffer.bounds({ min: [0, 0, 0], max: [4, 4, 4] }).max[1], 5 * 2 ** 127);
});

test('an instance that reaches out by less than a float can show is still inside', () => {
  for (const x of [1e5, -1e7]) {
    const buffer = bufferOf(Array.from({ length: 600 }, (_, i) => ({ x: i ? x : 0 })));
    buffer.setScale(400, 1.007, 1, 1);
    for (const box of [CUBE, { min: [-0.1, 0, 0], max: [0.3, 1, 1] }]) {
      assert.equal(buffer.bounds(box), expectedBounds(buffer, box));
    }
  }
});

test('it matches three.js under random edits', () => {
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = seeded(seed);
    const [buffer, box] = [randomBuffer(random), randomMeshBox(random)];
    for (let round = 0; round < 4; round++) {
      const [ours, expected] = [buffer.bounds(box), expectedBounds(buffer, box)];
      if (expected) near([...ours.min, ...ours.max], [...expected.min, ...expected.max], 1e-6);
      else assert.is(ours, null);
      for (let edit = 0; edit < 4; edit++) editAtRandom(random, buffer);
    }
    buffer.dispose();
  }
});

test('a mask leaves out what it does not see, and no mask leaves out nothing', () => {
  const buffer = line(1000);
  buffer.setLayers(999, 0);
  buffer.setLayers(998, 2);
  const masks = [undefined, 255, 1, 0];
  assert.equal(
    masks.map((layerMask) => buffer.bounds(CUBE, { layerMask })?.max[0]),
    [999.5, 998.5, 997.5, undefined],
  );
});

test('with masks and kinds too it matches three.js, edit after edit', () => {
  for (let seed = 0; seed < 30 * SOAK; seed++) {
    const random = seeded(seed);
    const buffer = randomBuffer(random);
    const columnOf = (...values) => Array.from({ length: buffer.count }, () => random.pick(values));
    buffer.setColumn('layers', columnOf(0, 1, 1, 1, 6));
    buffer.setColumn('kind', columnOf(0, 1, 2, 3));
    const boxes = random.pick([randomMeshBox(random), [randomMeshBox(random), null, CUBE]]);
    const layerMask = random.pick([undefined, 255, 2, 8]);
    for (let round = 0; round < 8; round++) {
      const [ours, expected] = [
        buffer.bounds(boxes, { layerMask }),
        expectedBounds(buffer, boxes, layerMask),
      ];
      if (expected) near([...ours.min, ...ours.max], [...expected.min, ...expected.max], 1e-6);
      else assert.is(ours, null);
      editAtRandom(random, buffer);
      // One of those that lie furthest out is hidden, or changes its kind.
      const [outlier] = buffer.nearest([random.pick([-1e6, 1e6]), 0, 0], { layerMask });
      if (outlier !== undefined && round % 2)
        buffer[random.pick(['setLayers', 'setKind'])](outlier, 1);
    }
    buffer.dispose();
  }
});

test.run();
