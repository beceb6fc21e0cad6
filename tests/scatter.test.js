import { Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage, Scatter } from '../web/index.js';
import { near, sameBytes, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { forEachPoint, RANDOM, readMap, shareOf } from './support/scatter-model.js';
import { AHEAD, CUBE } from './support/scenes.js';

const ALL = { maxMilliseconds: Infinity };
const hills = (x, z) => 9 * Math.sin(x / 17) * Math.cos(z / 23);

function grow(
  options,
  at = [0, 0, 0],
  trees = new InstanceBuffer({ rotation: true, attributes: { age: 1 } }),
) {
  const wood = new Scatter(trees, { seed: 7, spacing: 1, radius: 40, ...options });
  assert.is(wood.update(at, ALL), true);
  return { wood, trees };
}

/** The instances within a distance of a point, in an order of their own. */
function rowsNear(trees, [x, , z] = [0, 0, 0], distance = 40) {
  return Array.from({ length: trees.count }, (_, i) => ({
    ...trees.getInstance(i),
    kind: trees.getKind(i),
    layers: trees.getLayers(i),
  }))
    .filter((row) => Math.hypot(row.x - x, row.z - z) <= distance)
    .sort((a, b) => a.z - b.z || a.x - b.x);
}
const placeOf = ({ x, z }) => `${x} ${z}`;
const same = (a, b) =>
  assert.ok(JSON.stringify(a) === JSON.stringify(b), `${a.length} rows differ from ${b.length}`);

function closestPair(rows) {
  let closest = Infinity;
  rows.forEach((row, i) => {
    for (let k = i + 1; k < rows.length && rows[k].z - row.z < closest; k++)
      closest = Math.min(closest, Math.hypot(rows[k].x - row.x, rows[k].z - row.z));
  });
  return closest;
}

test('the points are those of the plain model, which has no tiles, and so there is no seam', () => {
  for (const options of [
    { seed: 0, spacing: 1 },
    { seed: 2 ** 32 - 1, spacing: 1.3 },
  ]) {
    const expected = [];
    forEachPoint(options, 130, (x, z) => Math.hypot(x, z) <= 120 && expected.push({ x, z }));
    const rows = rowsNear(grow({ ...options, radius: 120 }).trees, [0, 0, 0], 120);
    same(rows.map(placeOf).sort(), expected.map(placeOf).sort());
  }
});

test('no two are nearer than the spacing, and there are over 0.5 to its square, near the origin and far from it', () => {
  for (const [spacing, x] of [
    [9, 0],
    [0.3, -100_000],
    [0.1, 99_000],
    [1, 37_000],
  ]) {
    const [at, radius] = [[x, 0, x / 2], 80 * spacing];
    const rows = rowsNear(grow({ spacing, radius }, at).trees, at, radius);
    assert.ok(closestPair(rows) >= spacing, `${closestPair(rows)} at ${x}`);
    assert.ok(rows.length / (Math.PI * 80 ** 2) > 0.52, `${rows.length} at ${x}`);
  }
});

test('neither the cells, the tiles nor the sheets show as a grid', () => {
  const rows = rowsNear(grow({ radius: 250 }).trees, [0, 0, 0], 250);
  for (const cells of [1, 2, 16, 96]) {
    for (const axis of 'xz') {
      const phases = rows.map((row) => (2 * Math.PI * row[axis] * 112) / (64 * cells));
      const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
        phases.reduce((sum, each) => sum + wave(each), 0),
      );
      assert.ok(
        Math.hypot(cos, sin) / rows.length < 0.02,
        `a wave of ${cells} cells along ${axis}`,
      );
    }
  }
});

const KINDS = [
  { kind: 0, weight: 3, slope: [0, 0.3], scale: { min: 0.7, max: 1.3 }, age: { min: 5, max: 90 } },
  { kind: 4, altitude: [2, 6], align: 1, color: { min: [0, 0.2, 0], max: [0.3, 1, 0] }, layers: 3 },
];
const VARIED = { height: hills, density: (x) => 0.6 + x / 200, kinds: KINDS };

