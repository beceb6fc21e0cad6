/** Ordinary mistakes, each of which is taken as it was meant or refused. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, DrawList, InstanceBuffer, Mesh, Occluders } from '../web/index.js';
import { sameBytes, SOAK, throwsError, warningsOf } from './support/checks.js';
import { seeded } from './support/random.js';
import { ahead, AHEAD, bufferOf, column, CUBE, line, ORIGIN, randomRow } from './support/scenes.js';

/** A call must throw, and leave the buffer as it was. */
function refuses(buffer, action, pattern, Type = RangeError) {
  const before = buffer.serialize();
  throwsError(action, Type, pattern);
  sameBytes(buffer.serialize(), before);
}
const isSilent = (action) => assert.equal(warningsOf(action), []);
const sidesOf = (buffer) => ['kind', 'layers'].map((name) => [...buffer.getColumn(name)]);

test('an extra argument is ignored, so a method that has no options can be a callback', () => {
  const buffer = line(5);
  buffer.setTransform(2, 7, 8, 9, 2, 2, 2);
  [4, 0].forEach(buffer.remove, buffer);
  assert.equal(
    [column(buffer), column(buffer, 3)],
    [
      [1, 7, 3],
      [1, 1, 1],
    ],
  );
  assert.is([buffer.serialize()].map(InstanceBuffer.deserialize)[0].count, 3);
});

test('a bad or misspelt maxBytes throws, and loads nothing', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [150, 150, 150], 1);
  const load = (options) => () => CellGrid.deserialize(grid.serialize(), options);
  throwsError(load({ maxBytes: '1000000' }), TypeError, /maxBytes must be a number/);
  throwsError(load({ maxbytes: 1e6 }), RangeError, /one of \[maxBytes\], got "maxbytes"/);
});

test('a kind, layers or origin that cannot be stored throws', () => {
  const buffer = line(2);
  for (const method of ['addInstances', 'batchUpdate']) {
    refuses(buffer, () => buffer[method]([{}, { kind: 70000 }]), /kind of row 1 must be .* 65535/);
    refuses(buffer, () => buffer[method]([{ kind: 1.5 }]), /kind of row 0 must be an integer/);
    refuses(buffer, () => buffer[method]([{ layers: 256 }]), /layers of row 0 must be .* 255/);
    refuses(buffer, () => buffer[method]([{ x: 1 }], { origin: [1, 2] }), /origin must be 3/);
    refuses(buffer, () => buffer[method]([{ x: 3e38 }], { origin: [-3e38, 0, 0] }), /less origin/);
  }
});

test('rows’ kinds and layers are applied, and a kind of the caller’s own is passed over', () => {
  const buffer = line(1);
  isSilent(() =>
    buffer.addInstances([
      { kind: 2, layers: 0 },
      { x: 1, kind: 'oak', layers: ['bark'] },
    ]),
  );
  assert.equal(sidesOf(buffer), [
    [0, 2, 0],
    [255, 0, 255],
  ]);
  buffer.batchUpdate([{ layers: 4 }, {}]);
  assert.equal(sidesOf(buffer), [
    [0, 0],
    [4, 255],
  ]);
  throwsError(() => buffer.batchUpdate([{ kind: 9 }, { x: NaN }]), RangeError);
  assert.equal(sidesOf(buffer), [
    [0, 0],
    [4, 255],
  ]);

  const own = bufferOf([{ kind: 3, layers: 1 }], { attributes: { kind: 1 } });
  assert.equal([own.getInstance(0).kind, own.getKind(0), own.getLayers(0)], [3, 0, 1]);
});

test('rows with an origin, kinds and layers give what one call for each would', () => {
  const origin = [5_412_000.25, -7, 610_000];
  for (let seed = 0; seed < 30 * SOAK; seed++) {
    const random = seeded(seed);
    const [ours, theirs] = [0, 1].map(() => new InstanceBuffer({ rotation: true }));
    let rows = [];
    for (let round = 0; round < 5; round++) {
      const fresh = () => ({
        ...randomRow(random, origin),
        kind: random.pick([undefined, 0, 7, 65535]),
        layers: random.pick([undefined, 0, 5, 255]),
      });
      rows = Array.from(
        { length: random.pick([0, 1, 40, 333]) },
        (_, i) => (random.below(9) && rows[i]) || fresh(),
      );
      const method = random.pick(['addInstances', 'batchUpdate']);
      ours[method](random.pick([rows, rows.values()]), { origin });
      if (method === 'batchUpdate') theirs.clear();
      for (const { kind = 0, layers = 255, x, y, z, ...rest } of rows) {
        const index = theirs.addInstances([rest]);
        theirs.setTransform(index, x - origin[0], y - origin[1], z - origin[2]);
        theirs.setKind(index, kind);
        theirs.setLayers(index, layers);
      }
      sameBytes(ours.toBytes(), theirs.toBytes());
      assert.equal(sidesOf(ours), sidesOf(theirs));
    }
  }
});

