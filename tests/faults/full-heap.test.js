import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage } from '../../web/index.js';
import { sameBytes, throwsError } from '../support/checks.js';
import { call, makeWorld, snapshot } from '../support/everything.js';
import { AHEAD, CUBE, line } from '../support/scenes.js';

/** Makes ever smaller buffers until not even `smallest` instances fit. */
function fillHeap(smallest) {
  const buffers = [];
  for (let capacity = 4_000_000; capacity >= smallest;) {
    try {
      buffers.push(new InstanceBuffer({ capacity }));
    } catch (error) {
      assert.match(String(error), 'RangeError: new InstanceBuffer: out of memory');
      capacity >>= 1;
    }
  }
  return buffers;
}

test('the real heap fills at 2 GiB, every object stays whole, and freeing makes room again', () => {
  const world = makeWorld(2000);
  world.grid.fill([0, 99, 0], [200, 16, 200], 3);
  const [before, saved] = [snapshot(world), world.grid.serialize()];
  const buffers = fillHeap(10);
  const { usedBytes, heapBytes } = memoryUsage();
  assert.ok(heapBytes <= 2 ** 31 && usedBytes > 0.99 * 2 ** 31, `${usedBytes} of ${heapBytes}`);

  sameBytes(world.grid.serialize(), saved);

  const hungry = [
    'buffer.addInstance',
    'buffer.sortSpatially',
    'buffer.idAt',
    'grid.fill',
    'lib.InstancedRenderContext',
  ];
  for (const name of hungry)
    throwsError(() => call(world, name), RangeError, /out of memory/, name);
  buffers.shift().dispose();
  assert.is(snapshot(world), before);
  for (const name of hungry) call(world, name);
  // This one lies at the top of the heap, where addresses need all 31 bits.
  const high = buffers.reduce((a, b) => (b.pack().byteOffset > a.pack().byteOffset ? b : a));
  assert.ok(high.pack().byteOffset > 0.98 * 2 ** 31);
  high.setColor(high.addInstance(0, 0, -5), 0.5, 0, 0);
  const list = new DrawList(high, CUBE);
  list.update(AHEAD);
  assert.equal([list.pack()[6], [...high.changesSince(0)]], [0.5, [0, 1]]);
  for (const each of [list, ...buffers]) each.dispose();
});

test('an index gives way to data, and lists and rays do without it', () => {
  const buffer = line(200_000);
  const list = new DrawList(buffer, CUBE, { output: 'indices' });
  const lookAt = (x) => {
    list.update(
      AHEAD.with(12, -AHEAD[0] * x)
        .with(14, 1)
        .with(15, 1),
    );
    return [...list.indices(), buffer.raycast([x, 5, 0], [0, -1, 0], CUBE).index];
  };
  // The list takes its room now, so that none of it comes to lie in the hole. Sorting drops the index.
  lookAt(70);
  buffer.sortSpatially();
  const buffers = fillHeap(10);
  buffers.shift().dispose();
  const unindexed = memoryUsage().usedBytes;
  assert.equal(lookAt(70), [69, 70, 71, 70]);
  assert.ok(memoryUsage().usedBytes - unindexed > 6e6);

  const newcomer = new InstanceBuffer({ capacity: 3_990_000 });
  for (let x = 100; x < 300; x++) assert.equal(lookAt(x), [x - 1, x, x + 1, x]);
  for (const each of [newcomer, list, buffer, ...buffers]) each.dispose();
});

test('one buffer that grows an instance at a time passes 30 million', () => {
  const buffer = new InstanceBuffer();
  while (buffer.count <= 30_000_000) buffer.addInstance(0, 0, 0);
  buffer.dispose();
});

test('one buffer grows until it can grow no more, and is whole', () => {
  const buffer = new InstanceBuffer();
  const batch = new Float32Array(10_000_000).fill(3);
  throwsError(
    () => {
      for (;;) buffer.addInstances(batch);
    },
    RangeError,
    /out of memory/,
  );
  assert.ok(buffer.count >= 30_000_000, `${buffer.count} instances`);
  assert.equal(buffer.bounds(CUBE), { min: [1.5, 1.5, 1.5], max: [4.5, 4.5, 4.5] });
});

test.run();