test('any route at any pace gives the same wood, with bounded memory and uploads', () => {
  for (let seed = 0; seed < 3 * SOAK; seed++) {
    const [random, { wood, trees }] = [seeded(seed), grow(VARIED)];
    const list = new DrawList(trees, CUBE, { output: 'indices' });
    const at = [0, 0, 0];
    for (let step = 0; step < 150; step++) {
      const stride = random.pick([1, 1, 5, 30, 3000]);
      at[0] = (at[0] + random.between(-stride, stride)) % 500;
      at[2] += random.between(-stride, stride);
      const done = wood.update(at, { maxMilliseconds: random.pick([0, 0, 0.05, Infinity]) });
      list.update(AHEAD);
      assert.ok(trees.count < 12_000);
      if (!done || random.below(5)) continue;
      const fresh = grow(VARIED, at).trees;
      same(rowsNear(trees, at), rowsNear(fresh, at));
      assert.is(rowsNear(trees, at, 40 * 1.25 + 13).length, trees.count);
      fresh.dispose();
    }
    trees.dispose();
  }
});

test('after a long walk, memory is level, and little more is uploaded than came and went', () => {
  const { wood, trees } = grow({ radius: 100 });
  const walk = (from, to) => {
    let sent = 0;
    for (let x = from; x < to; x += 5) {
      const { version } = trees;
      wood.update([x, 0, x / 3], ALL);
      trees.changesSince(version).forEach((length, k) => (sent += k % 2 ? length : 0));
    }
    return sent;
  };
  walk(0, 2000);
  const used = memoryUsage().usedBytes;
  walk(2000, 11_000);
  const cameAndWent = 2 * 0.533 * 1054 * 2 * 110;
  assert.ok(walk(11_000, 12_000) < 2 * cameAndWent);
  assert.ok(memoryUsage().usedBytes < used + 20_000);
  const { version } = trees;
  for (const x of [11_995, 11_996, 11_994]) assert.is(wood.update([x, 0, 11_995 / 3]), true);
  assert.is(trees.version, version);
});

test('the nearest come first, and an update stops when its time is up, even within a tile', () => {
  const trees = new InstanceBuffer();
  let calls = 0;
  const wood = new Scatter(trees, { spacing: 1, radius: 100, height: () => (calls++, 0) });
  while (trees.count < 1000) {
    calls = 0;
    assert.is(wood.update([500, 0, 0], { maxMilliseconds: 0 }), false);
    assert.ok(calls <= 8);
  }
  assert.is(rowsNear(trees, [500, 0, 0], 45).length, trees.count);
  while (!wood.update([500, 0, 0], { maxMilliseconds: 0 }));
  assert.ok(trees.count > 0.52 * Math.PI * 100 ** 2);
});

test('kinds are chosen by slope, altitude and weight, and lean to the ground by align', () => {
  const rows = rowsNear(grow({ height: hills, kinds: KINDS, radius: 90 }).trees, [0, 0, 0], 90);
  const shared = [0, 0];
  for (const row of rows) {
    const { x, y, z, kind } = row;
    const normal = new Vector3(
      hills(x - 1e-4, z) - hills(x + 1e-4, z),
      2e-4,
      hills(x, z - 1e-4) - hills(x, z + 1e-4),
    ).normalize();
    const slope = Math.acos(normal.y);
    const up = new Vector3(0, 1, 0).applyQuaternion(new Quaternion(row.qx, row.qy, row.qz, row.qw));
    assert.is(y, Math.fround(hills(x, z)));
    near(up.toArray(), kind ? normal.toArray() : [0, 1, 0], 1e-3);
    assert.ok(
      kind
        ? y >= 2 && y <= 6 && row.layers === 3 && row.sx === 1
        : slope < 0.301 && row.age >= 5 && row.sx === row.sz,
    );
    if (slope < 0.299 && y >= 2 && y <= 6) shared[kind && 1]++;
  }
  near(shared[0] / shared[1], 3, 0.15);
  const headings = rows.filter(({ kind }) => !kind).map(({ qy, qw }) => 2 * Math.atan2(qy, qw));
  near(headings.filter((each) => each > 1.5 * Math.PI).length / headings.length, 0.25, 0.02);

  const [leaning] = rowsNear(grow({ height: (x) => x, kinds: [{ align: 0.5 }] }).trees);
  const up = new Vector3(0, 1, 0).applyQuaternion(
    new Quaternion(leaning.qx, leaning.qy, leaning.qz, leaning.qw),
  );
  near(up.toArray(), [-Math.sin(Math.PI / 8), Math.cos(Math.PI / 8), 0], 1e-5);
});

