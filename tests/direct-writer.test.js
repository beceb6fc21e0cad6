/** The adapter's writes straight into the heap, against the same edits through the core. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DirectWriter } from '../web/for-adapters.js';
import { DrawList } from '../web/index.js';
import { near, sameBytes, SOAK } from './support/checks.js';
import { seeded } from './support/random.js';
import { AHEAD, CUBE, line } from './support/scenes.js';

function randomMatrix(random) {
  const halfTurn = [...random.vector(-1, 1), 0];
  const turn = random.pick([[0, 0, 0, 1], [1, 0, 0, 0], halfTurn, [...random.vector(-1, 1), 0.5]]);
  const scale = random.pick([[1, 1, 1], random.vector(0.1, 9), random.vector(-3, 3)]);
  const place = new Vector3(...random.vector(-40, 40));
  return new Matrix4().compose(place, new Quaternion(...turn).normalize(), new Vector3(...scale));
}

test('matrices and colours give the records that the core’s calls give, and lists follow them', () => {
  const random = seeded(21);
  const buffers = [0, 1].map(() => line(3000, { rotation: true }));
  const [direct, byCore] = buffers;
  const lists = buffers.map((buffer) => new DrawList(buffer, CUBE, { output: 'indices' }));
  const writer = new DirectWriter(direct);
  for (let round = 0; round < 60 * SOAK; round++) {
    const { version } = direct;
    const [first, count] = [random.below(2900), random.pick([1, 9, 100])];
    for (let index = first; index < first + count; index++) {
      const [matrix, color] = [randomMatrix(random), random.vector(0, 2)];
      assert.ok(writer.setMatrix(index, matrix.elements, 0) && writer.setRgb(index, ...color));
      byCore.setMatrix(index, matrix);
      byCore.setColor(index, ...color);
      // A quaternion and its negative are one rotation, so those are compared as matrices.
      near(...buffers.map((buffer) => [...buffer.getMatrix(index)]), 1e-5);
      const read = Array(16);
      assert.ok(writer.getMatrix(index, read));
      near(read, [...direct.getMatrix(index)], 1e-5);
      near(...buffers.map((buffer) => [...buffer.getColumn('scale', index, 1)]), 1e-6);
    }
    const [from, length] = direct.changesSince(version);
    assert.ok(from <= first && from + length >= first + count);
    for (const name of ['position', 'color'])
      sameBytes(...buffers.map((buffer) => buffer.getColumn(name)));
    sameBytes(...lists.map((list) => (list.update(AHEAD), list.indices().slice())));
  }
});

test('it writes nothing for what the core would refuse', () => {
  const buffer = line(2);
  const [writer, before, identity] = [new DirectWriter(buffer), buffer.toBytes(), new Matrix4()];
  const matrices = [
    new Matrix4().makeRotationX(1),
    new Matrix4().makeShear(1, 0, 0, 0, 0, 0),
    new Matrix4().makeTranslation(NaN, 0, 0),
    new Matrix4().makeScale(1e39, 1, 1),
    new Matrix4().fromArray(AHEAD),
  ];
  for (const { elements } of matrices) assert.not(writer.setMatrix(0, elements, 0));
  for (const index of [-1, 0.5, 2, '0'])
    assert.not(writer.setMatrix(index, identity.elements, 0) || writer.setRgb(index, 1, 1, 1));
  assert.not(writer.setRgb(0, Infinity, 0, 0) || writer.setRgb(0, '1', 0, 0));
  sameBytes(buffer.toBytes(), before);
  buffer.dispose();
  assert.not(writer.setMatrix(0, identity.elements, 0) || writer.setRgb(0, 1, 1, 1));
});

test.run();
