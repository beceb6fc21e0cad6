/** What the three.js classes do without a renderer. */
import * as THREE from 'three';
import { SelectionBox } from 'three/addons/interactive/SelectionBox.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { memoryUsage } from '../web/index.js';
import { InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import { clonesOf, makeCreature, makeTruck } from './browser/three-models.js';
import { near, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { bufferOf, column, line } from './support/scenes.js';

const look = () => [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
const ANIMATED = { rotation: true, attributes: { animation: 3 } };

test('to all but a renderer it is one Mesh, even after a layer test or a ray', () => {
  const [geometry, material] = look();
  const mesh = new InstanceBufferMesh(line(3), geometry, material, {
    lod: [{ distance: 5, geometry }],
  });
  const camera = new THREE.PerspectiveCamera().translateZ(3);
  const scene = new THREE.Scene().add(mesh, camera);
  scene.updateMatrixWorld();
  const found = [];
  scene.traverseVisible(
    (each) => each.layers.test(camera.layers) && each.isMesh && found.push(each),
  );
  new THREE.Raycaster().intersectObject(mesh, false);
  assert.equal(
    [found.length, found[0] === mesh, mesh.isMesh, mesh.children.length],
    [1, true, true, 0],
  );
  assert.ok(mesh instanceof THREE.Mesh && mesh.geometry === geometry && mesh.material === material);
  assert.equal(new THREE.Box3().setFromObject(scene, true).max.toArray(), [2.5, 0.5, 0.5]);

  const selection = new SelectionBox(camera, scene);
  selection.select(new THREE.Vector3(0.5, 0.5, 0.5), new THREE.Vector3(0.9, -0.5, 0.5));
  assert.equal(selection.instances[mesh.uuid], [1]);
});

test('a layer test, a replaced raycast or disposal leaves the scene usable', () => {
  const mesh = new InstanceBufferMesh(bufferOf([{ x: 5 }]), ...look());
  const child = new THREE.Group();
  if (mesh.layers.test(child.layers)) mesh.add(child);
  mesh.raycast = () => {};
  const caster = new THREE.Raycaster(new THREE.Vector3(0, 0, 5));
  assert.equal(
    [caster.intersectObject(mesh).length, mesh.children.length, mesh.isMesh],
    [0, 1, true],
  );
  mesh.instances.dispose();
  assert.equal(
    [new THREE.Box3().setFromObject(mesh).isEmpty(), mesh.toJSON().object.type],
    [true, 'Group'],
  );

  const { model, clips } = makeCreature();
  const crowd = new InstanceBufferModel(bufferOf([{}], ANIMATED), {
    levels: [model.add(new THREE.Mesh())],
    clips,
  });
  assert.not.ok(crowd.boundingBox.isEmpty());
});

test('InstancedMesh’s calls and arrays write to the buffer', () => {
  const buffer = bufferOf([{ a: 0.5 }, {}, {}], { rotation: true });
  const mesh = new InstanceBufferMesh(buffer, ...look());
  const at = (x) => new THREE.Matrix4().makeTranslation(x, 0, 0);
  const { array } = mesh.instanceMatrix;
  mesh.setMatrixAt(0, at(7));
  mesh.setColorAt(0, new THREE.Color(0.25, 0, 1));
  at(8).toArray(array, 16);
  mesh.instanceColor.setX(1, 0.75);
  buffer.setTransform(2, 9, 0, 0);
  mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
  assert.equal(
    [column(buffer), column(buffer, 6), column(buffer, 9)],
    [
      [7, 8, 9],
      [0.25, 0.75, 1],
      [0.5, 1, 1],
    ],
  );
  assert.equal(
    [
      mesh.getMatrixAt(1, new THREE.Matrix4()),
      mesh.getColorAt(0, new THREE.Color()).r,
      mesh.instanceMatrix.array[44],
    ],
    [at(8), 0.25, 9],
  );
  throwsError(() => (mesh.count = 4), RangeError, /InstanceBufferMesh.count/);
  throwsError(() => (mesh.instanceMatrix = null), TypeError);
  throwsError(() => (mesh.material = {}), TypeError, /InstanceBufferMesh.material/);
  throwsError(() => (mesh.geometry = null), TypeError, /InstanceBufferMesh.geometry/);
  throwsError(() => (mesh.sort = 'up'), RangeError, /InstanceBufferMesh.sort/);
});

test('from() takes the state and moves attributes into the buffer, and leaves the source alone', () => {
  const source = Object.assign(new THREE.InstancedMesh(...look(), 4), {
    count: 3,
    name: 'rocks',
    castShadow: true,
  });
  source.geometry.setAttribute(
    'id',
    new THREE.InstancedBufferAttribute(Uint16Array.of(5, 6, 7, 8), 1),
  );
  source.instanceMatrix.array.fill(0, 16, 32);
  source.setMatrixAt(
    0,
    new THREE.Matrix4().makeRotationFromQuaternion(
      new THREE.Quaternion(0.733, 0.462, 0.191, 0.462),
    ),
  );
  source.add(new THREE.Group()).position.y = 3;
  const before = JSON.stringify(source);
  const mesh = InstanceBufferMesh.from(source, { maxDistance: 9 });
  assert.equal(
    [
      mesh.count,
      mesh.name,
      mesh.castShadow,
      mesh.position.y,
      mesh.children.length,
      mesh.clone().maxDistance,
      mesh.geometry.hasAttribute('id'),
    ],
    [3, 'rocks', true, 3, 1, 9, false],
  );
  assert.equal(
    [
      [...mesh.instances.getColumn('id')],
      column(mesh.instances, 3).map(Math.round),
      JSON.stringify(source),
    ],
    [[5, 6, 7], [1, 0, 1], before],
  );
  mesh.instances.setLayers(0, 0);
  const back = mesh.toInstancedMesh();
  assert.equal(
    [back.constructor, back.count, [...back.geometry.attributes.id.array], back.instanceColor],
    [THREE.InstancedMesh, 2, [6, 7], null],
  );

  const used = memoryUsage().usedBytes;
  throwsError(() => InstanceBufferMesh.from(source, { colour: 1 }), RangeError, /colour/);
  source.setMatrixAt(2, new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0));
  throwsError(
    () => InstanceBufferMesh.from(source),
    RangeError,
    /^InstanceBufferMesh.from: matrix 2 shears/,
  );
  throwsError(() => InstanceBufferMesh.from(new THREE.Mesh()), TypeError, /InstancedMesh/);
  assert.is(memoryUsage().usedBytes, used);
});

test('rays meet the posed triangles of each kind, inside bounds that cover every pose', () => {
  const random = seeded(2);
  const { model: creature, clips } = makeCreature();
  const models = [creature, makeTruck()];
  const rows = Array.from({ length: 12 }, (_, i) => ({
    x: 4 * i,
    sx: i % 3 ? 1 : -1.5,
    qy: i / 9,
    animation: [i % 2 ? -1 : random.below(2), i / 30, 1],
  }));
  const buffer = bufferOf(rows, ANIMATED);
  buffer.setColumn(
    'kind',
    rows.map((_, i) => i % 2),
  );
  const before = JSON.stringify(creature);
  const model = Object.assign(
    new InstanceBufferModel(buffer, [{ levels: [creature], clips: clips.slice(0, 2) }, models[1]]),
    { time: 0.4 },
  );
  assert.is(JSON.stringify(creature), before);
  const clones = clonesOf(buffer, (i) => models[i % 2], clips, model.time);
  assert.ok(
    model.boundingBox
      .expandByScalar(1e-5)
      .containsBox(new THREE.Box3().setFromObject(clones, true)),
  );
  clones.traverse(
    (each) => each.isMesh && (each.geometry.boundingSphere = new THREE.Sphere(undefined, 9)),
  );

  let count = 0;
  for (let round = 0; round < 400; round++) {
    const caster = new THREE.Raycaster(
      new THREE.Vector3(random.between(-1, 46), random.between(0, 2.2), 9),
      new THREE.Vector3(0, 0, -1),
    );
    const [ours, theirs] = [model, clones].map((each) => caster.intersectObject(each));
    const holderOf = (node) => (node.parent === clones ? Number(node.name) : holderOf(node.parent));
    assert.equal(
      ours.map((hit) => [hit.object === model, hit.instanceId, hit.part.name, hit.faceIndex]),
      theirs.map((hit) => [true, holderOf(hit.object), hit.object.name, hit.faceIndex]),
    );
    near(
      ours.map(({ distance }) => distance),
      theirs.map(({ distance }) => distance),
      1e-5,
    );
    count += ours.length;
  }
  assert.ok(count > 40, `${count} hits`);
});

test('a model that cannot work says why', () => {
  const { model, clips } = makeCreature();
  const buffer = bufferOf([{}], ANIMATED);
  const stray = new THREE.AnimationClip('wag', 1, [
    new THREE.VectorKeyframeTrack('tail.position', [0], [0, 0, 0]),
  ]);
  for (const [values, Type, why] of [
    [[line(1), { levels: [model], clips }], RangeError, /animation: 3/],
    [
      [buffer, [null, { levels: [model], clips: [stray] }]],
      RangeError,
      /models\[1\].clips\[0\], "wag", moves no node/,
    ],
    [[buffer, { levels: [model], clips }, { fps: 1e6 }], RangeError, /lower fps/],
    [[buffer, { levels: [model, model] }], RangeError, /lod or lodSizes/],
    [[buffer, model.clone()], RangeError, /SkeletonUtils/],
    [[buffer, new THREE.Group().add(new THREE.Sprite())], RangeError, /a Sprite/],
    [[buffer, { scene: model }], TypeError, /gltf.scene/],
    [[buffer, { levels: [model], clips: ['walk'] }], TypeError, /clips\[0\]/],
    [[buffer, { levels: [model], clips: [{ clip: null }] }], TypeError, /clips\[0\]\.clip must be/],
  ]) {
    throwsError(() => new InstanceBufferModel(...values), Type, why);
  }
});

test.run();