test('maps are read bilinearly, bytes of density run to 255, and nothing grows outside', () => {
  const height = { data: [0, 4, 2, 1, 9, -3], width: 3, min: [-30, -20], max: [30, 25] };
  const density = {
    data: Uint8Array.of(0, 255, 128, 255),
    width: 2,
    min: [-20, -30],
    max: [35, 30],
  };
  const [expected, read] = [[], []];
  forEachPoint({ seed: 7, spacing: 1 }, 40, (x, z, key) => {
    if (
      readMap(density, x, z, read) &&
      255 * shareOf(key, RANDOM.density) < read[0] &&
      readMap(height, x, z, read)
    )
      expected.push({ x, z, y: read[0], rise: read.slice(1) });
  });
  expected.sort((a, b) => a.z - b.z || a.x - b.x);
  const rows = rowsNear(grow({ height, density, kinds: [{ align: 1 }] }).trees);
  same(rows.map(placeOf), expected.map(placeOf));
  rows.forEach(({ y, qx, qy, qz, qw }, i) => {
    const up = new Vector3(0, 1, 0).applyQuaternion(new Quaternion(qx, qy, qz, qw));
    near([y, -up.x / up.y, -up.z / up.y], [expected[i].y, ...expected[i].rise], 1e-5);
  });
});

test('raising the density moves nothing that was there', () => {
  const [none, thin, thick, full] = [0, 0.3, 0.6, 1].map((density) =>
    rowsNear(grow({ ...VARIED, density }).trees).map((row) => JSON.stringify(row)),
  );
  assert.ok(
    thin.every(Set.prototype.has, new Set(thick)) && thick.every(Set.prototype.has, new Set(full)),
  );
  near(
    [none, thin, thick].map(({ length }) => length / full.length),
    [0, 0.3, 0.6],
    0.04,
  );
});

test('refresh follows a brush at once, and leaves ids, edits and all else as they were', () => {
  const map = (value) => ({
    data: new Float32Array(101 ** 2).fill(value),
    width: 101,
    min: [-50, -50],
    max: [50, 50],
  });
  const options = { height: map(1), density: map(0.5), kinds: KINDS };
  const { wood, trees } = grow(options);
  const [[edited], [felled]] = [
    [3, 1, 3],
    [-3, 1, -3],
  ].map((at) => trees.nearest(at));
  const [id, gone] = [trees.idAt(edited), placeOf(trees.getInstance(felled))];
  trees.setAttribute(edited, 'age', 1000);
  trees.swapRemove(felled);
  for (let z = 40; z <= 60; z++) {
    options.density.data.fill(1, 101 * z + 40, 101 * z + 61);
    options.height.data.fill(z < 56 ? 1.5 : 3, 101 * z + 40, 101 * z + 61);
  }
  const far = trees.nearest([35, 1, 0])[0];
  const [farId, farPlace] = [trees.idAt(far), placeOf(trees.getInstance(far))];
  trees.setRotation(far, 1, 0, 0, 0);
  wood.refresh({ min: new Vector3(-10, 0, -10), max: new Vector3(10, 0, 10) });

  const { y, age } = trees.getInstance(trees.indexOf(id));
  assert.equal([y, age, trees.getInstance(trees.indexOf(farId)).qx], [1.5, 1000, 1]);
  const comparable = (buffer) =>
    rowsNear(buffer)
      .filter((row) => placeOf(row) !== farPlace)
      .map((row) => ({ ...row, age: 0 }));
  same(
    comparable(trees),
    comparable(grow(options).trees).filter((row) => placeOf(row) !== gone),
  );
  const { version } = trees;
  wood.refresh({ min: [-10, -10], max: [10, 10] });
  assert.is(trees.version, version);
  options.density.data.fill(0);
  wood.refresh();
  assert.is(trees.count, 0);
  options.density.data.fill(1);
  wood.refresh();
  assert.is(rowsNear(trees).length, rowsNear(grow(options).trees).length - 1);
});

