/** Races over a field of cubes, which is the same in each library's hands. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { BoxGeometry, InstancedMesh, Matrix4, MeshNormalMaterial, PerspectiveCamera } from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { InstanceBufferMesh } from '../../web/three.js';
import { seededRandom } from '../world/random.js';
import { OURS } from './course.js';

/** @import { Mesh, WebGLRenderer } from 'three' */
/** @import { Course, Racer } from './course.js' */

/** @typedef {Mesh & {setMatrixAt(index: number, matrix: Matrix4): unknown, dispose(): unknown}} Cubes */

const HEIGHT = 50;

/** As dense as a million in 4000 × 50 × 4000. */
const sideOf = (/** @type {number} */ count) => 4 * Math.sqrt(count);

const cubeAndMaterial = () => /** @type {const} */ ([new BoxGeometry(), new MeshNormalMaterial()]);

/**
 * Each has its fastest way of culling.
 * @param {number} count
 * @param {WebGLRenderer} renderer
 * @param {boolean} moving
 * @returns {AsyncGenerator<Racer>}
 */
async function* enter(count, renderer, moving) {
  const random = seededRandom();
  const positions = Float32Array.from(
    { length: 3 * count },
    (_, i) => (random() - 0.5) * (i % 3 === 1 ? HEIGHT : sideOf(count)),
  );
  const matrix = new Matrix4();
  /** @type {(name: string, does: string, mesh: Cubes, buffer?: InstanceBuffer) => Racer} */
  const racer = (name, does, mesh, buffer) => {
    const move = (/** @type {number} */ time) => {
      for (let index = 0, at = 0; index < count; index++, at += 3) {
        const y = positions[at + 1] + (index & 1 ? time : -time);
        mesh.setMatrixAt(index, matrix.setPosition(positions[at], y, positions[at + 2]));
      }
      if (mesh.constructor === InstancedMesh)
        /** @type {InstancedMesh} */ (mesh).instanceMatrix.needsUpdate = true;
    };
    move(0);
    const dispose = () =>
      [mesh, mesh.geometry, mesh.material, buffer].flat().forEach((each) => each?.dispose());
    return { name, does, object: mesh, move: moving ? move : undefined, dispose };
  };

  const buffer = new InstanceBuffer({ capacity: count });
  buffer.resize(count);
  yield racer(
    OURS,
    "Culls each cube by its sphere, in WebAssembly. It has sort: 'any', so it draws them in no set order.",
    new InstanceBufferMesh(buffer, ...cubeAndMaterial(), { sort: 'any' }),
    buffer,
  );

  const newPeer = () =>
    new InstancedMesh2(...cubeAndMaterial(), { capacity: count, renderer }).addInstances(count);
  // Its BVH is meant for instances that mostly stand still.
  if (!moving) {
    const mesh = newPeer();
    const does = 'Culls through a tree of boxes, which keep slightly fewer cubes than spheres do.';
    const withTree = racer('InstancedMesh2, BVH', does, mesh);
    mesh.computeBVH();
    yield withTree;
  }
  yield racer(
    'InstancedMesh2, linear',
    'Tests the sphere of every cube, in JavaScript.',
    newPeer(),
  );
  yield racer(
    'InstancedMesh',
    'Never culls an instance: the GPU gets them all.',
    new InstancedMesh(...cubeAndMaterial(), count),
  );
}

/** @type {Course['createCamera']} */
function cameraAbove(count, aspect) {
  // With room for the field to turn under it.
  const height = HEIGHT + (1.4 * sideOf(count)) / Math.min(aspect, 1);
  return new PerspectiveCamera(60, aspect, 1, 2 * height).translateY(height).rotateX(-Math.PI / 2);
}

const CUBES = {
  things: 'cubes',
  counts: [10_000, 100_000, 1_000_000],
  warning: (/** @type {number} */ count) =>
    count > 300_000
      ? 'Setting up so many takes several seconds, in which this page will not answer.'
      : '',
};

/** @type {Course} */
export const AMONG_CUBES = {
  ...CUBES,
  about: 'The camera turns in the middle of still cubes, and most are out of view.',
  createCamera: (count, aspect) => new PerspectiveCamera(60, aspect, 0.1, sideOf(count) / 2),
  enter: (count, renderer) => enter(count, renderer, false),
};

/** @type {Course} */
export const ALL_IN_VIEW = {
  ...AMONG_CUBES,
  about: 'The camera sees every cube, so culling costs time and saves none.',
  createCamera: cameraAbove,
};

/** @type {Course} */
export const ALL_MOVING = {
  ...ALL_IN_VIEW,
  about:
    'The hardest case for us: every cube is in view, and setMatrixAt moves each in every frame.',
  enter: (count, renderer) => enter(count, renderer, true),
};
