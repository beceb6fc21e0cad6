import { Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  DrawList,
  DynamicFloatArray,
  GpuBuffer,
  InstanceBuffer,
  memoryUsage,
} from '../web/index.js';
import { storeOf } from '../web/for-adapters.js';
import { near, sameBytes, SOAK, throwsError } from './support/checks.js';
import { fakeGl } from './support/fake-gl.js';
import { seeded } from './support/random.js';
import { AHEAD, CUBE } from './support/scenes.js';

const ATTRIBUTES = { velocity: 3, tag: { size: 1, type: 'uint32' }, spin: 3, wind: 2, life: 1 };
const newSparks = () => new InstanceBuffer({ rotation: true, attributes: ATTRIBUTES });
const rowsOf = (values, size) =>
  Array.from({ length: values.length / size }, (_, i) => [
    ...values.subarray(size * i, size * (i + 1)),
  ]);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** What `pack(fields)` must give, from the whole records. */
function fieldsOf(source, fields) {
  const { attributes, stride, count } = source.drawInfo();
  const { buffer, byteOffset } = source.pack();
  const chosen = fields.map((field) => attributes.find(({ name }) => name === field));
  const words = Array.from({ length: count }, (_, i) =>
    chosen.flatMap(({ offset, size }) => [
      ...new Uint32Array(buffer, byteOffset + i * stride + offset, size),
    ]),
  );
  return Uint32Array.from(words.flat());
}
const packsRightly = (source, fields) =>
  sameBytes(source.pack(fields).slice(), fieldsOf(source, fields), fields.join());

test('emit appends plain values, by every key of addColumns', () => {
  const sparks = newSparks();
  assert.is(sparks.emit(1), 0);
  const values = {
    x: 1,
    z: 3,
    scale: 2,
    color: [0.5, 0.25, 0],
    rotation: [0, 2, 0, 0],
    kind: 7,
    layers: 5,
  };
  assert.is(sparks.emit(2, { ...values, velocity: new Vector3(4, 5, 6), tag: 2 ** 32 - 1 }), 1);
  sparks.emit(1, {
    matrix: [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 7, 8, 9, 1],
    rgb: [0, 1, 0],
    a: 0.5,
  });
  const same = newSparks();
  same.resize(1);
  const row = {
    x: 1,
    z: 3,
    sx: 2,
    sy: 2,
    sz: 2,
    r: 0.5,
    g: 0.25,
    b: 0,
    qy: 1,
    qw: 0,
    kind: 7,
    layers: 5,
  };
  same.addInstances(Array(2).fill({ ...row, velocity: [4, 5, 6], tag: 2 ** 32 - 1 }));
  same.addInstances([{ x: 7, y: 8, z: 9, sx: 2, sy: 2, sz: 2, r: 0, b: 0, a: 0.5, qz: 1, qw: 1 }]);
  for (const name of [
    'position',
    'scale',
    'color',
    'rotation',
    'velocity',
    'tag',
    'kind',
    'layers',
  ])
    near([...sparks.getColumn(name)], [...same.getColumn(name)], 1e-6);
  assert.is(sparks.addInstance(0, 0, 0), 4);
});

test('ranges are drawn evenly: components apart, but a colour’s and one scale’s together', () => {
  const sparks = newSparks();
  const ranges = {
    velocity: { min: [-4, 8, 0], max: [4, 11, 0] },
    color: { min: [1, 0, 0], max: [0, 1, 0, 0] },
    scale: { min: 1, max: 3 },
    kind: { min: 2, max: 4 },
  };
  sparks.emit(20_000, ranges, { seed: 1 });
  const velocities = rowsOf(sparks.getColumn('velocity'), 3);
  assert.ok(velocities.every(([x, y, z]) => Math.abs(x) <= 4 && y >= 8 && y <= 11 && z === 0));
  const quarters = [0, 0, 0, 0];
  for (const [x, y] of velocities) quarters[(x > 0) + 2 * (y > 9.5)] += 1 / 20_000;
  near(quarters, [0.25, 0.25, 0.25, 0.25], 0.01);
  assert.ok(
    rowsOf(sparks.getColumn('color'), 4).every(
      ([r, g, , a]) => Math.abs(r + g - 1) < 1e-6 && r === a,
    ),
  );
  assert.ok(rowsOf(sparks.getColumn('scale'), 3).every(([x, y, z]) => x === y && y === z));
  near(mean(sparks.getColumn('scale')), 2, 0.01);
  const kinds = sparks.getColumn('kind');
  near(
    [2, 3, 4].map((kind) => kinds.filter((each) => each === kind).length / 20_000),
    Array(3).fill(1 / 3),
    0.01,
  );
});