test('what any call removes stays removed, and other instances are left alone', () => {
  for (const remove of [
    (trees) => trees.swapRemove(5),
    (trees) => trees.remove(5),
    (trees) => trees.removeMany(trees.querySphere([9, 0, 0], 6)),
    (trees) => trees.removeRange(100, 50),
    (trees) => trees.integrate(1, { age: -10 }, { removeAtZero: 'age' }),
    (trees) => (trees.swapRemove(5), trees.sortSpatially()),
    (trees) => trees.resize(500),
  ]) {
    const trees = new InstanceBuffer({ rotation: true, attributes: { age: 1 } });
    trees.addInstances([{ y: 99, age: 50 }]);
    const woods = [1, 2].map(
      (seed) =>
        grow({ seed, kinds: [{ kind: seed, age: { min: 0, max: 99 } }] }, [0, 0, 0], trees).wood,
    );
    const { length } = rowsNear(trees);
    remove(trees);
    const left = rowsNear(trees).map(placeOf);
    assert.ok(left.length < length);
    for (const x of [1000, 0]) for (const wood of woods) wood.update([x, 0, 0], ALL);
    same(rowsNear(trees).map(placeOf), left);
    woods[0].dispose();
    assert.not.ok(trees.getColumn('kind').includes(1));
    woods[1].dispose();
    assert.equal([trees.count, trees.getInstance(0).y, trees.addInstance(0, 0, 0)], [1, 99, 1]);
  }
});

test('removals are saved, and restoring replaces them at once, wherever the point is', () => {
  const { wood, trees } = grow(VARIED);
  const [whole, untouched] = [rowsNear(trees), wood.serialize()];
  trees.removeMany(trees.querySphere([0, 0, 0], 15));
  const [cleared, saved] = [rowsNear(trees), wood.serialize()];
  wood.update([900, 0, 0], ALL);
  sameBytes(wood.serialize(), saved);

  for (const at of [
    [0, 0, 0],
    [-700, 0, 0],
  ]) {
    const other = grow(VARIED, at);
    other.trees.clear();
    other.wood.restore(saved);
    other.wood.update([0, 0, 0], ALL);
    same(rowsNear(other.trees), cleared);
    sameBytes(other.wood.serialize(), saved);
    other.wood.restore(untouched);
    same(rowsNear(other.trees), whole);
    other.wood.restore(saved);
    same(rowsNear(other.trees), cleared);
  }
});

