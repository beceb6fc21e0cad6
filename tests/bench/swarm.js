/** The swarm: turned, coloured instances, all in view, edited by ordinary InstancedMesh code. */
import * as THREE from 'three';
import { seeded } from '../support/random.js';
import { countDrawn, drawNothing } from './context.js';
import { agree, overhead, race } from './measure.js';
import { inOwnPage } from './own-page.js';

/** In milliseconds: what a frame may take beyond its limit, since the least frame is mostly noise. */
const SLACK = 0.1;

/** Each with the most that it may take, as a multiple of InstancedMesh's time. */
const EDITS = {
  still: [1, () => {}],
  '1% moved by setMatrixAt': [
    1.25,
    ({ mesh, place, random }) => {
      for (let left = mesh.count / 100; left--;) {
        const i = random.below(mesh.count);
        mesh.setMatrixAt(i, place(i));
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
  ],
  'all moved by setMatrixAt': [
    1.1,
    ({ mesh, place }) => {
      for (let i = 0, { count } = mesh; i < count; i++) mesh.setMatrixAt(i, place(i));
      mesh.instanceMatrix.needsUpdate = true;
    },
  ],
  'all read by getMatrixAt, scaled and set': [
    2,
    ({ mesh, clock, matrix, scale }) => {
      scale.setScalar(Math.round(64 * clock.time) % 2 ? 1.01 : 1 / 1.01);
      for (let i = 0, { count } = mesh; i < count; i++) {
        mesh.getMatrixAt(i, matrix);
        mesh.setMatrixAt(i, matrix.scale(scale));
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
  ],
  'all recoloured by setColorAt': [
    1.5,
    ({ mesh, clock, color }) => {
      const red = clock.time % 1;
      for (let i = 0, { count } = mesh; i < count; i++)
        mesh.setColorAt(i, color.setRGB(red, i / count, 0.5));
      mesh.instanceColor.needsUpdate = true;
    },
  ],
  'all moved through instanceMatrix.array': [
    2.5,
    ({ mesh, clock, homes }) => {
      const { array } = mesh.instanceMatrix;
      for (let i = 0, { count } = mesh; i < count; i++) {
        array[16 * i + 12] = homes[3 * i] + (clock.time % 1);
        array[16 * i + 13] = homes[3 * i + 1] - (clock.time % 1);
        array[16 * i + 14] = homes[3 * i + 2];
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
  ],
  'all moved with needsUpdate after each, once the array has been read': [
    3,
    ({ mesh, place }) => {
      void mesh.instanceMatrix.array;
      for (let i = 0, { count } = mesh; i < count; i++) {
        mesh.setMatrixAt(i, place(i));
        mesh.instanceMatrix.needsUpdate = true;
      }
    },
  ],
};

const SHAPES = {
  quads: () => new THREE.PlaneGeometry(),
  cubes: () => new THREE.BoxGeometry(),
  spheres: () => new THREE.SphereGeometry(1, 25, 21),
};

/**
 * One side, for its own page. `convert` turns the InstancedMesh into what is drawn.
 * `host` has the `renderer`, and `drain()`.
 */
export function swarmSide(host, convert) {
  const material = new THREE.MeshLambertMaterial();
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 1000);
  let mesh;
  return (count, edit, shape) => {
    const random = seeded(21);
    const homes = Float32Array.from({ length: 3 * count }, () => random.between(-50, 50));
    const [dummy, color, clock] = [new THREE.Object3D(), new THREE.Color(), { time: 0 }];
    const place = (i) => {
      dummy.position.set(homes[3 * i] + (clock.time % 1), homes[3 * i + 1], homes[3 * i + 2]);
      dummy.rotation.set(i + clock.time, 2 * i, 0);
      dummy.updateMatrix();
      return dummy.matrix;
    };
    const geometry = shape ? SHAPES[shape]() : drawNothing(SHAPES.cubes());
    const source = new THREE.InstancedMesh(geometry, material, count);
    for (let i = 0; i < count; i++) {
      source.setMatrixAt(i, place(i));
      source.setColorAt(i, color.setHSL(random.next(), 1, 0.5));
    }
    mesh?.dispose();
    mesh?.instances?.dispose();
    mesh = convert(source);
    const scene = new THREE.Scene().add(mesh, new THREE.HemisphereLight('white', 'black', 3));
    const [matrix, scale] = [new THREE.Matrix4(), new THREE.Vector3()];
    const swarm = { mesh, place, random, clock, color, homes, matrix, scale };
    const frame = () => {
      clock.time += 1 / 64;
      camera.position.setFromSphericalCoords(200, 1.2, clock.time / 10);
      camera.lookAt(0, 0, 0);
      EDITS[edit][1](swarm);
      host.renderer.render(scene, camera);
    };
    const run = shape ? () => (frame(), host.drain()) : frame;
    const rounds = shape
      ? { samples: 1, warmups: 0 }
      : count > 1e4
        ? { samples: 7, warmups: 5 }
        : { samples: 25, warmups: 50 };
    return { before: host.drain, run, ...rounds, drawn: () => countDrawn(host.renderer, frame) };
  };
}

/** The suite must export `makeSide(isOurs)`, which returns a `swarmSide`. */
export async function* swarmRows(renderer) {
  const sides = [];
  for (const isOurs of [true, false]) sides.push(await (await inOwnPage()).makeSide(isOurs));
  const jobsFor = (...swarm) => {
    const jobs = sides.map((side) => side(...swarm));
    const drawn = jobs.map((job) => job.drawn());
    agree(
      drawn.every(({ instances }) => instances === swarm[0]),
      'how many are drawn',
    );
    return [...jobs, drawn[0].triangles.toLocaleString('en')];
  };
  for (const count of [1000, 100_000]) {
    for (const [edit, [limit]] of Object.entries(EDITS)) {
      const [ours, theirs] = jobsFor(count, edit);
      const work = `${renderer}: ${count.toLocaleString('en')}, ${edit}`;
      yield { ...overhead(work, limit, ours, 'InstancedMesh', theirs), slack: SLACK };
    }
  }
  for (const [shape, count, target] of [
    ['quads', 60_000, 2.5],
    ['cubes', 30_000, 1.3],
    ['spheres', 1000, 0.9],
  ]) {
    for (const size of renderer === 'WebGLRenderer' ? [count, 10 * count] : [count]) {
      const [ours, theirs, triangles] = jobsFor(size, 'still', shape);
      const work = `${renderer}: ${size.toLocaleString('en')} ${shape} in view, whole frame in software (${triangles} triangles in one draw)`;
      yield race(work, target, ours, { InstancedMesh: theirs }, size > count ? 2 : undefined);
    }
  }
}
