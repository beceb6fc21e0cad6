/** InstanceBufferModel.from and setModel, without a renderer. */
import * as THREE from 'three';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { memoryUsage } from '../web/index.js';
import { InstanceBufferModel } from '../web/three.js';
import * as scenes from './browser/three-scenes.js';
import { near, throwsError } from './support/checks.js';
import { line } from './support/scenes.js';

const { at, lambert } = scenes;
const [BOX, PAINT] = [new THREE.BoxGeometry(), lambert('white')];
const named = (name, object) => Object.assign(object, { name });
const cube = (x = 0, y = 0, z = 0) => at(x, y, z, new THREE.Mesh(BOX, PAINT));
const groupOf = (...children) => new THREE.Group().add(...children);
const kindsOf = (model) => [...model.instances.getColumn('kind')];
const worldPositionOf = (object) => object.getWorldPosition(new THREE.Vector3()).toArray();

function downAt(x, z, object) {
  object.updateMatrixWorld(true);
  const down = new THREE.Raycaster(new THREE.Vector3(x, 50, z), new THREE.Vector3(0, -1, 0));
  return down.intersectObject(object);
}

test('meshes with the same geometry and materials are one kind, unless they are sheared', () => {
  const squashed = groupOf(cube().rotateZ(0.5));
  squashed.scale.y = 0.5;
  const mirrored = cube(2);
  mirrored.scale.set(-1, 2, 3);
  const others = [new THREE.Mesh(BOX, lambert('red')), new THREE.Points(BOX, PAINT)];
  const model = InstanceBufferModel.from(groupOf(cube(), mirrored, squashed, ...others, cube(4)));
  assert.equal(kindsOf(model), [0, 0, 1, 2, 3, 0]);
});

test('instances whose quaternions were rounded stay one kind', () => {
  const mesh = new THREE.InstancedMesh(BOX, PAINT, 20);
  for (let k = 0; k < 20; k++) {
    const exact = new THREE.Quaternion().setFromEuler(new THREE.Euler(k, 2 * k, 1)).toArray();
    const rounded = new THREE.Quaternion(...exact.map((each) => Math.round(each * 511) / 511));
    mesh.setMatrixAt(k, new THREE.Matrix4().makeRotationFromQuaternion(rounded));
  }
  assert.equal(kindsOf(InstanceBufferModel.from(mesh)), Array(20).fill(0));
});

test('instanced attributes keep an InstancedMesh whole only if a shader may read them', () => {
  const counts = [
    ['_feature_id_0', PAINT],
    ['color', PAINT],
    ['phase', Object.assign(lambert('red'), { onBeforeCompile() {} })],
    ['phase', Object.assign(lambert('red'), { colorNode: { isNode: true } })],
    ['phase', new THREE.ShaderMaterial()],
  ].map(([name, material]) => {
    const values = new THREE.InstancedBufferAttribute(new Uint16Array(3), 1);
    const mesh = new THREE.InstancedMesh(BOX.clone().setAttribute(name, values), material, 3);
    const model = InstanceBufferModel.from(groupOf(mesh));
    assert.is(mesh.geometry.attributes[name], values);
    return `${model.count} ${model.children.length}`;
  });
  assert.equal(counts, ['3 0', '0 1', '0 1', '0 1', '0 1']);
});

test('the source is left as it is, down to its matrices and bounds', () => {
  const source = groupOf(scenes.makeYard(), scenes.makeWires(), scenes.makeFittings());
  const describe = () => {
    const nodes = [];
    source.traverse(({ uuid, parent, matrix, matrixWorld, geometry, material, skeleton, target }) =>
      nodes.push([
        [uuid, parent?.uuid, target?.uuid, skeleton?.bones.map((bone) => bone.uuid)],
        [matrix, matrixWorld, geometry?.boundingBox, geometry?.boundingSphere, material?.version],
      ]),
    );
    return JSON.stringify(nodes);
  };
  const before = describe();
  const model = InstanceBufferModel.from(source);
  model.getBounds(new THREE.Box3());
  model.dispose();
  assert.is(describe(), before);
});

test('a hit leads back to its object and instance, as a ray at the source finds them', () => {
  const yard = scenes.makeYard();
  const model = InstanceBufferModel.from(yard);
  const found = new Set();
  for (let k = 0; k < 400; k++) {
    const [x, z] = [(k % 20) * 0.41 - 4, Math.floor(k / 20) * 0.41 - 4];
    const expected = downAt(x, z, yard).find(({ object }) => object.parent.visible);
    const [hit] = downAt(x, z, model);
    assert.is(Boolean(hit), Boolean(expected));
    if (!hit) continue;
    const { object, instanceId } = model.sourceAt(hit.instanceId);
    assert.is(object, expected.object);
    assert.is(instanceId, expected.instanceId ?? expected.batchId ?? 0);
    near(hit.distance, expected.distance, 1e-5);
    found.add(hit.instanceId);
  }
  assert.ok(found.size >= 10, `only ${found.size} were hit`);
});

