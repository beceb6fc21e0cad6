/** InstancedMesh's calls on our objects, without a renderer. */
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import { drawingOf } from '../web/three/objects/scene-object.js';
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

/** Its buffer, once a frame has started. */
const settled = (mesh) => (drawingOf(mesh).startPass('camera'), mesh.instances);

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
    settled(mesh);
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
    // Nothing is needed for the first frame, and the flag may come before the array is first read.
    if (!assigned) settled(mesh);
    if (!assigned) attribute.needsUpdate = true;
    const { array } = attribute;
    array[12] = 4;
    assert.equal(column(settled(mesh)), [4, 0, 0]);
    array[12] = 5;
    attribute.needsUpdate = true;
    array[28] = 9;
    assert.equal(idsAt(mesh, 9), [1]);
    array[28] = 8;
    assert.equal(column(settled(mesh)), [5, 8, 0]);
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
  assert.is(
    culled({ material: basic({ onBeforeCompile: (shader) => (shader.fragmentShader += ' ') }) }),
    true,
  );
  for (const changes of [
    { material: new THREE.ShaderMaterial() },
    { material: [basic(), basic({ onBeforeCompile: (shader) => (shader.vertexShader += ' ') })] },
    { material: basic({ positionNode: {} }) },
    { customDepthMaterial: new THREE.ShaderMaterial() },
    { customDistanceMaterial: new THREE.ShaderMaterial() },
  ])
    assert.is(culled(changes), false, Object.keys(changes)[0]);
});

test('it is an InstancedMesh, and takes its arguments', () => {
  const { geometry, material } = boxes(0);
  const mesh = new InstanceBufferMesh(geometry, material, 3, { maxDistance: 9 });
  assert.ok(mesh instanceof THREE.InstancedMesh && mesh.geometry === geometry);
  assert.equal([mesh.count, mesh.maxDistance, mesh.getMatrixAt(2, at(5))], [3, 9, at(0)]);
  for (const blank of [
    new InstanceBufferMesh(),
    new InstanceBufferMesh(null, null, 0),
    new InstanceBufferModel(),
  ])
    assert.is(blank.count, 0);
  throwsError(() => new InstanceBufferMesh(geometry, material, 1.5), RangeError, /count/);
  throwsError(
    () => new InstanceBufferModel().setMorphAt(0, mesh),
    TypeError,
    /setMorphAt: only .* morph weights/,
  );
});

test('a clone or a copy has its own instances, unless the mesh was given its buffer', () => {
  const source = boxes(3, 2);
  source.geometry.setAttribute(
    'phase',
    new THREE.InstancedBufferAttribute(Float32Array.of(1, 2, 3), 1),
  );
  source.setMatrixAt(2, at(7));
  const mesh = InstanceBufferMesh.from(source);
  const [clone] = new THREE.Scene().add(mesh).clone().children;
  clone.setMatrixAt(0, at(4)).count = 3;
  assert.equal(
    [column(clone.instances), column(mesh.instances)],
    [
      [4, 0, 7],
      [0, 0],
    ],
  );
  assert.equal([...clone.instances.getColumn('phase')], [1, 2, 3]);

  const plain = boxes(2);
  plain.setMatrixAt(1, at(6));
  for (const original of [plain, InstanceBufferMesh.from(plain)]) {
    const copy = new InstanceBufferMesh().copy(original).setMatrixAt(0, at(1));
    assert.equal([column(copy.instances), original.getMatrixAt(0, at(9))], [[1, 6], at(0)]);
    assert.ok(copy.geometry === plain.geometry && copy.material === plain.material);
  }
  const given = new InstanceBufferMesh(line(2));
  assert.is(given.clone().instances, given.instances);
});

test('from() keeps a subclass’s hooks, with the members that they use', () => {
  class Counting extends THREE.InstancedMesh {
    renders = 0;
    note() {
      this.renders++;
    }
    onBeforeRender() {
      this.note();
    }
  }
  const mesh = InstanceBufferMesh.from(new Counting(new THREE.BoxGeometry(), undefined, 1));
  mesh.onBeforeRender();
  assert.is(mesh.renders, 1);
});