test('restoring the buffer fells nothing and doubles nothing, in scatters that share it', () => {
  const far = [900_000, 0, -70];
  // Another seed, and the same points in another band of heights.
  const bands = [
    { kinds: [{ altitude: [0, 9] }] },
    { kinds: [{ altitude: [-9, 0], kind: 1 }] },
    { kinds: [{ kind: 2 }], seed: 8 },
  ];
  for (const [savedAt, restoredAt] of [
    [[0, 0, 0], far],
    [far, [0, 0, 0]],
    [far, far],
  ]) {
    const trees = new InstanceBuffer({ rotation: true });
    const woods = bands.map((band) => grow({ ...band, height: hills }, savedAt, trees).wood);
    const rowsAt = (at) => {
      for (const wood of woods) wood.update(at, ALL);
      assert.is(rowsNear(trees, at, 70).length, trees.count);
      return rowsNear(trees, at);
    };
    const saved = trees.serialize();
    rowsAt(restoredAt);
    trees.swapRemove(trees.nearest(restoredAt)[0]);
    const expected = [rowsAt(savedAt), rowsAt(restoredAt)];
    const removals = woods.map((wood) => wood.serialize());
    trees.restore(saved);
    sameBytes(trees.toBytes(), InstanceBuffer.deserialize(saved).toBytes());
    same([rowsAt(savedAt), rowsAt(restoredAt)], expected);
    trees.restore(new InstanceBuffer({ rotation: true }).serialize());
    same(rowsAt(restoredAt), expected[1]);
    woods.forEach((wood, k) => sameBytes(wood.serialize(), removals[k]));
    for (const wood of woods) wood.dispose();
    assert.is(trees.count, 0);
  }
});

test('ids, edits and removals last through a restore of the buffer, whenever they were made', () => {
  const { wood, trees } = grow(VARIED);
  trees.setTransform(5, 0.5, 99, 0.5);
  trees.swapRemove(7);
  trees.restore(trees.serialize());
  trees.swapRemove(9);
  const [count, id] = [trees.count, trees.idAt(5)];
  wood.update([0, 0, 0], ALL);
  assert.equal([trees.count, trees.getInstance(trees.indexOf(id)).x], [count, 0.5]);

  const meddler = new Scatter(trees, {
    spacing: 2,
    radius: 9,
    height: () => trees.restore(trees.serialize()),
  });
  throwsError(
    () => meddler.update([0, 0, 0], ALL),
    Error,
    /restore: a scatter cannot be used by its own/,
  );
});

test('a new scatter takes over its instances in a loaded buffer, and no others', () => {
  const first = grow(VARIED, [500, 0, 0]);
  first.trees.swapRemove(first.trees.nearest([500, 0, 0])[0]);
  const wooded = rowsNear(first.trees, [500, 0, 0], 10);
  // This stands exactly where a tree does.
  const own = first.trees.idAt(first.trees.addInstance(wooded[0].x, 99, wooded[0].z));
  const [saved, removals] = [first.trees.serialize(), first.wood.serialize()];
  for (const radius of [10, 40, 90]) {
    const trees = InstanceBuffer.deserialize(saved);
    grow({ seed: 8 }, [0, 0, 0], trees).wood.dispose();
    assert.is(trees.count, first.trees.count);
    const wood = new Scatter(trees, { seed: 7, spacing: 1, ...VARIED, radius });
    wood.restore(removals);
    wood.update([500, 0, 0], ALL);
    same(
      rowsNear(trees, [500, 0, 0], 10).filter(({ y }) => y !== 99),
      wooded,
    );
    wood.dispose();
    assert.equal([trees.count, trees.indexOf(own)], [1, 0]);
  }
});

// Users have stored removals, which name places. Never edit these values.
const STORED = {
  bytes:
    '4957534301000000a00000000376de1807000000030000000000000000002240' +
    'ffffffffffffffff000000000000000000000000000000000000000000000000' +
    '0000000000000080000000000000000001000000000000000000000000000000' +
    '00000000000000000000000000000000fdffffff010000000000000000000002' +
    '0000000000000000000000000000000000000000000000000000000000000000',
  first: [10.366071701049805, 45.49982452392578, -298.4464416503906],
  digest: '2f385247880b5975',
  farDigest: '8a73740769d1f7c2',
};

