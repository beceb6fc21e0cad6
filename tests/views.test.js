import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, DrawList, GpuBuffer, InstanceBuffer, memoryUsage } from '../web/index.js';
import { sameBytes, throwsError } from './support/checks.js';
import { call, CALLS, makeWorld } from './support/everything.js';
import { AHEAD, bufferOf, column, CUBE, growHeap, line } from './support/scenes.js';

/** Large enough that a second copy of it makes the heap grow. */
function heapSized() {
  const count = Math.ceil(memoryUsage().heapBytes / 40);
  return bufferOf(Float32Array.from({ length: count * 10 }, (_, i) => i % 1000));
}

test('views are windows on one memory, not copies', () => {
  const { buffer, array, list, level, group } = makeWorld();
  const views = [
    buffer.pack(),
    buffer.edit(),
    array.buffer,
    array.pack(),
    list.pack(),
    list.indices(),
    level.pack(),
    group.pack(),
  ];
  assert.is(new Set(views.map((view) => view.buffer)).size, 1);
  buffer.setTransform(0, 7, 0, 0);
  views[1][1] = 8;
  assert.equal([views[0][0], buffer.getInstance(0).y], [7, 8]);
});

test('a view lasts through every call that is promised not to end it', () => {
  const lasting =
    /\.(pack|edit|indices|getInstance|getMatrix|getColumn|(?<=^buffer\.)serialize|drawInfo|changesSince|(?<=^list\.)level|set(Matrix|Transform|Scale|Color|Rotation|Attribute)|freeElement)$|^gpu/;
  const picksFields = /^trees\.(pack|drawInfo)$/;
  const names = Object.keys(CALLS).filter((name) => lasting.test(name) && !picksFields.test(name));
  assert.is(names.length, 34);
  const world = makeWorld(2000);
  const { buffer, array, list, gl, level, group } = world;
  const places = () =>
    [buffer.pack(), array.buffer, list.pack(), list.indices()].map((view) => view.byteOffset);
  const [before, usage] = [places(), memoryUsage()];
  for (const name of names) call(world, name);
  for (const source of [array, list, level, group]) new GpuBuffer(gl, source).upload();
  // Nothing was allocated, so nothing could have grown the heap.
  assert.equal([places(), memoryUsage()], [before, usage]);
});

test('a view can be passed back to the buffer that it shows', () => {
  const buffer = line(3);
  assert.is(buffer.addInstances(buffer.pack()), 3);
  assert.equal(column(buffer), [0, 1, 2, 0, 1, 2]);
  buffer.batchUpdate(buffer.pack().subarray(10, 50));
  assert.equal(column(buffer), [1, 2, 0, 1]);
  const expected = [...buffer.pack().subarray(0, 12)].filter((_, i) => i % 3 === 0);
  buffer.setColumn('position', buffer.pack().subarray(0, 12));
  assert.equal(column(buffer), expected);

  const ahead = bufferOf([{ z: -5 }, { z: 5 }, { z: -6 }]);
  const list = new DrawList(ahead, CUBE);
  list.update(AHEAD);
  ahead.removeMany(list.indices());
  assert.equal(column(ahead, 2), [5]);
});

test('a view works as an argument even when the call grows the heap', () => {
  const calls = [
    (buffer) => InstanceBuffer.fromBytes(buffer.pack()).toBytes(),
    (buffer) => (buffer.addInstances(buffer.pack()), buffer.toBytes().subarray(buffer.count * 20)),
  ];
  for (const copyOf of calls) {
    const buffer = heapSized();
    const [expected, { heapBytes }] = [buffer.toBytes(), memoryUsage()];
    const filler = [];
    while (heapBytes - memoryUsage().usedBytes > expected.length)
      filler.push(line(0, { capacity: buffer.count >> 2 }));
    const before = memoryUsage().heapBytes;
    sameBytes(copyOf(buffer), expected);
    assert.ok(memoryUsage().heapBytes > before);
    for (const each of [buffer, ...filler]) each.dispose();
  }
});

test('a view that growth has ended is refused, not taken for empty', () => {
  const buffer = line(2);
  const view = buffer.pack();
  growHeap();
  const calls = [
    () => buffer.batchUpdate(view),
    () => buffer.addInstances(view),
    () => buffer.setColumn('scale', view),
    () => buffer.removeMany(view),
    () => InstanceBuffer.fromBytes(view),
    () => new CellGrid().setRegion([0, 0, 0], [0, 0, 0], view),
  ];
  for (const each of calls) throwsError(each, TypeError, /view that has ended/);
  assert.is(buffer.count, 2);
});

test('a buffer is whole after another has grown by 100 MB', () => {
  const buffer = line(100);
  new InstanceBuffer().addInstances(new Float32Array(25_000_000));
  buffer.setTransform(5, -1, 0, 0);
  buffer.addInstance(100, 0, 0);
  assert.equal(column(buffer), [...Array(101).keys()].with(5, -1));
});

test.run();
