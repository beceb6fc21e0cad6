/** Random calls on an InstancedMesh and on from() of its twin must leave the same to draw. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh } from '../web/three.js';
import { near, SOAK } from './support/checks.js';
import { seeded } from './support/random.js';

const SIZES = { instanceMatrix: 16, instanceColor: 3, phase: 2 };
const attributeOf = (mesh, name) => mesh[name] ?? mesh.geometry.getAttribute(name);

function randomMatrix(random) {
  const matrix = new THREE.Matrix4().setPosition(...random.vector(-9, 9));
  const scale = new THREE.Vector3(...random.vector(-2, 2));
  const turn = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(...random.vector(-3, 3)));
  return random.pick([
    () => matrix,
    () => matrix.multiply(turn).scale(scale),
    () => matrix.multiply(turn).scale(scale.setScalar(0)),
    () => matrix.multiplyScalar(0),
  ])();
}

const randomValues = (random, name) =>
  name === 'instanceMatrix'
    ? randomMatrix(random).elements
    : random.vector(0, 1).slice(0, SIZES[name]);

function randomAttribute(random, name, count) {
  const values = Array.from({ length: count }, () => randomValues(random, name));
  return new THREE.InstancedBufferAttribute(Float32Array.from(values.flat()), SIZES[name]);
}

function randomSource(random) {
  const capacity = random.pick([1, 5, 70]);
  const geometry = new THREE.BoxGeometry();
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), capacity);
  geometry.setAttribute('phase', randomAttribute(random, 'phase', capacity));
  for (const name of ['instanceMatrix', 'instanceColor'])
    if (random.below(2)) mesh[name] = randomAttribute(random, name, capacity);
  mesh.count = random.pick([0, capacity, random.below(capacity)]);
  return mesh;
}

/** An InstancedMesh has no `instanceColor` until a colour is set. */
function writable(mesh, name) {
  if (name === 'instanceColor' && !mesh.instanceColor) mesh.setColorAt(0, new THREE.Color());
  return attributeOf(mesh, name);
}

