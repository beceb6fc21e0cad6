/** `addScene`, `removeScene` and `toScene`, against the plain trees. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { InstanceBufferModel } from '../web/three.js';
import { at, lambert } from './browser/three-scenes.js';
import { near, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';

const PAINT = lambert('white');
const SHAPES = [1, 2, 3, 4, 5, 6].map((k) => new THREE.BoxGeometry(1, k / 3, 1));
const meshOf = (shape = 0, x = 0) => at(x, 0, 0, new THREE.Mesh(SHAPES[shape], PAINT));
const groupOf = (...children) => new THREE.Group().add(...children);
const kindsOf = (model) => [...model.instances.getColumn('kind')];

/** The world matrix of each visible mesh, by name. */
function placesIn(root) {
  const places = {};
  root.updateMatrixWorld(true);
  root.traverseVisible(
    ({ isMesh, name, matrixWorld }) => isMesh && (places[name] = matrixWorld.elements),
  );
  return places;
}

test('trees come and go in any order, and stand where they would in the model’s parent', () => {
  const random = seeded(11);
  const turned = (object) => {
    object.position.set(random.between(-9, 9), 0, random.between(-9, 9));
    object.rotation.set(random.next(), random.next(), 0);
    object.scale.set(1, random.next() < 0.2 ? 2 : 1, random.next() < 0.2 ? -1 : 1);
    return Object.assign(object, { name: object.uuid, visible: random.next() < 0.9 });
  };
  const someMesh = () => turned(meshOf(Math.floor(6 * random.next())));
  const someTree = () =>
    turned(groupOf(someMesh(), turned(groupOf(someMesh(), someMesh())), new THREE.PointLight()));
  const plain = groupOf(Object.assign(someTree(), { visible: true }));
  const model = InstanceBufferModel.from(plain.children[0]);
  const clone = model.clone(false);
  let mostKinds = 0;
  for (let step = 0; step < 150; step++) {
    const tree = plain.children[Math.floor(random.next() * plain.children.length)];
    if (!tree || (random.next() < 0.5 && plain.children.length < 5))
      model.addScene(plain.add(someTree()).children.at(-1));
    else if (random.next() < 0.3 && tree.children.length > 2)
      model.removeScene(tree.children[1].removeFromParent());
    else model.removeScene(tree.removeFromParent());

    const [ours, expected] = [model.toScene(), plain].map(placesIn);
    assert.equal(Object.keys(ours).sort(), Object.keys(expected).sort());
    for (const name in expected) {
      near(ours[name], expected[name], 1e-4);
      const object = plain.getObjectByName(name);
      assert.is(clone.sourceAt(clone.indexOfSource(object)).object, object);
      near(
        model
          .getBounds(new THREE.Box3(), [model.indexOfSource(object)])
          .getCenter(new THREE.Vector3())
          .toArray(),
        expected[name].slice(12, 15),
        1e-4,
      );
    }
    assert.is(model.children.length, plain.children.length);
    mostKinds = Math.max(mostKinds, ...kindsOf(model));
  }
  // There are never more than fifteen meshes, so kinds have been used again.
  assert.ok(mostKinds < 15, `${mostKinds}`);
});

test('kinds are shared, and none is freed that the caller has used or replaced', () => {
  const [first, second, third] = [
    meshOf(0),
    groupOf(meshOf(0), meshOf(1), meshOf(2)),
    groupOf(meshOf(3), meshOf(2)),
  ];
  const model = InstanceBufferModel.from(first).addScene(second);
  assert.equal(kindsOf(model), [0, 0, 1, 2]);
  model.instances.addInstances([{ kind: 1 }]);
  model.setModel(2, meshOf(5)).removeScene(second).addScene(third);
  assert.equal(kindsOf(model), [0, 1, 3, 4]);
  assert.equal(
    model.toScene().children.map(({ geometry }) => SHAPES.indexOf(geometry)),
    [0, 1, 3, 2],
  );
});

test('an added tree keeps its shadows, layers and glass, and changes none of the others’', () => {
  const model = InstanceBufferModel.from(meshOf());
  const pane = Object.assign(meshOf(1), { castShadow: true, material: lambert('red') });
  pane.material.transparent = true;
  pane.layers.set(3);
  const states = model
    .addScene(pane)
    .toScene()
    .children.map(({ castShadow, layers }) => [castShadow, layers.mask]);
  assert.equal(
    [model.sort, model.layers.mask, ...states],
    ['back-to-front', 9, [false, 1], [true, 8]],
  );
});

test('a tree that has been changed since is still removed whole', () => {
  const tree = groupOf(meshOf(), meshOf(1), new THREE.PointLight());
  const model = InstanceBufferModel.from(meshOf()).addScene(tree);
  model.instances.swapRemove(model.indexOfSource(tree.children[0]));
  assert.equal([model.removeScene(tree.clear()).count, model.children.length], [1, 0]);
});

