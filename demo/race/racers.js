/** The same field of cubes, in each library's hands. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { BoxGeometry, InstancedMesh, MathUtils, Matrix4, MeshNormalMaterial } from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { InstanceBufferMesh } from '../../web/three.js';

/** @import { Object3D, WebGLRenderer } from 'three' */

/** @typedef {{name: string, culls: boolean, object: Object3D, dispose: () => unknown}} Racer */

const cubeAndMaterial = () => /** @type {const} */ ([new BoxGeometry(), new MeshNormalMaterial()]);

/** @param {import('three').Mesh & {dispose(): unknown}} mesh */
const disposeMesh = (mesh) =>
  [mesh, mesh.geometry, mesh.material].flat().forEach((each) => each.dispose());

/**
 * In no order, and as dense as a million in 4000 × 50 × 4000.
 * @param {number} count
 */
export function makeField(count) {
  const side = 4 * Math.sqrt(count);
  let seed = 0;
  const random = () => MathUtils.seededRandom((seed = (seed + 0x9e3779b9) | 0)) - 0.5;
  return {
    far: side / 2,
    positions: Float32Array.from(
      { length: 3 * count },
      (_, i) => random() * (i % 3 === 1 ? 50 : side),
    ),
  };
}

/**
 * @template {{setMatrixAt(index: number, matrix: Matrix4): unknown}} T
 * @param {T} mesh
 * @param {Float32Array} positions
 */
function placeAll(mesh, positions) {
  const matrix = new Matrix4();
  for (let at = 0; at < positions.length; at += 3)
    mesh.setMatrixAt(
      at / 3,
      matrix.setPosition(positions[at], positions[at + 1], positions[at + 2]),
    );
  return mesh;
}

/**
 * Ours comes first. Each has its fastest settings, and InstancedMesh2 runs in both of its modes.
 * @param {Float32Array} positions
 * @param {WebGLRenderer} renderer
 * @returns {Generator<Racer>}
 */
export function* makeRacers(positions, renderer) {
  const count = positions.length / 3;
  const buffer = new InstanceBuffer({ capacity: count });
  buffer.addColumns({ position: positions });
  const ours = new InstanceBufferMesh(buffer, ...cubeAndMaterial(), { sort: 'any' });
  yield {
    name: 'instancing-wasm',
    culls: true,
    object: ours,
    dispose: () => [disposeMesh(ours), buffer.dispose()],
  };

  for (const mode of ['BVH', 'linear']) {
    const mesh = placeAll(
      new InstancedMesh2(...cubeAndMaterial(), { capacity: count, renderer }).addInstances(count),
      positions,
    );
    if (mode === 'BVH') mesh.computeBVH();
    yield {
      name: `InstancedMesh2, ${mode}`,
      culls: true,
      object: mesh,
      dispose: () => disposeMesh(mesh),
    };
  }

  const plain = placeAll(new InstancedMesh(...cubeAndMaterial(), count), positions);
  yield {
    name: 'InstancedMesh',
    culls: false,
    object: plain,
    dispose: () => disposeMesh(plain),
  };
}
