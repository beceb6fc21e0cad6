/** A thousand buffers of ten instances, where only fixed costs count. */
import { BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Scene } from 'three';
import { InstanceBuffer, Material, memoryUsage, Mesh, Renderer } from '../../../web/index.js';
import { drawNothing, makeContext } from '../context.js';
import { TurningCamera } from '../field.js';
import { agree, budget, race } from '../measure.js';

const [BUFFERS, EACH] = [1000, 10];
const MANY = { samples: 15, warmups: 15 };

export function* rows() {
  const look = [drawNothing(new BoxGeometry()), new MeshBasicMaterial()];
  const matrix = new Matrix4();
  let buffers = [];
  let meshes = [];
  const ourBuild = () => {
    buffers = Array.from({ length: BUFFERS }, (_, x) => {
      const buffer = new InstanceBuffer({ capacity: EACH });
      for (let i = 0; i < EACH; i++) buffer.addInstance(x, i, 0);
      return buffer;
    });
  };
  const theirBuild = () => {
    meshes = Array.from({ length: BUFFERS }, (_, x) => {
      const mesh = new InstancedMesh(...look, EACH);
      for (let i = 0; i < EACH; i++) mesh.setMatrixAt(i, matrix.setPosition(x, i, 0));
      return mesh;
    });
  };
  const ourMove = () => {
    for (const buffer of buffers) for (let i = 0; i < EACH; i++) buffer.setTransform(i, 1, i, 2);
  };
  const theirMove = () => {
    for (const mesh of meshes) {
      for (let i = 0; i < EACH; i++) mesh.setMatrixAt(i, matrix.setPosition(1, i, 2));
      mesh.instanceMatrix.needsUpdate = true;
    }
  };

  const used = memoryUsage().usedBytes;
  [ourBuild, theirBuild, ourMove, theirMove].forEach((step) => step());
  agree(buffers[7].getInstance(3).y === meshes[7].instanceMatrix.array[3 * 16 + 13], 'a position');
  yield budget('memory for a buffer of ten', (memoryUsage().usedBytes - used) / BUFFERS, 640, 'B');
  const race1000 = (work, ours, theirs, before) =>
    race(
      `1,000 buffers of ten: ${work}`,
      1,
      { run: ours, before, ...MANY },
      {
        InstancedMesh: { run: theirs, before, ...MANY },
      },
    );
  yield race1000('make', ourBuild, theirBuild);
  yield race1000('move all', ourMove, theirMove);
  if (typeof document === 'undefined') return;

  // Each has its own context, and both skip the same call, so that nothing is rasterised.
  const [ours, theirs] = [makeContext(), makeContext()];
  for (const { gl } of [ours, theirs]) gl.drawArraysInstanced = gl.drawElementsInstanced = () => {};
  const [renderer, cube, material] = [new Renderer(ours.gl), Mesh.cube(), new Material()];
  const scene = new Scene().add(...meshes);
  for (const mesh of meshes) mesh.frustumCulled = false;
  const { camera, matrix: viewProjection } = new TurningCamera();
  const ourFrame = () => {
    ourMove();
    renderer.setCamera(viewProjection);
    for (const buffer of buffers) renderer.drawMeshInstanced(cube, buffer, material);
  };
  const theirFrame = () => {
    theirMove();
    theirs.renderer.render(scene, camera);
  };
  yield race1000('move all and draw', ourFrame, theirFrame, () => [ours.drain(), theirs.drain()]);
}