test('sourceAt and indexOfSource hold through removal, and in a clone', () => {
  const [first, batch, last] = [cube(), scenes.makeBatch(), cube(9)];
  const model = InstanceBufferModel.from(groupOf(first, batch, last), { attributes: { cost: 1 } });
  const copy = model.clone();
  const indices = () => [
    ...[first, last, cube()].map((object) => copy.indexOfSource(object)),
    ...[0, 1, 2, 3, 4, 5].map((id) => copy.indexOfSource(batch, id)),
  ];
  assert.equal(indices(), [0, 6, -1, 1, 2, 3, 4, 5, -1]);
  model.instances.swapRemove(0);
  model.instances.swapRemove(2);
  assert.equal(indices(), [-1, 0, -1, 1, -1, 3, 4, 2, -1]);
  assert.ok(model.sourceAt(0).object === last && model.sourceAt(2).object === batch);
  assert.is(model.sourceAt(2).instanceId, 4);
  assert.is(model.sourceAt(model.instances.addInstances([{ cost: 3 }])), null);
  throwsError(() => model.sourceAt(6), RangeError, /sourceAt: index/);
  throwsError(() => model.indexOfSource('wall'), TypeError, /an Object3D/);
  assert.is(new InstanceBufferModel(line(1), first).sourceAt(0), null);
});

test('the indices of a model from a BatchedMesh are its ids, and a deleted one stays out of sight', () => {
  const batch = scenes.makeBatch();
  const model = InstanceBufferModel.from(batch);
  assert.equal(
    [0, 1, 2, 3, 4].map((id) => model.indexOfSource(batch, id)),
    [0, 1, 2, 3, 4],
  );
  const { sx, sy, sz } = model.instances.getInstance(1);
  assert.equal([model.instances.getLayers(1), sx, sy, sz], [0, 0, 0, 0]);
});

test('meshes that share a kind keep their own names, in hits, nodes and exports', () => {
  const [a, b] = ['a', 'b'].map((name, k) => Object.assign(cube(3 * k), { name, userData: { k } }));
  const model = InstanceBufferModel.from(groupOf(a, b));
  assert.is(downAt(3.1, 0, model)[0].part, b);
  assert.is(model.getNodeMatrixAt(1, 'b').elements[12], 3);
  throwsError(() => model.getNodeMatrixAt(1, 'a'), RangeError, /nodes \(b\)/);
  model.instances.setLayers(0, 0);
  for (const { children } of [model.toInstancedMesh(), model.toScene()])
    assert.equal(
      children.map(({ name, userData }) => [name, userData]),
      [['b', { k: 1 }]],
    );
});

test('a stray mesh at 0 costs a far scene no precision', () => {
  const places = [5_000_000.1, 5_000_000.37];
  for (const visible of [false, true]) {
    const model = InstanceBufferModel.from(
      groupOf(...places.map((x) => cube(x)), Object.assign(cube(), { visible })),
    );
    near(
      places.map((_, k) => model.position.x - 5e6 + model.instances.getInstance(k).x),
      [0.1, 0.37],
      1e-6,
    );
  }
});

test('a tree may be of any depth', () => {
  let tree = cube(1);
  for (let k = 0; k < 20_000; k++) tree = groupOf(tree);
  assert.is(InstanceBufferModel.from(tree).removeScene(tree).count, 0);
});

test('what is hidden is an instance in no layer, and can be shown', () => {
  const wall = cube();
  const model = InstanceBufferModel.from(
    groupOf(Object.assign(groupOf(wall), { visible: false }), cube(5)),
  );
  assert.is(downAt(0.1, 0, model).length, 0);
  model.instances.setLayers(model.indexOfSource(wall), 1);
  assert.is(downAt(0.1, 0, model).length, 1);
});

test('a scene at survey coordinates keeps its millimetres, and its lights their places', () => {
  const places = [5_412_345.678, 5_412_345.679].map((x) => [x, 12, -610_020.001]);
  const lamp = at(5_412_340.5, 20, -610_000, new THREE.PointLight());
  const model = InstanceBufferModel.from(groupOf(...places.map((each) => cube(...each)), lamp));
  places.forEach((place, k) => {
    const center = model.getBounds(new THREE.Box3(), [k]).getCenter(new THREE.Vector3());
    assert.ok(center.distanceTo(new THREE.Vector3(...place)) < 1e-5);
  });
  assert.equal(worldPositionOf(model.children[0]), lamp.position.toArray());
});

