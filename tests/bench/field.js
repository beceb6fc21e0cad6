/** The field: unit cubes at random places, with a camera that stands among them and turns. */
import { createRadixSort, InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { seeded } from '../support/random.js';

export const COUNT = 1_000_000;
export const CUBE = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

export function fieldPositions(count = COUNT, random = seeded(1)) {
  return Float32Array.from({ length: count * 3 }, (_, i) =>
    i % 3 === 1 ? random.between(-25, 25) : random.between(-2000, 2000),
  );
}

export function fillBuffer(
  positions,
  buffer = new InstanceBuffer({ capacity: positions.length / 3 }),
) {
  buffer.clear();
  for (let i = 0; i < positions.length; i += 3) {
    buffer.addInstance(positions[i], positions[i + 1], positions[i + 2]);
  }
  return buffer;
}

export function positionsOf(buffer) {
  const records = buffer.pack();
  return Float32Array.from(
    { length: buffer.count * 3 },
    (_, i) => records[10 * Math.floor(i / 3) + (i % 3)],
  );
}

/** Half go through the screen's pixels, and half at places in the field, which stay in it longer. */
export function fieldRays() {
  const random = seeded(3);
  const { camera } = new TurningCamera();
  return Array.from({ length: 1000 }, (_, i) => {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: random.between(-1, 1), y: random.between(-1, 1) }, camera);
    const [x, y, z] = random.vector(-1, 1);
    if (i % 2) caster.ray.direction.set(x * 2000, y * 25, z * 2000).normalize();
    return caster.ray;
  });
}

/** A job that finds the nearest box on each of those rays. */
export function castRays(buffer) {
  const rays = fieldRays().map(({ origin, direction }) => [origin.toArray(), direction.toArray()]);
  const run = () => rays.forEach(([origin, direction]) => buffer.raycast(origin, direction, CUBE));
  return { run, samples: 5, warmups: 3 };
}

export function placeAll(mesh, positions, shift = 0) {
  const matrix = new THREE.Matrix4();
  for (let i = 0, count = positions.length / 3; i < count; i++) {
    matrix.setPosition(positions[3 * i] + shift, positions[3 * i + 1], positions[3 * i + 2]);
    mesh.setMatrixAt(i, matrix);
  }
  return mesh;
}

export function moveAll(buffer, positions, shift = 0) {
  for (let i = 0, count = positions.length / 3; i < count; i++) {
    buffer.setTransform(i, positions[3 * i] + shift, positions[3 * i + 1], positions[3 * i + 2]);
  }
}

export function instancedMesh(positions) {
  const look = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
  return placeAll(new THREE.InstancedMesh(...look, positions.length / 3), positions);
}

export function instancedMesh2(positions, renderer) {
  const capacity = positions.length / 3;
  const look = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
  const mesh = new InstancedMesh2(...look, { capacity, renderer });
  // With no renderer it makes no array for its result.
  mesh.instanceIndex ??= { array: new Uint32Array(capacity) };
  mesh.addInstances(capacity);
  mesh.customSort = createRadixSort(mesh);
  return placeAll(mesh, positions);
}

/** A job for each of InstancedMesh2's ways to cull. Its tree is built once, untimed. */
export function inBothModes(mesh, job) {
  if (!mesh.bvh) mesh.computeBVH();
  const { bvh } = mesh;
  const using = (tree) => {
    const view = new TurningCamera();
    const { before, ...rest } = job(view);
    return {
      ...rest,
      before() {
        mesh.bvh = tree;
        before();
      },
    };
  };
  return { 'InstancedMesh2, linear': using(null), 'InstancedMesh2, BVH': using(bvh) };
}

export class TurningCamera {
  camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.1, 2000);
  #matrix = new THREE.Matrix4();
  matrix = this.#matrix.elements;

  constructor() {
    this.turn();
  }

  turn = () => {
    const { camera } = this;
    camera.rotation.y += 0.01;
    camera.updateMatrixWorld();
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  };
}