test('a random rotation is even over all turns', () => {
  const sparks = newSparks();
  sparks.emit(40_000, { rotation: 'random' }, { seed: 2 });
  const turns = rowsOf(sparks.getColumn('rotation'), 4).map((each) => new Quaternion(...each));
  assert.ok(turns.every((turn) => Math.abs(turn.length() - 1) < 1e-6));
  // Under even turns, any axis goes evenly over the sphere, and so each of its components from -1 to 1.
  for (const axis of [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0.6, 0.8)]) {
    const turned = turns.map((turn) => axis.clone().applyQuaternion(turn));
    for (const key of 'xyz')
      near(turned.filter((each) => each[key] > 0.5).length / 40_000, 0.25, 0.01);
  }
  near(mean(turns.map((turn) => turn.angleTo(new Quaternion()))), Math.PI / 2 + 2 / Math.PI, 0.005);
});

test('a seed gives the same instances again, and no seed gives others', () => {
  const lives = (options) => {
    const sparks = newSparks();
    sparks.emit(4, { life: { min: 0, max: 1 } }, options);
    return sparks.getColumn('life').join();
  };
  assert.is(lives({ seed: 5 }), lives({ seed: 5 }));
  assert.is(new Set([lives({ seed: 5 }), lives({ seed: 6 }), lives(), lives()]).size, 4);
});

const SIZES = { position: 3, scale: 3, color: 4, velocity: 3, spin: 3, wind: 2, life: 1 };
const SINGLE_KEYS = { y: ['position', 1], sx: ['scale', 0], a: ['color', 3] };

function randomRate(random, size) {
  const numbers = () =>
    random.below(2)
      ? random.between(-1, 1)
      : Array.from({ length: size }, () => random.between(-1, 1));
  const of = random.pick([
    ...Object.keys(SIZES).filter((name) => SIZES[name] === size),
    'life',
    'y',
  ]);
  return random.pick([
    numbers(),
    of,
    { of, times: numbers() },
    { of, times: numbers(), plus: numbers() },
  ]);
}

/** One instance's step, in doubles. */
function stepRow(row, seconds, rates) {
  const read = (name) =>
    name in SINGLE_KEYS ? [row[SINGLE_KEYS[name][0]][SINGLE_KEYS[name][1]]] : row[name];
  const component = (value, k) => (Array.isArray(value) ? (value[k] ?? value[0]) : value);
  for (const [name, rate] of Object.entries(rates)) {
    const {
      of,
      times = 1,
      plus = 0,
    } = typeof rate === 'string' ? { of: rate } : rate.of ? rate : { plus: rate };
    const growth = Array.from(
      { length: name === 'rotation' ? 3 : read(name).length },
      (_, k) =>
        seconds * ((of ? component(read(of), k) : 0) * component(times, k) + component(plus, k)),
    );
    if (name === 'rotation') {
      const axis = new Vector3(...growth);
      const turn = new Quaternion().setFromAxisAngle(axis.clone().normalize(), axis.length());
      row.rotation = turn.multiply(new Quaternion(...row.rotation)).toArray();
    } else if (name in SINGLE_KEYS) row[SINGLE_KEYS[name][0]][SINGLE_KEYS[name][1]] += growth[0];
    else row[name] = row[name].map((each, k) => each + growth[k]);
  }
}

