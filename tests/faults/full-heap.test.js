import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage } from '../../web/index.js';
import { throwsError } from '../support/checks.js';
import { call, makeWorld, snapshot } from '../support/everything.js';
import { AHEAD, CUBE } from '../support/scenes.js';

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
  const before = snapshot(world);
  const buffers = fillHeap(10);
  const { usedBytes, heapBytes } = memoryUsage();
  assert.ok(heapBytes <= 2 ** 31 && usedBytes > 0.99 * 2 ** 31, `${usedBytes} of ${heapBytes}`);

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
  assert.ok(buffer.count >= 15_000_000, `${buffer.count} instances`);
  assert.equal(buffer.bounds(CUBE), { min: [1.5, 1.5, 1.5], max: [4.5, 4.5, 4.5] });
});

test.run();
