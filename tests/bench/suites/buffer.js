import { Color, Matrix4 } from 'three';
import { memoryUsage } from '../../../web/index.js';
import {
  COUNT,
  CUBE,
  fieldPositions,
  fillBuffer,
  instancedMesh,
  moveAll,
  placeAll,
} from '../field.js';
import { agree, budget, race, sameItems } from '../measure.js';

export function* rows() {
  const positions = fieldPositions();
  const used = memoryUsage().usedBytes;
  const buffer = fillBuffer(positions);
  yield budget(
    'memory an instance, capacity given',
    (memoryUsage().usedBytes - used) / COUNT,
    42,
    'B',
  );

  const mesh = instancedMesh(positions);
  const checkSame = (ours, theirs) => {
    ours.run();
    theirs.run();
    const records = buffer.pack();
    const [matrices, colors] = [mesh.instanceMatrix.array, mesh.instanceColor?.array];
    for (let i = 0; i < COUNT * 3; i++) {
      const [index, k] = [Math.floor(i / 3), i % 3];
      agree(records[index * 10 + k] === matrices[index * 16 + 12 + k], 'a position');
      agree(!colors || records[index * 10 + 6 + k] === colors[i], 'a colour');
    }
  };

  const ourMove = { run: () => moveAll(buffer, positions, 1), samples: 9 };
  const theirMove = { run: () => placeAll(mesh, positions, 1), samples: 9 };
  checkSame(ourMove, theirMove);
  const moveTarget = typeof document === 'undefined' ? 1.5 : 1.1;
  yield race('move all, a call each', moveTarget, ourMove, { InstancedMesh: theirMove });

  const ourAdd = {
    samples: 9,
    run() {
      buffer.clear();
      for (let i = 0; i < COUNT; i++) {
        const [x, y, z] = [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]];
        buffer.addInstance(x, y, z, 1, 1, 1, i / COUNT, 0.5, 0.25, 1);
      }
    },
  };
  const theirAdd = {
    samples: 9,
    run() {
      const [matrix, color] = [new Matrix4(), new Color()];
      for (let i = 0; i < COUNT; i++) {
        const [x, y, z] = [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]];
        mesh.setMatrixAt(i, matrix.setPosition(x, y, z));
        mesh.setColorAt(i, color.setRGB(i / COUNT, 0.5, 0.25));
      }
    },
  };
  checkSame(ourAdd, theirAdd);
  yield race('add all, a call each', 1.2, ourAdd, { InstancedMesh: theirAdd });

  mesh.computeBoundingBox();
  const { min, max } = buffer.bounds(CUBE);
  agree(
    sameItems([...min, ...max], [...mesh.boundingBox.min, ...mesh.boundingBox.max]),
    'the bounds',
  );
  yield race(
    'bounds after all moved',
    50,
    { before: ourMove.run, run: () => buffer.bounds(CUBE), samples: 9 },
    { InstancedMesh: { before: theirMove.run, run: () => mesh.computeBoundingBox() } },
  );
}