function rowsIn(sparks) {
  const columns = Object.entries({ ...SIZES, rotation: 4, tag: 1, kind: 1, layers: 1 }).map(
    ([name, size]) => [name, rowsOf(sparks.getColumn(name), size)],
  );
  return Array.from({ length: sparks.count }, (_, i) => ({
    id: sparks.idAt(i),
    ...Object.fromEntries(columns.map(([name, rows]) => [name, rows[i]])),
  }));
}

test('random steps agree with a plain model, and ids, kinds, layers, uploads and culls follow', () => {
  for (let seed = 0; seed < 3 * SOAK; seed++) {
    const [random, sparks] = [seeded(seed), newSparks()];
    const list = new DrawList(sparks, CUBE, { output: 'indices' });
    const range = (size, min = -1) => ({ min: Array(size).fill(min), max: Array(size).fill(1) });
    let [copy, version] = [new Float32Array(), 0];
    for (let step = 0; step < 25; step++) {
      const values = {
        position: range(3, -30),
        velocity: range(3),
        spin: range(3, -9),
        wind: range(2),
        life: range(1, 0),
      };
      const sides = {
        tag: { min: 0, max: 2 ** 32 - 1 },
        kind: { min: 0, max: 9 },
        layers: { min: 0, max: 255 },
      };
      sparks.emit(random.below(200), { ...values, ...sides, rotation: 'random' }, { seed: step });
      const names = [...Object.keys(SIZES), ...Object.keys(SINGLE_KEYS), 'rotation'];
      const chosen = Array.from({ length: random.below(4) }, () => random.pick(names));
      const rates = {
        ...(random.below(2) && {
          velocity: random.pick([[0, -9, 0], { of: 'velocity', times: -0.5, plus: 1 }]),
          position: 'velocity',
        }),
        ...Object.fromEntries(
          chosen.map((name) => [
            name,
            randomRate(random, name === 'rotation' ? 3 : (SIZES[name] ?? 1)),
          ]),
        ),
        life: -1,
      };
      const [seconds, expires] = [random.pick([0, 0.01, 0.1, 0.4]), random.below(4) > 0];
      const [rows, gone] = [rowsIn(sparks), []];
      for (const row of rows) stepRow(row, seconds, rates);
      for (let i = rows.length - 1; expires && i >= 0; i--) {
        if (rows[i].life[0] > 0) continue;
        gone.push(rows[i].id);
        rows[i] = rows.at(-1);
        rows.pop();
      }
      assert.is(
        sparks.integrate(seconds, rates, expires ? { removeAtZero: 'life' } : {}),
        gone.length,
      );
      assert.is(sparks.count, rows.length);
      rowsIn(sparks).forEach((row, i) => {
        for (const name in row)
          near(row[name], rows[i][name], name in SIZES || name === 'rotation' ? 2e-5 : 0);
      });
      assert.ok(gone.every((id) => sparks.indexOf(id) < 0));

      if (random.below(4)) packsRightly(sparks, ['position', 'life']);
      if (!random.below(3)) packsRightly(sparks, ['tag', 'color', 'wind', 'spin']);
      const [old, changes] = [copy, sparks.changesSince(version)];
      (copy = new Float32Array(sparks.pack().length)).set(old.subarray(0, copy.length));
      for (let k = 0; k < changes.length; k += 2)
        copy.set(
          sparks.pack().subarray(24 * changes[k], 24 * (changes[k] + changes[k + 1])),
          24 * changes[k],
        );
      sameBytes(copy, sparks.pack(), 'uploaded records');
      version = sparks.version;
      const twin = InstanceBuffer.deserialize(sparks.serialize());
      const fresh = new DrawList(twin, CUBE, { output: 'indices' });
      for (const each of [list, fresh]) each.update(AHEAD);
      assert.equal([...list.indices()], [...fresh.indices()]);
      twin.dispose();
    }
    sparks.dispose();
  }
});

