/** Ordinary mistakes, each of which is taken as it was meant or warned of. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, Material, Mesh, Occluders } from '../web/index.js';
import { sameBytes, SOAK, throwsError, warningsOf } from './support/checks.js';
import { seeded } from './support/random.js';
import { ahead, AHEAD, bufferOf, column, CUBE, line, ORIGIN, randomRow } from './support/scenes.js';

const warns = (action, pattern) => assert.match(warningsOf(action).join(), pattern);
const isSilent = (action) => assert.equal(warningsOf(action), []);
const sidesOf = (buffer) => ['kind', 'layers'].map((name) => [...buffer.getColumn(name)]);

test('what forEach, map and events pass to a callback is no surplus', () => {
  const buffer = line(9);
  isSilent(() => {
    [8, 7].forEach(buffer.remove, buffer);
    Uint32Array.of(6).forEach(buffer.swapRemove, buffer);
    new Set([5]).forEach(buffer.swapRemove, buffer);
    [[{ x: 5 }], [{ x: 6 }]].forEach(buffer.addInstances, buffer);
    assert.equal([CUBE, CUBE].map(buffer.bounds, buffer)[1].max, [6.5, 0.5, 0.5]);
    assert.equal(Array.from([1, 2], buffer.getLayers, buffer), [255, 255]);
    assert.is([buffer.serialize()].map(InstanceBuffer.deserialize)[0].count, 7);
    const button = new EventTarget();
    button.addEventListener('click', buffer.clear.bind(buffer));
    button.dispatchEvent(new Event('click'));
  });
  assert.is(buffer.count, 0);
});

test('a call with too many arguments does what it did, and warns', () => {
  const buffer = line(3);
  warns(() => buffer.setTransform(2, 7, 8, 9, 2, 2, 2), 'setTransform: argument 5 is ignored');
  warns(() => buffer.remove(0, 2), 'remove: argument 2 is ignored, since it takes 1');
  assert.equal(
    [column(buffer), column(buffer, 3)],
    [
      [1, 7],
      [1, 1],
    ],
  );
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
  warns(
    () => buffer.batchUpdate([{ kind: 1.5, layers: 4 }, {}]),
    "a row's kind must be an integer",
  );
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

test('a row’s keys that cannot be applied are warned of, and its own keys are not', () => {
  const buffer = new InstanceBuffer();
  isSilent(() => buffer.addInstances([{ x: 1, name: 'oak', qx: 0, qw: 1 }, {}]));
  warns(() => buffer.addInstances([{ qy: 1, qw: 0 }]), 'not made with {rotation: true}');
  warns(() => buffer.addInstances([{ x: 1, matrix: new Matrix4() }]), "a row's matrix is ignored");
  warns(() => buffer.addInstances([{ lat: 1, lon: 2 }]), "a row's keys are ignored");
  warns(
    () => buffer.batchUpdate([{ x: 1, quaternion: new Quaternion() }]),
    "a row's keys are ignored",
  );
});

test('colours as RGB or as bytes in setColumn are warned of', () => {
  const buffer = line(4);
  isSilent(() =>
    [16, 8].forEach((length) => buffer.setColumn('color', new Uint8Array(length).fill(1))),
  );
  warns(() => buffer.setColumn('color', new Float32Array(12)), 'RGB for every instance');
  warns(() => buffer.setColumn('color', Uint8Array.of(255, 0, 0, 255)), 'divide bytes by 255');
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

test('occluders in place of the options are applied, and as a property are warned of', () => {
  const occluders = new Occluders();
  occluders.add(Mesh.cube(), bufferOf([{ z: -20, sx: 10, sy: 10 }]));
  const list = new DrawList(ahead(10, 40), CUBE);
  isSilent(() => list.update(AHEAD, ORIGIN, occluders));
  assert.equal([...list.indices()], [0]);
  list.occluders = occluders;
  isSilent(() => list.update(AHEAD, ORIGIN, { occluders: list.occluders }));
  warns(() => list.update(AHEAD, ORIGIN, {}), 'DrawList.occluders: assigning it does nothing');
});

test('serialised bytes in fromBytes, and alpha in an opaque material, are warned of', () => {
  warns(() => InstanceBuffer.fromBytes(line(4).serialize().subarray(0, 200)), 'need deserialize()');
  isSilent(() => new Material({ color: [1, 1, 1, 0.5], transparent: false }));
  warns(() => new Material({ color: [1, 1, 1, 0.5] }), 'alpha is ignored');
});

test.run();
