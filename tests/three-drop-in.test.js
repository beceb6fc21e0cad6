/** InstancedMesh's calls on our objects, without a renderer. */
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import { near, throwsError } from './support/checks.js';
import { bufferOf, column, line } from './support/scenes.js';

const at = (x, y = 0, z = 0) => new THREE.Matrix4().makeTranslation(x, y, z);
const rayDown = (x, z = 0) =>
  new THREE.Raycaster(new THREE.Vector3(x + 0.1, 9, z + 0.2), new THREE.Vector3(0, -1, 0));
const idsAt = (mesh, ...places) =>
  places.map((x) => rayDown(x).intersectObject(mesh)[0]?.instanceId ?? -1);

function boxes(capacity, count = capacity, geometry = new THREE.BoxGeometry()) {
  const source = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), capacity);
  return Object.assign(source, { count });
}

/** Anything that reads the mesh as a whole first takes in what is pending, as a frame does. */
const settled = (mesh) => (mesh.boundingBox, mesh.instances);

test('a pool is written up to its capacity, and only its first `count` are picked and measured', () => {
  const mesh = InstanceBufferMesh.from(boxes(6, 0));
  for (let i = 0; i < 5; i++) mesh.setMatrixAt(i, at(2 * i));
  assert.equal([mesh.count, mesh.instanceMatrix.count, idsAt(mesh, 0)], [0, 6, [-1]]);
  mesh.count = 4;
  assert.equal([idsAt(mesh, 0, 6, 8), mesh.boundingBox.max.x], [[0, 3, -1], 6.5]);
  mesh.count = 1.5;
  assert.equal([idsAt(mesh, 0, 2), mesh.toInstancedMesh().count], [[0, -1], 1]);
  mesh.count = 5;
  assert.equal(idsAt(mesh, 2, 8), [1, 4]);
  throwsError(() => (mesh.count = 7), RangeError, /InstanceBufferMesh.count/);
  throwsError(() => mesh.setMatrixAt(6, at(0)), RangeError, /setMatrixAt/);
  throwsError(() => mesh.setMatrixAt(5, {}), TypeError, /setMatrixAt/);
  assert.is(mesh.count, 5);
});

test('a count that would take in a sheared matrix throws, and changes nothing', () => {
  const mesh = InstanceBufferMesh.from(boxes(3, 1));
  mesh.setMatrixAt(1, at(4)).setMatrixAt(2, new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0));
  throwsError(() => (mesh.count = 3), RangeError, /shears/);
  assert.equal([mesh.count, mesh.instances.count], [1, 1]);
  mesh.count = 2;
  assert.equal(column(mesh.instances), [0, 4]);
});

test('until it is set, count follows the buffer', () => {
  const mesh = InstanceBufferMesh.from(boxes(4, 2));
  mesh.instances.addInstance(0, 0, 0);
  assert.is(mesh.count, 3);
  mesh.count = 2;
  mesh.instances.addInstance(0, 0, 0);
  assert.is(mesh.count, 2);
});

test('a matrix of zeros hides an instance, however it is written', () => {
  const mesh = InstanceBufferMesh.from(boxes(2));
  mesh.setMatrixAt(0, new THREE.Matrix4().multiplyScalar(0));
  assert.equal(idsAt(mesh, 0), [1]);
  mesh.instanceMatrix.array.fill(0, 16);
  mesh.instanceMatrix.needsUpdate = true;
  assert.equal(idsAt(mesh, 0), [-1]);
  mesh.setMatrixAt(0, at(0));
  mesh.instanceMatrix = new THREE.InstancedBufferAttribute(new Float32Array(32), 16);
  assert.equal(idsAt(mesh, 0), [-1]);
});

test('a Vector4 sets the alpha, of a spare instance too, and a Color keeps it', () => {
  const mesh = InstanceBufferMesh.from(boxes(2, 1));
  for (const index of [0, 1]) mesh.setColorAt(index, new THREE.Vector4(0, 0.5, 0, 0.25));
  mesh.count = 2;
  mesh.setColorAt(0, new THREE.Color(1, 0, 0));
  assert.equal([...mesh.instances.getColumn('color')], [1, 0, 0, 0.25, 0, 0.5, 0, 0.25]);
  throwsError(() => mesh.setColorAt(0, 'red'), TypeError, /setColorAt: color/);
});