test('what cannot be an instance is cloned as a child, in its place', () => {
  class Hooked extends THREE.Mesh {
    onBeforeRender() {}
  }
  const vertexShader = 'void main() { gl_Position = modelViewMatrix * vec4(position, 1); }';
  const plain = [
    new LineSegments2(),
    new THREE.LOD().addLevel(cube(), 0),
    new THREE.Sprite(),
    new Hooked(BOX, PAINT),
    Object.assign(cube(), { onAfterRender() {} }),
    new THREE.Mesh(BOX, new THREE.ShaderMaterial({ vertexShader })),
    new THREE.Mesh(BOX, Object.assign(lambert('red'), { positionNode: {} })),
  ].map((object, k) => named(`plain${k}`, at(k, 1, 2, object)));
  const aware = new THREE.ShaderMaterial({
    vertexShader: vertexShader.replace('*', '* instanceMatrix *'),
  });
  const source = groupOf(at(3, 0, 0, groupOf(...plain, new THREE.Mesh(BOX, aware))).rotateY(1));
  const model = InstanceBufferModel.from(source);
  assert.equal([model.count, model.children.length], [1, plain.length]);
  plain.forEach((original, k) => {
    const copy = model.children[k];
    assert.ok(copy !== original && copy.constructor === original.constructor);
    assert.is(copy.onAfterRender, original.onAfterRender);
    near(worldPositionOf(copy), worldPositionOf(original));
  });
  assert.is(model.clone(false).children.length, 0);
});

test('a cloned light aims at its own target, and a cloned skin has its own bones', () => {
  const source = scenes.makeFittings();
  const model = InstanceBufferModel.from(source);
  const [lamp, original] = [model, source].map((each) =>
    each.getObjectByProperty('isSpotLight', true),
  );
  assert.is(lamp.target.parent, model);
  near(worldPositionOf(lamp.target), worldPositionOf(original.target));
  assert.is(model.getObjectByName('stalk').skeleton.bones[1], model.getObjectByName('top'));
});

test('errors name the node, and leave nothing behind', () => {
  const from = (node) => () => InstanceBufferModel.from(groupOf(cube(), node));
  const before = memoryUsage().usedBytes;
  throwsError(from(named('lost', cube(NaN))), RangeError, /"lost" is not finite/);
  throwsError(from(named('pond', new Reflector(BOX))), RangeError, /"pond" cannot be an instance/);
  throwsError(
    from(Object.assign(named('bare', cube()), { material: null })),
    TypeError,
    /material of "bare"/,
  );
  throwsError(
    from(Object.assign(named('void', cube()), { geometry: null })),
    TypeError,
    /geometry of "void"/,
  );
  const projective = Object.assign(named('shade', cube()), { matrixAutoUpdate: false });
  projective.matrix.elements[3] = 0.5;
  throwsError(from(projective), RangeError, /"shade"/);
  const many = named('screws', new THREE.InstancedMesh(BOX, PAINT, 65_536));
  for (let k = 0; k < many.count; k++) many.instanceMatrix.array[16 * k + 4] = 1 + k / 1000;
  throwsError(from(many), RangeError, /"screws" would be one more than the 65536 kinds/);
  assert.is(memoryUsage().usedBytes, before);
  throwsError(() => InstanceBufferModel.from({ scene: cube() }), TypeError, /gltf.scene/);
  throwsError(() => InstanceBufferModel.from(cube(), { srot: 1 }), RangeError, /srot/);
});

test('an empty scene gives an empty model, which takes kinds later', () => {
  const model = InstanceBufferModel.from(new THREE.Scene());
  assert.ok(model.getBounds(new THREE.Box3()).isEmpty());
  model.setModel(7, cube()).instances.addInstances([{ x: 3, kind: 7 }]);
  assert.is(downAt(3.1, 0, model).length, 1);
});

test('a model that setModel refuses leaves the kind as it was', () => {
  const model = new InstanceBufferModel(line(1), [cube()]);
  throwsError(() => model.setModel(0, named('sign', new THREE.Sprite())), RangeError, /"sign"/);
  throwsError(() => model.setModel(65_536, cube()), RangeError, /kind/);
  const misspelt = { levels: [named('hull', cube())], tint: ['hul'] };
  throwsError(() => model.setModel(0, misspelt), RangeError, /\(hull\)/);
  assert.is(downAt(0.1, 0, model).length, 1);
  const single = new InstanceBufferModel(line(1), cube());
  throwsError(() => single.setModel(1, cube()), RangeError, /make it with an array/);
});

test('LineSegments2 among the levels of a model is refused by name', () => {
  const model = groupOf(cube(), named('route', new LineSegments2()));
  throwsError(() => new InstanceBufferModel(line(1), model), RangeError, /"route".*LineSegments2/);
});

test.run();