test('thousands of sparks go the same way, packed or not, and are removed from the last to the first', () => {
  const birth = {
    y: { min: 0, max: 9 },
    velocity: { min: [-4, -4, -4], max: [4, 4, 4] },
    life: { min: 0, max: 1 },
  };
  for (const velocity of [[0, -9, 0], { of: 'velocity', times: -0.5, plus: 1 }])
    for (const removeAtZero of ['life', 'y']) {
      const [packed, plain] = [0, 1].map(
        () => new InstanceBuffer({ attributes: { velocity: 3, life: 1 } }),
      );
      const rates = { velocity, position: 'velocity', life: -1 };
      for (let seed = 0; seed < 4; seed++) {
        for (const sparks of [packed, plain]) sparks.emit(3001, birth, { seed });
        packsRightly(packed, ['position', 'life']);
        const gone = packed.integrate(0.3, rates, { removeAtZero });
        plain.integrate(0.3, rates);
        const values = plain.pack([removeAtZero]).slice();
        for (let i = values.length; i--;) if (values[i] <= 0) plain.swapRemove(i);
        assert.ok(gone > 30);
        sameBytes(packed.pack(), plain.pack(), 'records');
        packsRightly(packed, ['position', 'life']);
      }
    }
});

test('a step that changes nothing uploads nothing, and one of colours alone causes no cull', () => {
  const sparks = newSparks();
  sparks.emit(100, { z: -5, life: 1 });
  const list = new DrawList(sparks, CUBE, { output: 'indices' });
  list.update(AHEAD);
  const { version, placementVersion } = storeOf(sparks);
  sparks.integrate(0, { position: 1 }, { removeAtZero: 'life' });
  sparks.integrate(1, {});
  sparks.emit(0);
  assert.is(sparks.version, version);
  sparks.integrate(0.5, { a: -1 });
  assert.is(storeOf(sparks).placementVersion, placementVersion);
  sparks.integrate(1, { z: 100 });
  list.update(AHEAD);
  assert.is(list.count, 0);
});

test('pack and drawInfo give some fields side by side, of a buffer, a list and a level', () => {
  const used = memoryUsage().usedBytes;
  const sparks = newSparks();
  assert.is(sparks.pack(['life']).length, 0);
  sparks.emit(
    300,
    { position: { min: [-9, -9, -40], max: [9, 9, 0] }, life: { min: 0, max: 1 } },
    { seed: 3 },
  );
  const fields = ['life', 'position'];
  assert.equal(sparks.drawInfo(fields), {
    stride: 16,
    count: 300,
    totalBytes: 4800,
    positionOffset: 4,
    scaleOffset: -1,
    colorOffset: -1,
    attributes: [
      { name: 'life', size: 1, offset: 0, type: 'float32', normalized: false },
      { name: 'position', size: 3, offset: 4, type: 'float32', normalized: false },
    ],
  });
  const list = new DrawList(sparks, CUBE, { lod: [20], sort: 'front-to-back' });
  for (const edit of [
    () => {},
    () => sparks.setTransform(40, 0, 0, -1),
    () => sparks.setTransform(41, 0, 0, -30),
    () => sparks.remove(3),
  ]) {
    edit();
    list.update(AHEAD, [0, 0, 0]);
    for (const source of [sparks, list, list.level(0), list.level(1)]) packsRightly(source, fields);
  }
  assert.ok(list.level(1).first > 0 && list.level(1).count > 0);
  for (const each of [list, sparks]) each.dispose();
  assert.ok(memoryUsage().usedBytes <= used);
});

