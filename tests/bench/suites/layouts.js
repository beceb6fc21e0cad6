/** The field in other memory orders and layouts, the same on both sides. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import { DrawList, InstanceBuffer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { indexList, raceCull } from '../culling.js';
import { COUNT, CUBE, fieldPositions, fillBuffer, instancedMesh2, positionsOf } from '../field.js';

function inMortonOrder(positions) {
  const keys = Uint32Array.from({ length: COUNT }, (_, i) => {
    let key = 0;
    for (let bit = 0; bit < 30; bit++) {
      const cell = Math.floor((positions[3 * i + (bit % 3)] + 2000) / 4);
      key |= ((cell >> (bit / 3)) & 1) << bit;
    }
    return key;
  });
  const order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b]);
  return positions.map((_, i) => positions[3 * order[Math.floor(i / 3)] + (i % 3)]);
}

/** Turned and scaled, with a mesh that stands on its origin, as trees do. */
function turnedRow(positions) {
  const box = { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] };
  const buffer = fillBuffer(positions, new InstanceBuffer({ capacity: COUNT, rotation: true }));
  const mesh = instancedMesh2(positions);
  mesh.geometry.translate(0, 0.5, 0);
  const random = seeded(6);
  const [matrix, position, rotation, scale] = [
    new Matrix4(),
    new Vector3(),
    new Quaternion(),
    new Vector3(),
  ];
  for (let i = 0; i < COUNT; i++) {
    rotation.set(...random.vector(-1, 1), 0.5).normalize();
    scale.setScalar(random.between(1, 4));
    buffer.setRotation(i, ...rotation);
    buffer.setScale(i, ...scale);
    mesh.setMatrixAt(i, matrix.compose(position.fromArray(positions, 3 * i), rotation, scale));
  }
  return raceCull(
    'cull, any order, turned and off centre',
    null,
    indexList(buffer, { sort: 'any' }, box),
    mesh,
  );
}

export function* rows() {
  const positions = fieldPositions();
  const morton = inMortonOrder(positions);
  const buffer = fillBuffer(morton);
  yield raceCull(
    'cull, any order, both in Morton order',
    50,
    indexList(buffer, { sort: 'any' }),
    instancedMesh2(morton),
  );
  buffer.sortSpatially();
  yield raceCull(
    'cull and pack records, both spatially sorted',
    null,
    new DrawList(buffer, CUBE),
    instancedMesh2(positionsOf(buffer)),
  );
  yield turnedRow(positions);
}