for (const assigned of [false, true]) {
  test(`update ranges limit the work, and are cleared: ${assigned ? 'an assigned' : 'its own'} attribute`, () => {
    const mesh = InstanceBufferMesh.from(boxes(3));
    if (assigned) mesh.instanceMatrix = mesh.instanceMatrix.clone();
    const attribute = mesh.instanceMatrix;
    const { array, version } = attribute;
    for (let i = 0; i < 3; i++) at(i + 1).toArray(array, 16 * i);
    attribute.addUpdateRange(16, 16);
    attribute.needsUpdate = true;
    assert.equal([column(settled(mesh)), attribute.updateRanges], [[0, 2, 0], []]);
    assert.ok(attribute.version > version);
    attribute.needsUpdate = true;
    assert.equal(column(settled(mesh)), [1, 2, 3]);
  });

  test(`writes and ranges may come after needsUpdate: ${assigned ? 'an assigned' : 'its own'} attribute`, () => {
    const mesh = InstanceBufferMesh.from(boxes(3));
    if (assigned) mesh.instanceMatrix = mesh.instanceMatrix.clone();
    const attribute = mesh.instanceMatrix;
    const { array } = attribute;
    attribute.needsUpdate = true;
    array[12] = 5;
    assert.equal(column(settled(mesh)), [5, 0, 0]);
    for (const index of [1, 2]) {
      array[16 * index + 12] = index;
      attribute.needsUpdate = true;
      attribute.addUpdateRange(16 * index, 16);
      assert.is(column(settled(mesh))[index], index);
    }
  });
}

test('two meshes that share an attribute both get all its updates, whichever reads first', () => {
  const meshes = [0, 1].map(() => InstanceBufferMesh.from(boxes(2)));
  const shared = boxes(2).instanceMatrix;
  for (const mesh of meshes) mesh.instanceMatrix = shared;
  meshes.forEach((mesh, index) => {
    shared.array[16 * index + 12] = 7;
    shared.addUpdateRange(16 * index, 16);
    shared.needsUpdate = true;
    settled(mesh);
  });
  assert.equal(
    meshes.map(settled).flatMap((each) => column(each)),
    [7, 7, 7, 7],
  );
});

test('an attribute that has been replaced keeps its values, and can be put back', () => {
  const mesh = InstanceBufferMesh.from(boxes(1)).setMatrixAt(0, at(3));
  const first = mesh.instanceMatrix;
  mesh.instanceMatrix = boxes(4).instanceMatrix;
  mesh.count = 4;
  assert.equal([first.count, first.array[12], column(settled(mesh))], [1, 3, [0, 0, 0, 0]]);
  Object.assign(mesh, { count: 1, instanceMatrix: first });
  assert.equal(idsAt(mesh, 0, 3), [-1, 0]);
});

test('from() keeps frustumCulled = false only where a material may move vertices', () => {
  const culled = (changes) =>
    InstanceBufferMesh.from(Object.assign(boxes(1), { frustumCulled: false }, changes))
      .frustumCulled;
  const basic = (extra) => Object.assign(new THREE.MeshBasicMaterial(), extra);
  assert.is(culled({}), true);
  for (const changes of [
    { material: new THREE.ShaderMaterial() },
    { material: [basic(), basic({ onBeforeCompile() {} })] },
    { material: basic({ positionNode: {} }) },
    { material: new THREE.MeshStandardMaterial({ displacementMap: new THREE.Texture() }) },
    { customDepthMaterial: new THREE.ShaderMaterial() },
    { customDistanceMaterial: new THREE.ShaderMaterial() },
  ])
    assert.is(culled(changes), false, Object.keys(changes)[0]);
});

test('a mesh has every member of an InstancedMesh, and those for morph weights say why they throw', () => {
  const source = boxes(1);
  const mesh = InstanceBufferMesh.from(source);
  assert.equal(
    [source, THREE.InstancedMesh.prototype]
      .flatMap(Object.getOwnPropertyNames)
      .filter((name) => !(name in mesh)),
    [],
  );
  for (const name of ['getMorphAt', 'setMorphAt'])
    throwsError(() => mesh[name](0, source), TypeError, new RegExp(`${name}: .*morph weights`));
});