test('placement and saved bytes are as they have always been', async () => {
  const height = { data: [0, 40, 20, 10, 90, -30], width: 3, min: [-400, -400], max: [400, 400] };
  const options = {
    spacing: 9,
    radius: 300,
    height,
    density: 0.9,
    kinds: [{ ...KINDS[0] }, { ...KINDS[1], altitude: [20, 60] }],
  };
  const digestOf = async (rows) =>
    Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from(JSON.stringify(rows)))).toString(
      'hex',
      0,
      8,
    );
  const { wood, trees } = grow(options);
  const rows = rowsNear(trees, [0, 0, 0], 300);
  const far = [90_000, 0, -70_000];
  const farDigest = await digestOf(rowsNear(grow({ spacing: 0.1, radius: 5 }, far).trees, far, 5));
  trees.removeMany([...trees.nearest([0, 60, 0], { count: 2 }), ...trees.nearest([-200, 30, 100])]);
  const bytes = Buffer.from(wood.serialize()).toString('hex');
  assert.equal(
    { bytes, first: [rows[0].x, rows[0].y, rows[0].z], digest: await digestOf(rows), farDigest },
    STORED,
  );

  const again = grow(options);
  again.wood.restore(Buffer.from(STORED.bytes, 'hex'));
  same(rowsNear(again.trees, [0, 0, 0], 300), rowsNear(trees, [0, 0, 0], 300));
});

test('a buffer that was saved with a scatter’s instances is still taken over', () => {
  const stored =
    'SVdJQgMAAAAAAQAANVeEiwAAAAAEAAAACgAAAAIAAAAEAAAAAAAAAAAAAAAAAAAAW10AAAAAAAAAAAAAAAAAALdtOkIAAAAA27ZfQQAAgD8AAIA/AACAPwAAgD8AAIA/AACAPwAAgD/btg5CAAAAACUJGEIAAIA/AACAPwAAgD8AAIA/AACAPwAAgD8AAIA/btvAQQAAAABuGzFCAACAPwAAgD8AAIA/AACAPwAAgD8AAIA/AACAP0kSX0IAAAAA27YyQgAAgD8AAIA/AACAPwAAgD8AAIA/AACAPwAAgD8AAAAAfiFiIAEAAAB+IWIgAgAAAH4hYiADAAAAfiFiIA==';
  const trees = InstanceBuffer.deserialize(Buffer.from(stored, 'base64'));
  const id = trees.idAt(3);
  const { wood } = grow({ spacing: 9, radius: 0, density: 0.06 }, [9, 0, 9], trees);
  assert.equal([trees.count, trees.indexOf(id)], [4, 3]);
  wood.dispose();
  assert.is(trees.count, 0);
});

test('damaged or foreign bytes are refused, and the removals stay', () => {
  const { wood, trees } = grow();
  trees.removeRange(0, 200);
  const [saved, { version }] = [wood.serialize(), trees];
  for (let at = 0; at < saved.length; at++) {
    throwsError(() => wood.restore(saved.with(at, saved[at] ^ 4)), RangeError, /bytes/);
    throwsError(() => wood.restore(saved.subarray(0, at)), RangeError, /cut short/);
  }
  throwsError(
    () => wood.restore(trees.serialize()),
    RangeError,
    /not from serialize\(\) of this class/,
  );
  for (const options of [{ seed: 8 }, { spacing: 1.01 }])
    throwsError(
      () => wood.restore(grow(options).wood.serialize()),
      RangeError,
      /another seed or spacing/,
    );
  sameBytes(wood.serialize(), saved);
  assert.is(trees.version, version);
});