test('pack takes single keys, and follows emit and integrate in them', () => {
  const smoke = new InstanceBuffer();
  const keys = ['a', 'position', 'sy', 'rgb'];
  smoke.emit(2, { x: 1, scale: [2, 3, 4], rgb: [0.5, 0.25, 0] });
  assert.equal([...smoke.pack(keys).subarray(8)], [1, 1, 0, 0, 3, 0.5, 0.25, 0]);
  smoke.integrate(1, { scale: 1, a: -0.5, y: 2 });
  assert.equal([...smoke.pack(keys).subarray(8)], [0.5, 1, 2, 0, 4, 0.5, 0.25, 0]);
  assert.equal(
    smoke.drawInfo(keys).attributes.map(({ offset }) => offset),
    [0, 4, 16, 20],
  );
  throwsError(() => smoke.pack(['qx']), RangeError, /fields\[0\] must be one of/);
  throwsError(() => smoke.emit(1, { color: [1, 1, 1], a: 1 }), RangeError, /use rgb/);
});

test('a GpuBuffer with fields sends only those, and only where they have changed', () => {
  const sparks = newSparks();
  sparks.emit(1000);
  const gpu = new GpuBuffer(fakeGl(), sparks, { fields: ['position', 'life'] });
  assert.equal([gpu.upload(), gpu.upload()], [16_000, 0]);
  sparks.setTransform(500, 1, 2, 3);
  assert.is(gpu.upload(), 32 * 16);
  throwsError(() => gpu.bindAttributes({ velocity: 1 }), RangeError, /one of \[position, life\]/);
  throwsError(
    () => new GpuBuffer(fakeGl(), new DynamicFloatArray(2, 2), { fields: ['x'] }),
    TypeError,
    /with fields/,
  );
  sparks.dispose();
  throwsError(() => gpu.upload(), Error, /disposed/);
});

test('mistakes are named, and change nothing', () => {
  const sparks = newSparks();
  sparks.emit(3, { life: 1 });
  const before = [sparks.version, sparks.serialize()];
  for (const [mistake, Type, pattern] of [
    [
      () => sparks.emit(1, { speed: 1 }),
      RangeError,
      /each key of values must be one of .*velocity/,
    ],
    [() => sparks.emit(1, { velocity: 1 }), TypeError, /velocity must be an array/],
    [
      () => sparks.emit(1, { life: { min: 2, max: 1 } }),
      RangeError,
      /life.max must be at least life.min/,
    ],
    [() => sparks.emit(1, { life: { min: 2 } }), TypeError, /life.max/],
    [() => sparks.emit(1, { life: { min: -3e38, max: 3e38 } }), RangeError, /within/],
    [() => sparks.emit(1, { position: [0, 0, 0], y: 1 }), RangeError, /set the same values/],
    [() => sparks.emit(1, { rotation: [0, 0, 0, 0] }), RangeError, /not zero/],
    [() => sparks.emit(1, { kind: { min: 0, max: 70_000 } }), RangeError, /kind.max/],
    [() => sparks.emit(2 ** 29), RangeError, /out of memory/],
    [() => new InstanceBuffer().emit(1, { rotation: 'random' }), RangeError, /each key/],
    [
      () => sparks.integrate(1, { life: -1, position: 'wind' }),
      RangeError,
      /rates.position must be one of .*velocity/,
    ],
    [() => sparks.integrate(1, { tag: 1 }), RangeError, /each key of rates/],
    [() => sparks.integrate(1, { qx: 1 }), RangeError, /each key of rates/],
    [() => sparks.integrate(1, { rotation: [0, 0, 0, 1] }), RangeError, /3 numbers/],
    [() => sparks.integrate(1, { life: { times: 2 } }), TypeError, /rates.life.of/],
    [() => sparks.integrate(1e30, { life: 1e30 }), RangeError, /times seconds/],
    [
      () => sparks.integrate(1, { life: -1 }, { removeAtZero: 'velocity' }),
      RangeError,
      /removeAtZero .*life/,
    ],
    [() => sparks.pack([]), RangeError, /one or more/],
    [() => sparks.pack(['life', 'life']), RangeError, /different/],
    [() => sparks.pack('life'), TypeError, /fields must be an array/],
    [() => sparks.drawInfo(['kind']), RangeError, /fields\[0\] must be one of/],
  ])
    throwsError(mistake, Type, pattern);
  assert.equal([sparks.version, sparks.serialize()], before);
});

test.run();