test('a model’s lod and lodSizes are properties, and a bad value only warns', () => {
  const levels = [new THREE.Mesh(new THREE.BoxGeometry()), null];
  const model = new InstanceBufferModel(line(1), { levels }, { lod: [10] });
  model.lod = [30];
  assert.equal([model.lod, model.clone().lod], [[30], [30]]);
  model.lodSizes = [0.5];
  assert.equal([model.lod, model.lodSizes], [[], [0.5]]);
  throwsError(() => (model.lod = [1, 2]), RangeError, /lod.length must be 1/);
  assert.equal(model.lodSizes, [0.5]);
});

/** The hits of a ray, and how many triangles were tested for them. */
function countedRaycast(raycaster, object) {
  const { intersectTriangle } = THREE.Ray.prototype;
  const { raycast } = THREE.Mesh.prototype;
  let tests = 0;
  THREE.Mesh.prototype.raycast = acceleratedRaycast;
  THREE.Ray.prototype.intersectTriangle = function (...values) {
    tests++;
    return intersectTriangle.apply(this, values);
  };
  try {
    return { hits: raycaster.intersectObject(object), tests };
  } finally {
    THREE.Ray.prototype.intersectTriangle = intersectTriangle;
    THREE.Mesh.prototype.raycast = raycast;
  }
}

test('three-mesh-bvh: firstHitOnly tests a few triangles of the nearest instance', () => {
  const geometry = new THREE.SphereGeometry(1, 128, 64);
  geometry.boundsTree = new MeshBVH(geometry);
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const source = new THREE.InstancedMesh(geometry, material, 50);
  for (let i = 0; i < 50; i++) source.setMatrixAt(i, at(0, 3 * i - 147));
  const phased = Object.assign(source.clone(), { geometry: geometry.clone() });
  phased.geometry.boundsTree = geometry.boundsTree;
  phased.geometry.setAttribute(
    'phase',
    new THREE.InstancedBufferAttribute(new Float32Array(50), 1),
  );
  const rows = Array.from({ length: 50 }, (_, i) => ({ y: 3 * i - 147 }));

  const [all, first] = [rayDown(0), Object.assign(rayDown(0), { firstHitOnly: true })];
  const expected = countedRaycast(all, source).hits;
  for (const object of [
    InstanceBufferMesh.from(source),
    InstanceBufferMesh.from(phased),
    new InstanceBufferModel(bufferOf(rows), new THREE.Mesh(geometry, material)),
  ]) {
    const { hits, tests } = countedRaycast(first, object);
    assert.ok(tests > 0 && tests < 40, `${tests} triangles`);
    assert.equal(
      hits.map((hit) => [hit.object === object, hit.instanceId, hit.faceIndex]),
      [[true, 49, expected[0].faceIndex]],
    );
    near(
      countedRaycast(all, object).hits.map(({ distance }) => distance),
      expected.map(({ distance }) => distance),
    );
  }
});

test('firstHitOnly gives the nearest triangle, though another instance’s box is nearer', () => {
  const rows = [{ x: 2.7, y: -1, sx: 3, sy: 3, sz: 3 }, { y: 0.5 }];
  const mesh = new InstanceBufferMesh(bufferOf(rows), new THREE.SphereGeometry());
  mesh.scale.y = 0.5;
  mesh.updateMatrixWorld();
  const [nearest, ...others] = rayDown(0).intersectObject(mesh);
  assert.equal([nearest.instanceId, others.length], [1, 1]);
  const hits = Object.assign(rayDown(0), { firstHitOnly: true }).intersectObject(mesh);
  assert.equal(
    hits.map(({ distance }) => distance),
    [nearest.distance],
  );
});

test('errors name the call that was made', () => {
  const mesh = new InstanceBufferMesh(line(2));
  const projection = new THREE.PerspectiveCamera().projectionMatrix;
  const mistakes = {
    setMatrixAt: [
      [0, at(NaN)],
      [0, projection],
      [2, at(0)],
    ],
    getMatrixAt: [[2, at(0)]],
    setColorAt: [
      [2, new THREE.Color()],
      [0, new THREE.Color(1e39, 0, 0)],
    ],
    getColorAt: [[2, new THREE.Color()]],
  };
  for (const [name, calls] of Object.entries(mistakes))
    for (const values of calls)
      throwsError(
        () => mesh[name](...values),
        RangeError,
        new RegExp(`^InstanceBufferMesh.${name}: `),
      );
  mesh.instanceMatrix.array[12] = NaN;
  throwsError(
    () => (mesh.instanceMatrix.needsUpdate = true),
    RangeError,
    /^InstanceBufferMesh.instanceMatrix: /,
  );
});

test.run();
