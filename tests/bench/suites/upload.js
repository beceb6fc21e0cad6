import { Matrix4, Scene } from 'three';
import { GpuBuffer, GpuTexture } from '../../../web/index.js';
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
  const ours = (copy) => () => {
    for (const [index, x, y, z] of movers) buffer.setTransform(index, x, y, z);
    return copy.upload();
  };
  const matrix = new Matrix4();
  const theirs = () => {
    for (const [index, x, y, z] of movers) {
      mesh.setMatrixAt(index, matrix.setPosition(x, y, z));
      mesh.instanceMatrix.addUpdateRange(index * 16, 16);
    }
    mesh.instanceMatrix.needsUpdate = true;
    renderer.render(scene, camera);
  };

  gpu.upload();
  before();
  yield budget('upload for 100 scattered moves', ours(gpu)() / 1000, 512, 'KB');
  yield budget('upload for an unchanged frame', gpu.upload(), 0, 'B');
  theirs();
  const uploaded = readBack(gl, gpu.buffer, COUNT * 10).filter((_, i) => i % 10 === 0);
  agree(
    sameItems(
      uploaded,
      mesh.instanceMatrix.array.filter((_, i) => i % 16 === 12),
    ),
    'the moves',
  );

  // three.js uploads only while it renders, so our side pays for a render too, of an unchanged mesh.
  const job = (run) => ({ before, run, samples: 21, warmups: 10 });
  const peer = { 'InstancedMesh, ranges listed by hand': job(theirs) };
  const withRender = (copy) => job(() => [ours(copy)(), renderer.render(scene, camera)]);
  yield race('move 100 and upload to a buffer', 1, withRender(gpu), peer);
  yield race(
    'move 100 and upload to a texture',
    null,
    withRender(new GpuTexture(gl, buffer)),
    peer,
  );
}