test('a callback that throws, gives NaN or calls back in is reported, and the next update goes on', () => {
  const expected = rowsNear(grow(VARIED).trees);
  for (const name of ['height', 'density']) {
    const trees = new InstanceBuffer({ rotation: true, attributes: { age: 1 } });
    let [fault, calls] = [undefined, 0];
    const ask = (x, z) => (fault && ++calls % 97 === 0 ? fault() : VARIED[name](x, z));
    const wood = new Scatter(trees, { seed: 7, spacing: 1, radius: 40, ...VARIED, [name]: ask });
    for (const action of [() => wood.update([0, 0, 0], ALL), () => wood.refresh()]) {
      for (const [each, Type, pattern] of [
        [() => JSON.parse('{'), SyntaxError, /JSON/],
        [
          () => NaN,
          RangeError,
          new RegExp(`${name}\\(-?[\\d.]+, -?[\\d.]+\\) must be a number .* NaN`),
        ],
        [() => undefined, TypeError, /undefined/],
        [() => wood.update([9, 9, 9]), Error, /its own height or density/],
      ]) {
        fault = each;
        throwsError(action, Type, pattern);
      }
      fault = undefined;
      wood.update([0, 0, 0], ALL);
      same(rowsNear(trees), expected);
    }
    fault = () => (trees.dispose(), 0);
    throwsError(() => wood.refresh(), Error, /Scatter has been disposed/);
  }
});

test('a callback may edit the buffer, and grow the heap', () => {
  const trees = new InstanceBuffer();
  let calls = 0;
  const height = () => {
    if (++calls === 500) new InstanceBuffer({ capacity: memoryUsage().heapBytes / 32 }).dispose();
    if (calls % 100 === 0) trees.addInstance(0, -1, 0);
    return 2;
  };
  grow({ height }, [0, 0, 0], trees);
  assert.is(rowsNear(trees).filter(({ y }) => y === 2).length, rowsNear(grow().trees).length);
  assert.is(trees.count, calls + Math.floor(calls / 100));
});

test('a place where a callback fails does not stop the wood elsewhere', () => {
  const { wood } = grow({ height: (x) => (x > 500 ? NaN : 0) });
  throwsError(() => wood.update([600, 0, 0], ALL), RangeError, /height/);
  assert.is(wood.update([0, 0, 0], ALL), true);
});

test('options that could never work are refused at once', () => {
  const [trees, used] = [new InstanceBuffer(), memoryUsage().usedBytes];
  const map = { data: [0, 0, 0, 0], width: 2, min: [0, 0], max: [1, 1] };
  for (const [options, Type, pattern] of [
    [{ radius: 4001 }, RangeError, /radius must be at most 4000 times the spacing/],
    [{ spacing: 0 }, RangeError, /spacing/],
    [{ density: 255 }, RangeError, /from 0 to 1/],
    [
      { height: { ...map, data: [0, 0, 0, 0, 0] } },
      RangeError,
      /height.data.length must be two or more whole rows of 2/,
    ],
    [{ height: { ...map, data: [0, 0, NaN, 0] } }, RangeError, /height.data\[2\]/],
    [{ density: { ...map, max: [1, 0] } }, RangeError, /density.max/],
    [{ kinds: [] }, RangeError, /kinds.length/],
    [{ kinds: [{ slope: [0, 30] }] }, RangeError, /in radians/],
    [{ kinds: [{ slope: [1, 0] }] }, RangeError, /kinds\[0\].slope/],
    [{ kinds: [{}, { age: 1 }] }, RangeError, /each key of kinds\[1\]/],
    [{ kinds: [{ align: 1 }] }, TypeError, /rotation: true/],
  ])
    throwsError(() => new Scatter(trees, { spacing: 1, radius: 9, ...options }), Type, pattern);
  assert.ok(memoryUsage().usedBytes <= used);

  const { wood } = grow({ height: map }, [0, 0, 0], trees);
  throwsError(() => wood.update([2e6, 0, 0]), RangeError, /within 1000000 times the spacing/);
  map.data[0] = NaN;
  throwsError(() => wood.refresh(), RangeError, /height.data\[0\]/);
});

test('a scatter ends with its buffer', () => {
  const { wood, trees } = grow();
  trees.dispose();
  throwsError(() => wood.update([0, 0, 0]), Error, /disposed/);
  wood.dispose();
});

test.run();
