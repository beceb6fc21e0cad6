/** Everyday calls, matrices and saving. */
import {
  BoxGeometry,
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { COUNT, fieldPositions } from '../field.js';
import { agree, budget, overhead, race } from '../measure.js';

const positions = fieldPositions();
const turns = (() => {
  const random = seeded(11);
  const all = new Float32Array(4 * COUNT);
  for (let i = 0; i < COUNT; i++)
    new Quaternion(...random.vector(-1, 1), 0.5).normalize().toArray(all, 4 * i);
  return all;
})();
const buffer = new InstanceBuffer({ capacity: COUNT, rotation: true, attributes: { wind: 3 } });
const mesh = new InstancedMesh(new BoxGeometry(), undefined, COUNT);
const winds = new InstancedBufferAttribute(new Float32Array(3 * COUNT), 3);
const [matrix, position, rotation, scale, color] = [
  new Matrix4(),
  new Vector3(),
  new Quaternion(),
  new Vector3(1, 1, 1),
  new Color(),
];
const row = { wind: new Float32Array(3) };

/** Our side, the peer's and the target. Each takes a count. */
const CALLS = {
  'position and rotation, a call each': [
    (count) => {
      for (let i = 0; i < count; i++) {
        buffer.setTransform(i, positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
        buffer.setRotation(i, turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3]);
      }
    },
    (count) => {
      for (let i = 0; i < count; i++) {
        mesh.setMatrixAt(
          i,
          matrix.compose(
            position.fromArray(positions, 3 * i),
            rotation.fromArray(turns, 4 * i),
            scale,
          ),
        );
      }
    },
    1,
  ],
  'setAttribute, a call each': [
    (count) => {
      for (let i = 0; i < count; i++)
        buffer.setAttribute(
          i,
          'wind',
          positions[3 * i],
          positions[3 * i + 1],
          positions[3 * i + 2],
        );
    },
    (count) => {
      for (let i = 0; i < count; i++)
        winds.setXYZ(i, positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
    },
    0.5,
  ],
  'getInstance, a call each': [
    (count) => {
      for (let i = 0; i < count; i++) buffer.getInstance(i, row);
    },
    (count) => {
      for (let i = 0; i < count; i++) {
        mesh.getMatrixAt(i, matrix);
        matrix.decompose(position, rotation, scale);
        mesh.getColorAt(i, color);
        position.fromBufferAttribute(winds, i);
      }
    },
    null,
  ],
};

function agreeOnMatrices() {
  const theirs = mesh.instanceMatrix.array;
  agree(
    buffer.getColumn('matrix').every((value, i) => Math.abs(value - theirs[i]) < 1e-5),
    'the matrices',
  );
}

const versus = (work, target, ours, theirs, peer = 'InstancedMesh') =>
  race(work, target, { run: ours }, { [peer]: { run: theirs } });

/** Bytes a call. The batches are small enough that a collection seldom falls inside one. */
function garbageOf(calls) {
  const samples = Array.from({ length: 21 }, () => {
    const before = process.memoryUsage().heapUsed;
    calls(10_000);
    return (process.memoryUsage().heapUsed - before) / 10_000;
  });
  return Math.round(samples.sort((a, b) => a - b)[10]);
}

function* matrixRows() {
  const matrices = mesh.instanceMatrix.array;
  const [places, scales, rotations] = [3, 3, 4].map((size) => new Float32Array(size * COUNT));
  yield versus(
    "setColumn('matrix')",
    3,
    () => buffer.setColumn('matrix', matrices),
    () => {
      for (let i = 0; i < COUNT; i++) {
        matrix.fromArray(matrices, 16 * i).decompose(position, rotation, scale);
        position.toArray(places, 3 * i);
        scale.toArray(scales, 3 * i);
        rotation.toArray(rotations, 4 * i);
      }
    },
    'Matrix4.decompose',
  );
  const out = new Float32Array(16 * COUNT);
  yield versus(
    "getColumn('matrix')",
    3,
    () => buffer.getColumn('matrix', 0, COUNT, out),
    () => {
      for (let i = 0; i < COUNT; i++) {
        matrix
          .compose(
            position.fromArray(places, 3 * i),
            rotation.fromArray(rotations, 4 * i),
            scale.fromArray(scales, 3 * i),
          )
          .toArray(matrices, 16 * i);
      }
    },
    'Matrix4.compose',
  );
  agreeOnMatrices();
}

function* bulkRows() {
  const rows = Array.from({ length: COUNT }, (_, i) => ({
    x: positions[3 * i],
    y: positions[3 * i + 1],
    z: positions[3 * i + 2],
    r: i / COUNT,
  }));
  const plain = new InstanceBuffer({ capacity: COUNT });
  const theirRows = () => {
    matrix.identity();
    rows.forEach(({ x, y, z, r }, i) => {
      mesh.setMatrixAt(i, matrix.setPosition(x, y, z));
      mesh.setColorAt(i, color.setRGB(r, 1, 1));
    });
  };
  yield versus('take in rows', null, () => plain.batchUpdate(rows), theirRows);

  const doomed = Array.from({ length: COUNT / 100 }, (_, k) => 100 * k + (k % 7));
  const theirRemoval = () => {
    for (const [array, size] of [
      [mesh.instanceMatrix.array, 16],
      [mesh.instanceColor.array, 3],
    ]) {
      doomed.forEach((index, k) =>
        array.copyWithin((index - k) * size, (index + 1) * size, (doomed[k + 1] ?? COUNT) * size),
      );
    }
  };
  plain.removeMany(doomed);
  theirRemoval();
  agree(
    plain.getInstance(500_000).x === mesh.instanceMatrix.array[16 * 500_000 + 12],
    'what is left',
  );
  yield race(
    'removeMany, 1%',
    null,
    { before: () => plain.resize(COUNT), run: () => plain.removeMany(doomed) },
    { 'InstancedMesh, by copyWithin': { run: theirRemoval } },
  );
}

export function* rows() {
  buffer.resize(COUNT);
  mesh.setColorAt(0, color);
  for (const [work, [ours, theirs, target]] of Object.entries(CALLS)) {
    ours(COUNT);
    theirs(COUNT);
    agreeOnMatrices();
    yield versus(
      work,
      target,
      () => ours(COUNT),
      () => theirs(COUNT),
    );
    if (typeof process === 'object') yield budget(`garbage from ${work}`, garbageOf(ours), 0, 'B');
  }
  yield* matrixRows();
  yield* bulkRows();

  const [bytes, toBytes] = [buffer.serialize(), { run: () => buffer.toBytes() }];
  yield overhead('serialize', 4, { run: () => buffer.serialize() }, 'toBytes', toBytes);
  yield overhead(
    'deserialize',
    4,
    { run: () => InstanceBuffer.deserialize(bytes).dispose() },
    'toBytes',
    toBytes,
  );
}
