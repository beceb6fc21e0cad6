/** The swarm: turned, coloured instances, all in view, edited by ordinary InstancedMesh code. */
import * as THREE from 'three';
import { seeded } from '../support/random.js';
import { drawNothing } from './context.js';
import { agree, overhead } from './measure.js';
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
    3,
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
};

/**
 * One side, for its own page. `convert` turns the InstancedMesh into what is drawn.
 * `host` has `render(scene, camera)`, `drain()` and `drawn()`, which gives triangles and draws.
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
    const geometry =
      shape === 'spheres' ? new THREE.SphereGeometry(1, 25, 21) : new THREE.BoxGeometry();
    const source = new THREE.InstancedMesh(
      shape ? geometry : drawNothing(geometry),
      material,
      count,
    );
    for (let i = 0; i < count; i++) {
      source.setMatrixAt(i, place(i));
      source.setColorAt(i, color.setHSL(random.next(), 1, 0.5));
    }
    mesh?.dispose();
    mesh?.instances?.dispose();
    mesh = convert(source);
    const scene = new THREE.Scene().add(mesh, new THREE.HemisphereLight('white', 'black', 3));
    const swarm = { mesh, place, random, clock, color, homes };
    const frame = () => {
      clock.time += 1 / 64;
      camera.position.setFromSphericalCoords(200, 1.2, clock.time / 10);
      camera.lookAt(0, 0, 0);
      EDITS[edit][1](swarm);
      host.render(scene, camera);
    };
    const run = shape ? () => (frame(), host.drain()) : frame;
    const rounds = shape
      ? { samples: 3 }
      : count > 1e4
        ? { samples: 7, warmups: 5 }
        : { samples: 25, warmups: 50 };
    return { before: host.drain, run, ...rounds, drawn: () => host.drawn(frame) };
  };
}

/** The suite must export `makeSide(isOurs)`, which returns a `swarmSide`. */
export async function* swarmRows(renderer) {
  const sides = [];
  for (const isOurs of [true, false]) sides.push(await (await inOwnPage()).makeSide(isOurs));
  const row = (work, limit, ...swarm) => {
    const [ours, theirs] = sides.map((side) => side(...swarm));
    const [drawn, theirDrawn] = [ours, theirs].map((job) => job.drawn());
    agree(drawn.instances === swarm[0] && theirDrawn.instances === swarm[0], 'how many are drawn');
    const note = swarm[2] ? ` (${drawn.triangles.toLocaleString('en')} triangles in one draw)` : '';
    return {
      ...overhead(`${renderer}: ${work}${note}`, limit, ours, 'InstancedMesh', theirs),
      slack: SLACK,
    };
  };
  for (const count of [1000, 100_000])
    for (const [edit, [limit]] of Object.entries(EDITS))
      yield row(`${count.toLocaleString('en')}, ${edit}`, limit, count, edit);
  yield row('30,000 cubes, whole frame in software', 1.15, 30_000, 'still', 'cubes');
  yield row('1,000 spheres, whole frame in software', 1.15, 1000, 'still', 'spheres');
}

/** The instances and triangles of a frame's instanced draws, which `owner[name]` makes. */
export function countDrawn(owner, name, read, frame) {
  const [real, drawn] = [owner[name], { instances: 0, triangles: 0 }];
  owner[name] = function (...values) {
    const [indices, instances] = read(values);
    drawn.instances += instances;
    drawn.triangles += (instances * indices) / 3;
    return real.apply(this, values);
  };
  frame();
  owner[name] = real;
  return drawn;
}