test('needsUpdate after each of many edits reads the array only a few times, and loses none', () => {
  const mesh = InstanceBufferMesh.from(boxes(100));
  const { instances, instanceMatrix } = mesh;
  const { array } = instanceMatrix;
  const versions = new Set();
  for (let i = 0; i < 100; i++) {
    array[16 * i + 12] = i + 1;
    instanceMatrix.needsUpdate = true;
    versions.add(instances.version);
  }
  assert.equal(
    [versions.size, instances.getInstance(0).x, mesh.instances.getInstance(99).x],
    [16, 1, 100],
  );
});

test('a NaN in the array hides that instance, and a shear names it', () => {
  const source = boxes(3);
  source.instanceMatrix.array[5] = NaN;
  const mesh = InstanceBufferMesh.from(source);
  const { array } = mesh.instanceMatrix;
  array[16 + 12] = NaN;
  mesh.instanceMatrix.needsUpdate = true;
  assert.equal([idsAt(mesh, 0), mesh.boundingBox.max.x], [[2], 0.5]);
  array[32 + 4] = 1;
  throwsError(() => settled(mesh), RangeError, /instanceMatrix, at instance 2: the matrix shears/);
});

test('an instance that a NaN hides comes back when it is mended, and spoils no other', () => {
  const mesh = InstanceBufferMesh.from(boxes(3));
  const { instanceMatrix, instances } = mesh;
  const write = (values) => {
    Object.assign(instanceMatrix.array, values);
    instanceMatrix.needsUpdate = true;
    settled(mesh);
  };
  write({ 28: NaN, 44: 4 });
  instances.setTransform(0, -4, 0, 0);
  write({ 28: 2 });
  assert.equal(idsAt(mesh, -4, 2, 4), [0, 1, 2]);
  write({ 28: NaN });
  instances.swapRemove(1);
  instanceMatrix.needsUpdate = true;
  assert.equal([column(settled(mesh)), idsAt(mesh, 4)], [[-4, 4], [1]]);
});

test('morph weights grow with the buffer, and copy() takes a source of another layout', () => {
  const mesh = new InstanceBufferMesh(new THREE.BoxGeometry(), undefined, 1);
  mesh.setMorphAt(0, { morphTargetInfluences: [0.25] }).instances.resize(3);
  mesh.setMorphAt(2, { morphTargetInfluences: [0.5] });
  assert.equal([...mesh.morphTexture.image.data], [0.75, 0.25, 1, 0, 0.5, 0.5]);
  throwsError(() => mesh.setMorphAt(3, mesh), RangeError, /setMorphAt: index/);

  const phased = boxes(2);
  phased.geometry.setAttribute('phase', new THREE.InstancedBufferAttribute(new Float32Array(2), 1));
  throwsError(
    () => mesh.copy(InstanceBufferMesh.from(phased)),
    RangeError,
    /lacks the attribute "phase"/,
  );
  assert.equal(
    [mesh.count, mesh.copy(phased).count, mesh.copy(new InstanceBufferMesh(line(4))).count],
    [3, 2, 4],
  );
});

test('a vertex that is not finite spoils no bounds, and a key that is not is an error that names its track', () => {
  for (const value of [NaN, Infinity]) {
    const geometry = new THREE.SphereGeometry();
    geometry.attributes.position.setX(40, value);
    assert.is(new InstanceBufferMesh(geometry, undefined, 1).boundingBox.max.y, 1);
    const clip = new THREE.AnimationClip('hop', 1, [
      new THREE.NumberKeyframeTrack('.position[y]', [0, 1], [0, value]),
    ]);
    const model = { levels: [new THREE.Mesh(geometry)], clips: [clip] };
    throwsError(
      () => new InstanceBufferModel(line(1), model),
      RangeError,
      /".position\[y\]" of .*"hop"/,
    );
  }
});

test('a model’s lod and lodSizes are properties, and a bad value throws', () => {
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
});

test.run();
