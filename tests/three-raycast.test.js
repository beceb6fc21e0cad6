import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh } from '../web/three.js';
import { near, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { bufferOf, randomRow } from './support/scenes.js';

const look = () => [
  new THREE.TorusGeometry(3, 1, 4, 6).translate(1, 2, 0),
  new THREE.MeshBasicMaterial(),
];
const along = (origin, direction, ...range) =>
  new THREE.Raycaster(
    new THREE.Vector3(...origin),
    new THREE.Vector3(...direction).normalize(),
    ...range,
  );

test('Raycaster finds the triangles that it finds on plain meshes, under a transformed parent', () => {
  const random = seeded(1);
  const rows = Array.from({ length: 700 }, () => randomRow(random)).filter(
    ({ sx, sy, sz }) => sx * sy * sz,
  );
  const buffer = bufferOf(rows, { rotation: true });
  buffer.sortSpatially();
  buffer.setLayers(5, 0);
  const [geometry, material] = look();
  const mesh = new InstanceBufferMesh(buffer, geometry, material);
  const plain = rows.map((_, index) => {
    const { x, y, z, sx, sy, sz, qx, qy, qz, qw } = buffer.getInstance(index);
    const each = new THREE.Mesh(geometry.clone(), material);
    // Under this parent's shear, three.js's own sphere is too small and loses some hits.
    each.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 100);
    each.position.set(x, y, z);
    each.scale.set(sx, sy, sz);
    each.quaternion.set(qx, qy, qz, qw).normalize();
    return each;
  });
  const parent = new THREE.Group().add(mesh, ...plain);
  parent.scale.set(0.5, -2, 1);
  parent.rotation.set(0.3, 1, 0);
  parent.position.x = 40;
  parent.updateMatrixWorld();

  let hits = 0;
  for (let round = 0; round < 200; round++) {
    const origin = new THREE.Vector3(...random.vector(-200, 200));
    const caster = along(
      origin,
      plain[round].getWorldPosition(new THREE.Vector3()).sub(origin),
      20,
      random.pick([250, Infinity]),
    );
    const ours = caster.intersectObject(mesh);
    const theirs = caster.intersectObjects(plain.toSpliced(5, 1));
    assert.equal(
      ours.map((hit) => [hit.object === mesh, hit.instanceId, hit.faceIndex]),
      theirs.map((hit) => [true, plain.indexOf(hit.object), hit.faceIndex]),
    );
    near(
      ours.map(({ distance }) => distance),
      theirs.map(({ distance }) => distance),
    );
    hits += ours.length;
  }
  assert.ok(hits > 100, `${hits} hits`);
  assert.equal([geometry.boundingBox, geometry.boundingSphere], [null, null]);
});

test('a flat instance is hit', () => {
  const mesh = new InstanceBufferMesh(bufferOf([{ sy: 0 }]), new THREE.BoxGeometry(), look()[1]);
  near(along([0.1, 5, 0.2], [0, -1, 0]).intersectObject(mesh)[0].distance, 5);
});

test('Box3 measures the instances, and a clone draws the same buffer', () => {
  const mesh = new InstanceBufferMesh(bufferOf([{ x: 10 }]), new THREE.BoxGeometry(), look()[1]);
  mesh.position.y = 2;
  mesh.add(new THREE.Group());
  const clone = mesh.clone();
  assert.is(clone.children.length, mesh.children.length);
  assert.is(mesh.clone(false).copy(mesh).children.length, mesh.children.length);
  assert.equal(new THREE.Box3().setFromObject(clone).max.toArray(), [10.5, 2.5, 0.5]);
});

test('an attribute that the geometry has too is refused', () => {
  throwsError(
    () => new InstanceBufferMesh(bufferOf([], { attributes: { uv: 2 } }), ...look()),
    RangeError,
    /"uv"/,
  );
});

test.run();