/** Each takes a mesh and its generator, and may return the mesh to go on with. */
const CALLS = {
  count(mesh, random) {
    mesh.count = random.integer(0, mesh.instanceMatrix.count);
  },
  setMatrixAt(mesh, random) {
    mesh.setMatrixAt(random.below(mesh.instanceMatrix.count), randomMatrix(random));
    mesh.instanceMatrix.needsUpdate = true;
  },
  setColorAt(mesh, random) {
    const color = new THREE.Color(...random.vector(0, 1));
    mesh.setColorAt(random.below(mesh.instanceMatrix.count), color);
    mesh.instanceColor.needsUpdate = true;
  },
  moveByGetAndSet(mesh, random) {
    const [from, to] = [0, 1].map(() => random.below(mesh.instanceMatrix.count));
    const matrix = mesh.getMatrixAt(from, new THREE.Matrix4());
    matrix.elements[15] = 1;
    mesh.setMatrixAt(to, matrix.setPosition(...random.vector(-9, 9)));
    mesh.setColorAt(to, mesh.getColorAt(from, new THREE.Color()));
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
  },
  writeArray(mesh, random) {
    const name = random.pick(Object.keys(SIZES));
    const attribute = writable(mesh, name);
    const ranged = random.below(2);
    // As in three.js, a range that is still waiting would limit this update too.
    if (!ranged) attribute.clearUpdateRanges();
    for (let k = random.integer(1, 3); k; k--) {
      const start = random.below(attribute.count) * SIZES[name];
      attribute.array.set(randomValues(random, name), start);
      if (ranged) attribute.addUpdateRange(start, SIZES[name]);
    }
    attribute.needsUpdate = true;
  },
  writeTranslation(mesh, random) {
    const { instanceMatrix } = mesh;
    const start = 16 * random.below(instanceMatrix.count) + 12;
    instanceMatrix.array.set([...random.vector(-9, 9), 1], start);
    instanceMatrix.addUpdateRange(start, 4);
    instanceMatrix.needsUpdate = true;
  },
  assign(mesh, random) {
    const name = random.pick(Object.keys(SIZES));
    const attribute = randomAttribute(random, name, mesh.instanceMatrix.count);
    if (name === 'phase') mesh.geometry.setAttribute(name, attribute);
    else mesh[name] = name === 'instanceColor' && random.below(2) ? null : attribute;
  },
  enlarge(mesh, random) {
    const count = mesh.instanceMatrix.count + random.integer(1, 3);
    const [instanceMatrix, instanceColor, phase] = Object.keys(SIZES).map((name) => {
      const larger = randomAttribute(random, name, count);
      return larger.set(writable(mesh, name).array);
    });
    Object.assign(mesh, { instanceMatrix, instanceColor }).geometry.setAttribute('phase', phase);
  },
  writeAfterFlag(mesh, random) {
    const name = random.pick(Object.keys(SIZES));
    const attribute = writable(mesh, name);
    attribute.clearUpdateRanges();
    attribute.needsUpdate = true;
    attribute.array.set(randomValues(random, name), random.below(attribute.count) * SIZES[name]);
  },
  flagAfterEach(mesh, random) {
    for (let k = 0; k < 20; k++) CALLS[random.pick(['setMatrixAt', 'writeArray'])](mesh, random);
  },
  setMorphAt(mesh, random) {
    // An InstancedMesh sizes its texture by its count.
    const { count, instanceMatrix } = mesh;
    if (mesh.morphTexture && mesh.morphTexture.image.height < instanceMatrix.count) return;
    mesh.count = instanceMatrix.count;
    const isFirst = !mesh.morphTexture;
    for (let k = 0; k < (isFirst ? mesh.count : 1); k++)
      mesh.setMorphAt(isFirst ? k : random.below(mesh.count), {
        morphTargetInfluences: [random.next()],
      });
    mesh.count = count;
  },
  dispose(mesh) {
    // An InstancedMesh also forgets its morph weights.
    const { morphTexture } = mesh;
    mesh.dispose();
    mesh.morphTexture = morphTexture;
  },
  clone: (mesh) => mesh.clone(),
  editClone(mesh, random) {
    const clone = mesh.clone();
    for (const name of ['setMatrixAt', 'setColorAt', 'count']) CALLS[name](clone, random);
  },
  copyOntoAnother(mesh, random) {
    const other = mesh.clone();
    for (const name of ['setMatrixAt', 'count']) CALLS[name](other, random);
    return other.copy(mesh);
  },
};

/** For each instance that is drawn: its matrix's top three rows, its colour, its own attribute and its morph weight. */
function drawnBy(mesh) {
  return Array.from({ length: mesh.count }, (_, i) => [
    ...mesh.getMatrixAt(i, new THREE.Matrix4()).elements.slice(0, 15),
    ...mesh.getColorAt(i, new THREE.Color()),
    ...mesh.geometry.attributes.phase.array.subarray(2 * i, 2 * i + 2),
    mesh.morphTexture?.image.data[2 * i + 1] ?? 0,
  ]).flat();
}

test('any sequence of InstancedMesh’s calls draws the same', () => {
  for (let seed = 1; seed <= 200 * SOAK; seed++) {
    const [random, forTheirs, forOurs] = [-seed, seed, seed].map(seeded);
    let theirs = randomSource(forTheirs);
    let ours = InstanceBufferMesh.from(randomSource(forOurs));
    // A few calls for each run, so that the rarer states last.
    const names = Object.keys(CALLS).filter((name) => name === 'count' || random.below(2));
    const made = [];
    for (let step = 0; step < 30; step++) {
      const name = random.pick(names);
      made.push(name);
      theirs = CALLS[name](theirs, forTheirs) ?? theirs;
      ours = CALLS[name](ours, forOurs) ?? ours;
      if (random.below(3)) continue;
      try {
        // This reads the buffer, and not the arrays.
        near(drawnBy(ours.toInstancedMesh()), drawnBy(theirs), 1e-4);
      } catch (error) {
        assert.unreachable(`seed ${seed}, after ${made.join(' ')}: ${error.message}`);
      }
    }
    ours.instances.dispose();
  }
});

test.run();