test('an origin is subtracted in double precision from what gives a position, as in addColumns', () => {
  const [origin, x] = [new Vector3(5_412_000, 3, 0), 5_412_345.678];
  const matrix = new Matrix4().setPosition(x, 4, 0);
  const [rows, columns] = [new InstanceBuffer(), new InstanceBuffer()];
  rows.addInstances([{ x }, { matrix }], { origin });
  columns.addColumns({ x: [x] }, { origin });
  columns.addColumns({ matrix: matrix.elements }, { origin });
  sameBytes(rows.toBytes(), columns.toBytes());
  assert.is(rows.getInstance(1).x.toFixed(3), '345.678');

  const records = line(2).pack().slice();
  rows.batchUpdate(records, { origin: [1, 2, 3] });
  assert.equal([[...rows.getColumn('position')], records[10]], [[-1, -2, -3, 0, -2, -3], 1]);
});

test('a row’s keys that cannot be applied throw, and its own keys are passed over', () => {
  const buffer = new InstanceBuffer();
  isSilent(() => buffer.addInstances([{ x: 1, name: 'oak', qx: 0, qw: 1 }, { lat: 1 }]));
  const adding = (row) => () => buffer.addInstances([{}, row]);
  refuses(buffer, adding({ qy: 1, qw: 0 }), /row 1 turns, .* {rotation: true}/);
  refuses(buffer, adding({ x: 1, matrix: new Matrix4() }), /row 1 has both a matrix and/);
  refuses(buffer, adding({ quaternion: new Quaternion() }), /row 1 has "quaternion"/, TypeError);
});

test('setColumn takes the keys and the byte colours that addColumns does', () => {
  const columns = {
    x: [1, 2],
    sy: Float64Array.of(3, 4),
    color: Uint8Array.of(255, 0, 51, 255, 0, 102, 0, 0),
    rgb: Uint8ClampedArray.of(255, 0, 51, 0, 102, 0),
    a: Uint8Array.of(51, 255),
    size: Uint8Array.of(200, 7),
  };
  for (const [name, values] of Object.entries(columns)) {
    const [set, added] = [0, 1].map(() => new InstanceBuffer({ attributes: { size: 1 } }));
    set.resize(2);
    set.setColumn(name, values);
    added.addColumns({ z: [0, 0], [name]: values });
    sameBytes(set.toBytes(), added.toBytes(), name);
  }
  const buffer = line(4);
  buffer.setColumn('color', Uint8Array.of(255, 0, 0, 0), 1);
  buffer.setColumn('rgb', [0, 0.5, 0, 0, 0, 2], 1);
  assert.equal([...buffer.getColumn('color', 0, 3)], [1, 1, 1, 1, 0, 0.5, 0, 0, 0, 0, 2, 1]);
  refuses(buffer, () => buffer.setColumn('color', [1, 0, 0]), /a multiple of 4/);
  refuses(buffer, () => buffer.setColumn('qx', [1]), /name must be one of/);

  const own = line(1, { attributes: { rgb: 1 } });
  own.setColumn('rgb', [5]);
  assert.equal([own.getInstance(0).rgb, own.getInstance(0).r], [5, 1]);
});

test('a quaternion can be set a key at a time, and queries follow it', () => {
  const buffer = bufferOf([{ sx: 10 }], { rotation: true });
  assert.is(buffer.bounds(CUBE).max[0], 5);
  buffer.setColumn('qw', [0]);
  assert.is(buffer.bounds(CUBE), null);
  buffer.setColumn('qz', [1]);
  buffer.setColumn('qw', [1]);
  assert.equal(buffer.bounds(CUBE).max.map(Math.round).slice(1, 2), [5]);
});

test('setAttribute takes its values in an array too', () => {
  const buffer = line(1, { attributes: { team: 3, tag: { size: 1, type: 'uint32' } } });
  buffer.setAttribute(0, 'team', [1, 0, 2]);
  buffer.setAttribute(0, 'tag', Uint32Array.of(2 ** 32 - 1));
  assert.equal([buffer.getInstance(0).team, buffer.getInstance(0).tag], [[1, 0, 2], 2 ** 32 - 1]);
  buffer.setAttribute(0, 'team', new Vector3(4, 5, 6));
  throwsError(() => buffer.setAttribute(0, 'team', [1, 0]), RangeError, /must be 3 numbers/);
  throwsError(() => buffer.setAttribute(0, 'team', [1, 0, NaN]), RangeError, /team\[2\]/);
  throwsError(() => line(1).setAttribute(0, '', 1), RangeError, /name must be/);
  assert.equal(buffer.getInstance(0).team, [4, 5, 6]);
});

test('occluders in place of the options are applied', () => {
  const occluders = new Occluders();
  occluders.add(Mesh.cube(), bufferOf([{ z: -20, sx: 10, sy: 10 }]));
  const list = new DrawList(ahead(10, 40), CUBE);
  isSilent(() => list.update(AHEAD, ORIGIN, occluders));
  assert.equal([...list.indices()], [0]);
});

test('fromBytes refuses the bytes of serialize(), but not records that start as those do', () => {
  const saved = line(4).serialize();
  for (const bytes of [saved, saved.subarray(0, 200)])
    throwsError(() => InstanceBuffer.fromBytes(bytes), RangeError, /need deserialize\(\)/);
  const x = new DataView(saved.buffer).getFloat32(0, true);
  assert.is(InstanceBuffer.fromBytes(bufferOf([{ x }, {}]).toBytes()).getInstance(0).x, x);
});

test.run();
