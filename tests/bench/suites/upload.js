import { Matrix4, Scene } from 'three';
import { GpuBuffer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { drawNothing, makeContext, readBack } from '../context.js';
import { COUNT, fieldPositions, fillBuffer, instancedMesh, TurningCamera } from '../field.js';
import { agree, budget, race, sameItems } from '../measure.js';

export const needsBrowser = true;

export function* rows() {
  const { renderer, gl, drain } = makeContext();
  const positions = fieldPositions();
  const buffer = fillBuffer(positions);
  const gpu = new GpuBuffer(gl, buffer);
  const mesh = instancedMesh(positions);
  mesh.frustumCulled = false;
  mesh.computeBoundingSphere();
  drawNothing(mesh.geometry);
  const scene = new Scene().add(mesh);
  const { camera } = new TurningCamera();

  const random = seeded(5);
  let movers = [];
  const before = () => {
    drain();
    movers = Array.from({ length: 100 }, () => [random.below(COUNT), ...random.vector(-25, 25)]);
  };
  const ours = () => {
    for (const [index, x, y, z] of movers) buffer.setTransform(index, x, y, z);
    return gpu.upload();
  };
  const matrix = new Matrix4();
  const theirs = (ranged) => () => {
    for (const [index, x, y, z] of movers) {
      mesh.setMatrixAt(index, matrix.setPosition(x, y, z));
      if (ranged) mesh.instanceMatrix.addUpdateRange(index * 16, 16);
    }
    mesh.instanceMatrix.needsUpdate = true;
    renderer.render(scene, camera);
  };

  gpu.upload();
  before();
  yield budget('upload for 100 scattered moves', ours() / 1000, 512, 'KB');
  yield budget('upload for an unchanged frame', gpu.upload(), 0, 'B');
  theirs(false)();
  const uploaded = readBack(gl, gpu.buffer, COUNT * 10).filter((_, i) => i % 10 === 0);
  agree(
    sameItems(
      uploaded,
      mesh.instanceMatrix.array.filter((_, i) => i % 16 === 12),
    ),
    'the moves',
  );

  const job = { before, run: ours, samples: 21, warmups: 10 };
  yield race('move 100 and upload', 50, job, { InstancedMesh: { before, run: theirs(false) } });
  yield race('move 100 and upload, ranges listed by hand', null, job, {
    InstancedMesh: { ...job, run: theirs(true) },
  });
}
