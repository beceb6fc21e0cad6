import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { storeOf } from '../web/core/source.js';
import { core, exchange, heap } from '../web/core/core.js';
import { InstanceBuffer, memoryUsage } from '../web/index.js';
import { near, sameBytes, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { bufferOf, column, CUBE, line } from './support/scenes.js';

const WHITE = { x: 0, y: 0, z: 0, sx: 1, sy: 1, sz: 1, r: 1, g: 1, b: 1, a: 1 };
const RICH = { rotation: true, attributes: { phase: 1, wind: 2 } };

test('a record is 40 bytes: position, scale, colour', () => {
  const buffer = new InstanceBuffer();
  assert.is(buffer.addInstance(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), 0);
  assert.equal([...buffer.pack()], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  const attribute = (name, size, offset) => ({
    name,
    size,
    offset,
    type: 'float32',
    normalized: false,
  });
  assert.equal(buffer.drawInfo(), {
    stride: 40,
    count: 1,
    totalBytes: 40,
    positionOffset: 0,
    scaleOffset: 12,
    colorOffset: 24,
    attributes: [attribute('position', 3, 0), attribute('scale', 3, 12), attribute('color', 4, 24)],
  });
});

test('rotation and then attributes follow the first 40 bytes', () => {
  const buffer = bufferOf([{ qz: 3, qw: 4, phase: 5, wind: [6, 7] }], RICH);
  const { stride, attributes } = buffer.drawInfo();
  assert.is(stride, 68);
  assert.equal(
    attributes.slice(3).map(({ name, offset }) => `${name}@${offset}`),
    ['rotation@40', 'phase@56', 'wind@60'],
  );
  near([...buffer.pack().subarray(10)], [0, 0, 0.6, 0.8, 5, 6, 7], 1e-7);
});

test('a stride may be 252 bytes and no more', () => {
  const fours = Object.fromEntries(Array.from({ length: 13 }, (_, k) => [`f${k}`, 4]));
  assert.is(new InstanceBuffer({ attributes: { ...fours, last: 1 } }).drawInfo().stride, 252);
  throwsError(() => new InstanceBuffer({ attributes: { ...fours, last: 2 } }), RangeError, /256/);
});

test('an attribute cannot take a built-in name', () => {
  for (const name of ['a', 'qx', 'color', 'rotation', 'matrix', 'constructor', '']) {
    throwsError(() => new InstanceBuffer({ attributes: { [name]: 1 } }), RangeError, /attributes/);
  }
});

test('a new instance keeps nothing of the one that had its slot', () => {
  const ways = [
    (b) => b.remove(0),
    (b) => b.swapRemove(0),
    (b) => b.removeMany([0]),
    (b) => b.clear(),
  ];
  for (const remove of ways) {
    const buffer = bufferOf([{ g: 0, b: 0, a: 0.25, qx: 1, phase: 2, wind: [3, 4] }], RICH);
    buffer.setLayers(0, 0);
    remove(buffer);
    buffer.addInstance(0, 0, 0);
    assert.equal(buffer.getInstance(0), {
      ...WHITE,
      qx: 0,
      qy: 0,
      qz: 0,
      qw: 1,
      phase: 0,
      wind: [0, 0],
    });
    assert.is(buffer.getLayers(0), 255);
  }
});

test('getInstance fills the object that it is given', () => {
  const out = { mine: 1 };
  assert.is(line(1).getInstance(0, out), out);
  assert.equal(out, { mine: 1, ...WHITE });
});

test('the largest float is stored, and the next number is refused', () => {
  const buffer = new InstanceBuffer({ capacity: 4 });
  const largest = 3.4028235677973362e38;
  buffer.addInstance(largest, 0, 0);
  buffer.setScale(0, 0, -largest, 0);
  assert.equal([buffer.pack()[0], buffer.pack()[4]], [Math.fround(largest), -Math.fround(largest)]);
  throwsError(
    () => buffer.setTransform(0, 0, 3.4028235677973366e38, 0),
    RangeError,
    /setTransform: y/,
  );
});

test('a row that would be misread throws, names its row, and changes nothing', () => {
  const buffer = line(2, RICH);
  const before = [buffer.toBytes(), buffer.version];
  const cases = [
    [[1, 2, 3], TypeError],
    [new Float32Array(3), TypeError],
    [null, TypeError],
    ...['position', 'scale', 'color', 'rotation'].map((key) => [{ [key]: [1, 2, 3] }, TypeError]),
    [{ x: '1' }, TypeError],
    [{ a: NaN }, RangeError],
    [{ qw: 0 }, RangeError],
    [{ wind: [1] }, RangeError],
    [{ wind: 1 }, TypeError],
  ];
  for (const [row, Type] of cases) {
    throwsError(() => buffer.batchUpdate([{}, row]), Type, /batchUpdate.*row 1/);
    throwsError(() => buffer.addInstances([{}, row]), Type, /addInstances.*row 1/);
  }
  throwsError(() => buffer.batchUpdate(new Float64Array(17)), TypeError, /Float64Array/);
  throwsError(() => buffer.batchUpdate(new Float32Array(10)), RangeError, /multiple of 17/);
  assert.equal([buffer.toBytes(), buffer.version], before);
});

test('rows may come from a generator that uses the same buffer', () => {
  const buffer = line(3);
  buffer.batchUpdate(
    (function* () {
      for (let i = buffer.count - 1; i >= 0; i--)
        yield { ...buffer.getInstance(i), other: 'ignored' };
    })(),
  );
  assert.equal(column(buffer), [2, 1, 0]);
});

test('an instance that is read and written back keeps its bytes', () => {
  const random = seeded(1);
  const buffer = line(500, RICH);
  for (let i = 0; i < 500; i++) buffer.setRotation(i, ...random.vector(-1, 1), random.next());
  const rows = Array.from({ length: 500 }, (_, i) => buffer.getInstance(i));
  sameBytes(bufferOf(rows, RICH).toBytes(), buffer.toBytes());
});

test('raw floats are kept bit for bit, on every way in', () => {
  const bits = Uint32Array.from(
    { length: 20 },
    (_, i) => [0x7fa00001, 0xffc12345, 0x80000000, 1][i % 4],
  );
  const floats = new Float32Array(bits.buffer);
  const buffer = bufferOf(floats);
  sameBytes(buffer.toBytes(), bits);
  buffer.swapRemove(0);
  sameBytes(InstanceBuffer.fromBytes(buffer.toBytes()).toBytes(), bits.subarray(10));
  buffer.setColumn('color', floats.subarray(0, 4));
  sameBytes(buffer.toBytes().subarray(24), bits.subarray(0, 4));
});

test('fromBytes takes a buffer or any view, at any offset', () => {
  const bytes = line(3, RICH).toBytes();
  const shifted = new Uint8Array(bytes.length + 3);
  shifted.set(bytes, 1);
  for (const input of [
    bytes.buffer,
    new Float32Array(bytes.buffer),
    new DataView(shifted.buffer, 1, bytes.length),
  ]) {
    sameBytes(InstanceBuffer.fromBytes(input, RICH).toBytes(), bytes);
  }
  throwsError(() => InstanceBuffer.fromBytes(bytes), RangeError, /multiple of 40, got 204/);
  assert.is(InstanceBuffer.fromBytes(new ArrayBuffer(0)).count, 0);
});

test('setColumn checks plain numbers, normalises rotations, and writes all or nothing', () => {
  const buffer = line(3, RICH);
  buffer.setColumn('rotation', [0, 2, 0, 0], 2);
  buffer.setColumn('wind', new Int16Array([1, 2, 3, 4]), 1);
  assert.equal([buffer.getInstance(2).qy, buffer.getInstance(2).wind], [1, [3, 4]]);
  const before = buffer.toBytes();
  throwsError(() => buffer.setColumn('phase', [1, 2, NaN]), RangeError, /values\[2\]/);
  throwsError(() => buffer.setColumn('phase', [1, 2], 2), RangeError, /length/);
  throwsError(() => buffer.setColumn('rotation', [1, 0, 0, 0, 0, 0, 0, 0]), RangeError, /row 1/);
  sameBytes(buffer.toBytes(), before);
});

test('setRotation and setAttribute need their field, whole', () => {
  throwsError(() => line(1).setRotation(0, 0, 0, 0, 1), TypeError, /rotation: true/);
  throwsError(() => line(1, RICH).setRotation(0, 0, 0, 0, 0), RangeError, /not zero/);
  throwsError(() => line(1, RICH).setAttribute(0, 'wind', 1), RangeError, /2 numbers/);
  throwsError(() => line(1, RICH).setAttribute(0, 'color', 1, 1, 1, 1), RangeError, /phase, wind/);
});

test('removeMany takes a Set too', () => {
  const buffer = line(4);
  buffer.removeMany(new Set([3, 1]));
  assert.equal(column(buffer), [0, 2]);
});

test('a few changes are reported as a few short ranges', () => {
  const buffer = line(10_000);
  const { version } = buffer;
  assert.is(buffer.changesSince(version).length, 0);
  buffer.setColor(0, 0, 0, 0);
  buffer.setColor(9999, 0, 0, 0);
  assert.equal([...buffer.changesSince(version)], [0, 32, 9984, 16]);
});

test('each edit of one record is noticed by whoever looked last', () => {
  const buffer = line(1000);
  const readers = [
    () => buffer.version,
    () => buffer.bounds(CUBE).max[1],
    () => buffer.raycast([5, 1000, 0], [0, -1, 0], CUBE).distance,
    () => buffer.raycast([5, height, -9], [0, 0, 1], CUBE) && height,
  ];
  let height = 0;
  for (const read of readers) {
    const seen = [1, 2, 3].map(() => (buffer.setTransform(5, 5, (height += 10), 0), read()));
    assert.is(new Set(seen.filter(Boolean)).size, 3, String(read));
  }
});

test('the version passes 2^32 and goes on rising', () => {
  const buffer = line(64);
  heap.f64[storeOf(buffer).open('test') / 8] = 2 ** 32 - 1;
  const { version } = buffer;
  buffer.setTransform(40, 1, 2, 3);
  buffer.swapRemove(63);
  assert.is(buffer.version, 2 ** 32 + 1);
  assert.equal([...buffer.changesSince(version)], [32, 31]);
});

test('a buffer with its capacity given takes at most 42 bytes an instance, until ids are used', () => {
  const before = memoryUsage().usedBytes;
  const buffer = line(10_000, { capacity: 10_000 });
  const filled = memoryUsage().usedBytes;
  assert.ok(filled - before <= 420_000);
  assert.is(buffer.indexOf(2 ** 40), -1);
  assert.is(memoryUsage().usedBytes, filled);
  buffer.idAt(0);
  assert.ok(memoryUsage().usedBytes > filled);
});

test('writing from JavaScript gives the bytes that the C functions give', () => {
  const random = seeded(2);
  const buffer = new InstanceBuffer({ capacity: 100, ...RICH });
  heap.u32.set([0, 1, 3], exchange / 4);
  assert.is(core.ib_new(exchange, exchange + 16), 0);
  const address = heap.u32[exchange / 4 + 4];
  for (let index = 0; index < 100; index++) {
    const values = Array.from({ length: 10 }, () => random.between(-1e3, 1e3));
    buffer.addInstance(...values);
    heap.f32.set(values, exchange / 4);
    core.ib_add_instance(address, exchange, 0);
    const [method, inC] = random.pick([
      ['setTransform', core.ib_set_transform],
      ['setScale', core.ib_set_scale],
      ['setColor', core.ib_set_color],
    ]);
    const args = [random.below(index + 1), ...values.slice(3, 7)];
    buffer[method](...args);
    inC(address, ...args);
  }
  const start = core.ib_pack(address, exchange) / 4;
  sameBytes(heap.f32.subarray(start, start + heap.u32[exchange / 4]), buffer.pack());
});

test("pack() is ib_pack's pointer and length", () => {
  const buffer = line(70, RICH);
  for (const change of [() => {}, () => buffer.resize(5000), () => buffer.removeRange(3, 4990)]) {
    change();
    const view = buffer.pack();
    const pointer = core.ib_pack(storeOf(buffer).open(''), exchange);
    assert.is(view.buffer, heap.u8.buffer);
    assert.equal([view.byteOffset, view.length], [pointer, heap.u32[exchange / 4]]);
  }
});

test.run();