test('a node that has moved to another tree goes with that one', () => {
  const [first, second, moved] = [groupOf(meshOf()), groupOf(), meshOf(1)];
  const model = InstanceBufferModel.from(first.add(moved));
  model.removeScene(moved).addScene(second.add(moved)).removeScene(first);
  assert.equal([model.count, model.indexOfSource(moved)], [1, 0]);
});

test('trees that are added while shadows are off cast their own once they are on', () => {
  const caster = (shape) => Object.assign(meshOf(shape), { castShadow: true });
  const model = Object.assign(InstanceBufferModel.from(caster(0)), { castShadow: false });
  const flags = () => model.toScene().children.map(({ castShadow }) => castShadow);
  model.addScene(caster(1)).addScene(meshOf(2));
  assert.equal(flags(), [false, false, false]);
  model.castShadow = true;
  assert.equal(flags(), [true, true, false]);
});

test('a tree whose instances have all been removed can be added again', () => {
  const tree = groupOf(meshOf(0), meshOf(1));
  const model = InstanceBufferModel.from(tree);
  model.instances.clear();
  assert.is(model.addScene(tree).indexOfSource(tree.children[1]), 1);
  assert.is(model.removeScene(tree).count, 0);
  assert.equal(kindsOf(model.addScene(meshOf(2))), [0]);
});

test('an InstancedMesh keeps its ids through hidden, sheared and spoilt instances', () => {
  const mesh = new THREE.InstancedMesh(SHAPES[0], PAINT, 5);
  mesh.setMatrixAt(1, new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0));
  mesh.setMatrixAt(2, new THREE.Matrix4().multiplyScalar(0));
  mesh.instanceMatrix.array[16 * 3 + 12] = NaN;
  const model = InstanceBufferModel.from(groupOf(meshOf(0), mesh.translateX(4)));
  assert.equal(kindsOf(model), [0, 0, 1, 0, 0, 0]);
  assert.equal([...model.instances.getColumn('layers')], [255, 255, 255, 0, 0, 255]);
  assert.equal([model.sourceAt(5).instanceId, model.instances.getInstance(5).x], [4, 4]);
});

test('an order that the caller has given stays when glass comes', () => {
  const pane = new THREE.Mesh(SHAPES[0], new THREE.MeshBasicMaterial({ transparent: true }));
  const [chosen, given] = [0, 1].map(() => InstanceBufferModel.from(groupOf(meshOf())));
  given.sort = 'none';
  assert.equal(
    [chosen, given].map((model) => model.setModel(1, pane).sort),
    ['back-to-front', 'none'],
  );
});

test('what is refused changes nothing', () => {
  const wall = Object.assign(meshOf(), { name: 'wall' });
  const model = InstanceBufferModel.from(groupOf(wall));
  const refused = (action, Type, pattern) => {
    throwsError(action, Type, pattern);
    assert.equal([kindsOf(model), model.children.length], [[0], 0]);
  };
  refused(() => model.addScene(wall), RangeError, /"wall" is in the model already/);
  refused(
    () => model.addScene(groupOf(meshOf(1), new THREE.PointLight(), meshOf(2, NaN))),
    RangeError,
    /not finite/,
  );
  refused(() => model.removeScene(meshOf()), RangeError, /nothing of "" is in the model/);
  refused(() => model.addScene({ scene: wall }), TypeError, /gltf.scene/);
  refused(
    () => new InstanceBufferModel(new InstanceBuffer(), wall).addScene(meshOf()),
    RangeError,
    /with an array/,
  );
  assert.equal(kindsOf(model.addScene(meshOf(1))), [0, 1]);
});

test('toScene works an instance’s colour into a copy of its material, and groups the parts of a kind', () => {
  const buffer = new InstanceBuffer();
  buffer.addInstances([{ x: 1 }, { x: 2, g: 0.5 }, { x: 3, g: 0.5 }]);
  const rail = new THREE.LineSegments(
    SHAPES[0],
    Object.assign(new THREE.LineBasicMaterial(), { name: 'rail' }),
  );
  const cart = groupOf(Object.assign(meshOf(0, 5), { name: 'body' }), rail);
  const scene = new InstanceBufferModel(buffer, { levels: [cart], tint: ['body'] }).toScene();
  const [white, one, other] = scene.children.map(({ children }) => children);
  assert.ok(
    white[0].material === PAINT &&
      one[0].material === other[0].material &&
      one[1].material === rail.material,
  );
  assert.equal([one[0].material.color.g, one[1].type, PAINT.color.g], [0.5, 'LineSegments', 1]);
  assert.is(other[0].getWorldPosition(new THREE.Vector3()).x, 8);
});

test.run();
