import { Matrix4, Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer } from '../web/index.js';
import { near, sameBytes, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { Replica } from './support/replica.js';
import { AHEAD, ahead, bufferOf, column, CUBE, growHeap, line, ORIGIN } from './support/scenes.js';

const TURNED = { rotation: true };
const INTEGERS = {
  attributes: { feature: { size: 1, type: 'uint32' }, pair: { size: 2, type: 'uint32' } },
};

function randomMatrix(random, turned) {
  const scale = [0, 1, 2].map(() => random.pick([1, -1, 1, -1, 0]) * random.between(0.5, 3));
  const parts = random.pick([
    [...random.vector(-1, 1), random.next()],
    [1, 0, 0, 0],
    [1, 1, 0, 0],
    [0, 0, 0, 1],
  ]);
  const rotation = turned ? new Quaternion(...parts).normalize() : new Quaternion();
  return new Matrix4().compose(
    new Vector3(...random.vector(-9, 9)),
    rotation,
    new Vector3(...scale),
  );
}

test('a matrix comes back as it went in, mirrored and flat ones too, by every way in', () => {
  const random = seeded(1);
  for (const rotation of [false, true]) {
    const matrices = Array.from({ length: 1500 * SOAK }, () => randomMatrix(random, rotation));
    const packed = matrices.flatMap(({ elements }) => elements);
    const single = line(matrices.length, { rotation });
    matrices.forEach((matrix, i) => single.setMatrix(i, matrix));
    near([...single.getColumn('matrix')], packed, 2e-6);
    near(single.getMatrix(7, new Matrix4()).elements, matrices[7].elements, 2e-6);
    assert.equal(single.getMatrix(7), single.getColumn('matrix', 7, 1));

    const [added, set] = [new InstanceBuffer({ rotation }), line(matrices.length, { rotation })];
    added.addColumns({ matrix: packed });
    set.setColumn('matrix', new Float64Array(packed));
    const rows = bufferOf(
      matrices.map((matrix) => ({ matrix })),
      { rotation },
    );
    for (const each of [added, set, rows]) sameBytes(each.toBytes(), single.toBytes());
    set.setColumn('matrix', new Float32Array(packed));
    near([...set.getColumn('matrix')], packed, 2e-6);
  }
});

test('a matrix that no instance can have throws, says why, and changes nothing', () => {
  const good = new Matrix4().makeTranslation(9, 9, 9);
  for (const [matrix, options, why] of [
    [new Matrix4().makeShear(0.001, 0, 0, 0, 0, 0), TURNED, /shears/],
    [new Matrix4().makeShear(1, 0, 0, 0, 0, 0), {}, /shears/],
    [new Matrix4().fromArray(AHEAD), TURNED, /projects/],
    [new Matrix4().makeRotationY(0.001), {}, /rotation: true/],
    [new Matrix4().makeScale(1e39, 1, 1), TURNED, /finite/],
    [new Matrix4().makeTranslation(NaN, 0, 0), TURNED, /finite/],
  ]) {
    const buffer = line(2, options);
    const before = [buffer.toBytes(), buffer.version];
    const both = new Float64Array([...good.elements, ...matrix.elements]);
    throwsError(() => buffer.setMatrix(0, matrix), RangeError, why);
    throwsError(() => buffer.addInstances([{}, { matrix }]), RangeError, /row 1/);
    throwsError(() => buffer.setColumn('matrix', both), RangeError, /matrix 1 /);
    throwsError(() => buffer.addColumns({ matrix: both }), RangeError, why);
    assert.equal([buffer.toBytes(), buffer.version], before);
  }
});

test('a row’s matrix goes with its colour, and matrices and layers reach the index', () => {
  const matrix = new Matrix4().makeTranslation(0, 50, 0);
  const buffer = bufferOf([{ matrix, r: 0.5 }, { sx: 2 }]);
  assert.equal(
    [column(buffer, 1), column(buffer, 6)],
    [
      [50, 0],
      [0.5, 1],
    ],
  );

  const many = line(2000);
  const above = () => [...many.querySphere([0, 50, 0], 1)];
  assert.equal(above(), []);
  many.setMatrix(3, matrix);
  many.setColumn('matrix', matrix.elements, 90);
  assert.equal(above(), [3, 90]);
  many.setColumn('layers', [0], 3);
  assert.equal([above(), many.getColumn('layers', 2, 2)], [[90], Uint8Array.of(255, 0)]);
});

test('getColumn reads any range of any source, into `out` if given', () => {
  const buffer = ahead(5, -5, 50, 60);
  assert.equal(buffer.getColumn('position', 2), Float32Array.of(0, 0, -50, 0, 0, -60));
  const out = new Float32Array(5).fill(7);
  assert.is(buffer.getColumn('position', 1, 1, out), out);
  assert.equal([...out], [0, 0, 5, 7, 7]);
  const list = new DrawList(buffer, CUBE, { lod: [10] });
  list.update(AHEAD, ORIGIN);
  assert.equal([...list.level(1).getColumn('position', 1)], [0, 0, -60]);
  assert.is(list.getColumn('matrix')[16 + 14], -50);
  throwsError(() => list.getColumn('layers'), RangeError, /name/);
  throwsError(() => buffer.getColumn('position', 0, 2, out), RangeError, /at least 6/);
  throwsError(() => buffer.getColumn('layers', 0, 1, out), TypeError, /Uint8Array/);

  const long = line(5000);
  const expected = long.getColumn('matrix', 0, 3000);
  sameBytes(long.getColumn('matrix', 0, 3000, long.edit()).subarray(0, 48_000), expected);
});

test('an attribute named layers wins as a column', () => {
  const buffer = new InstanceBuffer({ attributes: { layers: 1 } });
  buffer.addColumns({ layers: [0.5] });
  assert.equal([buffer.getColumn('layers'), buffer.getLayers(0)], [Float32Array.of(0.5), 255]);
});

test('survey data keeps its millimetres, its byte colours and its feature ids', () => {
  const buffer = new InstanceBuffer(INTEGERS);
  const first = buffer.addColumns(
    {
      x: Float64Array.of(5412345.678, 5412345.679),
      z: [100, 101],
      color: Uint8Array.of(255, 0, 51, 0, 255, 0),
      feature: [16777216, 16777217],
    },
    { origin: [5412000, 0, 100] },
  );
  assert.is(first, 0);
  near(column(buffer), [345.678, 345.679], 1e-7);
  assert.equal(column(buffer, 2), [0, 1]);
  assert.equal(buffer.getColumn('color'), Float32Array.of(1, 0, 0.2, 1, 0, 1, 0, 1));
  assert.equal(buffer.getColumn('feature'), Uint32Array.of(16777216, 16777217));
  const matrix = new Matrix4().makeTranslation(5412345.678, 0, 0).elements;
  assert.is(
    buffer.addColumns({ matrix, a: Uint8Array.of(51) }, { origin: new Vector3(5412345, 0, 0) }),
    2,
  );
  near([buffer.getInstance(2).x, buffer.getInstance(2).a], [0.678, 0.2], 1e-7);
});

test('addColumns fills in defaults, normalises rotations and takes a view of its own buffer', () => {
  const buffer = line(3, TURNED);
  const replica = new Replica(buffer);
  replica.check();
  buffer.addColumns({ qz: [3], qw: [4], color: [0, 0, 0, 0.5], layers: [2] });
  near([...buffer.pack().subarray(42)], [0, 0, 0, 1, 1, 1, 0, 0, 0, 0.5, 0, 0, 0.6, 0.8], 1e-7);
  assert.equal([...buffer.getColumn('layers')], [255, 255, 255, 2]);
  assert.is(buffer.addColumns({}), 4);
  const expected = [...buffer.pack()];
  buffer.addColumns({ x: buffer.pack() });
  assert.equal(column(buffer).slice(4), expected);
  replica.check();
});

test('columns that disagree, overlap or are unknown throw, and change nothing', () => {
  const buffer = line(1, TURNED);
  const matrix = new Matrix4().elements;
  const view = buffer.pack();
  growHeap();
  const { version } = buffer;
  for (const [columns, Type, why] of [
    [{ x: [1, 2], y: [1] }, RangeError, /y.length must be 1 for each of the 2 in x/],
    [{ position: [1, 2] }, RangeError, /multiple of 3/],
    [{ x: [1], color: [1, 1] }, RangeError, /3 or 4/],
    [{ color: [1, 1, 1] }, RangeError, /another column/],
    [{ x: [1], position: [1, 2, 3] }, RangeError, /x and position/],
    [{ matrix, sy: [1] }, RangeError, /matrix and sy/],
    [{ matrix, qw: [1] }, RangeError, /matrix and rotation/],
    [{ qx: [1], qw: [1, 1] }, RangeError, /qw.length/],
    [{ qw: [0] }, RangeError, /not zero/],
    [{ height: [1] }, RangeError, /height/],
    [{ x: [1], layers: [256] }, RangeError, /layers\[0\]/],
    [{ x: [1, '2'] }, TypeError, /x\[1\]/],
    [{ x: view }, TypeError, /ended/],
  ]) {
    throwsError(() => buffer.addColumns(columns), Type, why, JSON.stringify(columns));
  }
  assert.equal([buffer.count, buffer.version], [1, version]);
});

test('resize and removeRange keep the order, the layers and the ids', () => {
  const buffer = line(100, { rotation: true, attributes: { phase: 1 } });
  const replica = new Replica(buffer);
  buffer.setLayers(90, 3);
  buffer.setLayers(99, 3);
  const ids = [5, 10, 90, 99].map((i) => buffer.idAt(i));
  for (const step of [
    () => buffer.removeRange(10, 70),
    () => buffer.resize(21),
    () => buffer.resize(40),
  ]) {
    replica.check();
    step();
  }
  replica.check();
  assert.equal(
    ids.map((id) => buffer.indexOf(id)),
    [5, -1, 20, -1],
  );
  assert.equal(
    [column(buffer).slice(9, 11), buffer.getLayers(20), buffer.getLayers(29)],
    [[9, 80], 3, 255],
  );
  assert.equal(
    buffer.getInstance(29),
    bufferOf([{}], { rotation: true, attributes: { phase: 1 } }).getInstance(0),
  );
  assert.is(buffer.addInstance(0, 0, 0), 40);
  throwsError(() => buffer.removeRange(40, 2), RangeError, /count/);
});

test('uint32 attributes keep every bit, even those that are NaN as floats', () => {
  const [a, b, c] = [0x7f800001, 0xffffffff, 1];
  const buffer = bufferOf([{}, { z: -5, feature: a, pair: [b, c] }, { z: -6 }], INTEGERS);
  buffer.setAttribute(2, 'pair', a, b);
  buffer.setColumn('feature', [b], 2);
  buffer.swapRemove(0);
  const list = new DrawList(InstanceBuffer.deserialize(buffer.serialize()), CUBE);
  list.update(AHEAD);
  assert.equal(list.getColumn('pair'), Uint32Array.of(a, b, b, c));
  buffer.batchUpdate([buffer.getInstance(0), buffer.getInstance(1)]);
  assert.equal([...buffer.getColumn('feature')], [b, a]);
  assert.is(buffer.drawInfo().attributes[3].type, 'uint32');
  for (const wrong of [-1, 0.5, 2 ** 32]) {
    throwsError(() => buffer.setAttribute(0, 'feature', wrong), RangeError, /integer/);
    throwsError(() => buffer.setColumn('feature', Float32Array.of(wrong)), RangeError, /integer/);
    throwsError(() => buffer.addInstances([{ pair: [1, wrong] }]), RangeError, /pair of row 0/);
  }
});

test('getInstance fills a typed array in `out`, and never changes a plain one', () => {
  const buffer = bufferOf([{ wind: [1, 2] }, { wind: [3, 4] }], { attributes: { wind: 2 } });
  const out = {};
  const copies = [0, 1].map((i) => ({ ...buffer.getInstance(i, out) }).wind);
  assert.equal(copies, [
    [1, 2],
    [3, 4],
  ]);
  const wind = new Float32Array(2);
  assert.is(buffer.getInstance(1, { wind }).wind, wind);
  assert.equal([...wind], [3, 4]);
});

test.run();
