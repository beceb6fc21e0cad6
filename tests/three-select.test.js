/** select, getBounds, and rays at lines and points. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import { at, lambert, makeWires } from './browser/three-scenes.js';
import { near, throwsError } from './support/checks.js';
import { bufferOf } from './support/scenes.js';

const PAINT = lambert('white');
/** Two units tall, with its origin at its feet. */
const FIGURE = new THREE.BoxGeometry(0.5, 2, 0.5).translate(0, 1, 0);
const ALL = [-1, -1, 1, 1];

const both = (buffer, options) => [
  new InstanceBufferMesh(buffer, FIGURE, PAINT, options),
  new InstanceBufferModel(buffer, new THREE.Mesh(FIGURE, PAINT), options),
];
/** It sees from -10 to 10 across and up, so a tenth of a device coordinate is a unit. */
const flatCamera = () => at(0, 0, 50, new THREE.OrthographicCamera(-10, 10, 10, -10, 1, 500));
const cornersOf = (box) => [...box.min, ...box.max];

test('a rectangle takes what it touches: a figure without its feet, by any corners, or a click', () => {
  for (const object of both(bufferOf([{ x: -5 }, {}, { x: 5 }]))) {
    const select = (...rectangle) => [...object.select(flatCamera(), rectangle)];
    assert.equal(select(-0.1, 0.05, 0.1, 0.5), [1]);
    assert.equal(select(0.6, 0.5, -0.1, 0.05), [1, 2]);
    assert.equal(select(-0.5, 0.1, -0.5, 0.1), [0]);
    assert.equal(select(-1, 0.1, 0, 0.1), [0, 1]);
    assert.equal(select(-0.3, 0.1, -0.3, 0.1), []);
    assert.equal(select(-1, 0.21, 1, 1), []);
    object.position.x = 5;
    assert.equal(select(-0.1, 0.05, 0.1, 0.5), [0]);
    throwsError(() => select(0, 0, 1), RangeError, /select: rectangle/);
    throwsError(() => object.select(null, ALL), TypeError, /a Camera/);
  }
});

test('it takes only what the camera would draw', () => {
  const buffer = bufferOf([{}, { z: -200 }, { x: 3, layers: 2 }, { z: 60 }, { x: 6 }]);
  for (const object of both(buffer, { maxDistance: 100, layerMask: 1 })) {
    const camera = at(0, 0, 50, new THREE.PerspectiveCamera());
    const select = () => [...object.select(camera, ALL)];
    assert.equal(select(), [0, 4]);
    object.maxDistance = Infinity;
    assert.equal(select(), [0, 1, 4]);
    object.count = 4;
    assert.equal(select(), [0, 1]);
    camera.layers.set(1);
    assert.equal(select(), []);
    camera.layers.set(0);
    new THREE.Group().add(object).visible = false;
    assert.equal(select(), []);
  }
});

test('it passes over kinds and levels that draw nothing', () => {
  const buffer = bufferOf([{}, { z: -200 }, { x: 3, kind: 1 }, { x: 6, kind: 9 }]);
  const models = [{ levels: [new THREE.Mesh(FIGURE, PAINT), null] }, null];
  const model = new InstanceBufferModel(buffer, models, { lod: [100] });
  assert.equal([...model.select(flatCamera(), ALL)], [0]);
});

test('getBounds is in world space, around some instances or all that the mask sees', () => {
  const buffer = bufferOf([{ x: -5, sy: 2 }, { z: 4 }, { x: 90, layers: 2 }]);
  for (const object of both(buffer, { layerMask: 1 })) {
    at(0, 10, 0, new THREE.Group()).add(object);
    const bounds = (indices) => cornersOf(object.getBounds(new THREE.Box3(), indices));
    near(bounds(), [-5.25, 10, -0.25, 0.25, 14, 4.25], 1e-6);
    near(bounds(Uint32Array.of(1, 2)), [-0.25, 10, -0.25, 90.25, 12, 4.25], 1e-6);
    assert.ok(object.getBounds(new THREE.Box3(), []).isEmpty());
    object.rotation.y = Math.PI / 2;
    near(bounds(), [-0.25, 10, -0.25, 4.25, 14, 5.25], 1e-6);
    throwsError(() => bounds([3]), RangeError, /getBounds: indices\[0\]/);
    throwsError(() => object.getBounds([0]), TypeError, /a Box3/);
  }
});

test('getBounds goes by each kind’s own box, and leaves out a kind with no model', () => {
  const buffer = bufferOf([{}, { x: 4, kind: 1 }, { x: 50, kind: 2 }, { x: 70, kind: 30 }]);
  const models = [FIGURE, new THREE.BoxGeometry()].map((each) => new THREE.Mesh(each, PAINT));
  const model = new InstanceBufferModel(buffer, [...models, null]);
  for (const indices of [undefined, [0, 1, 2, 3]])
    near(
      cornersOf(model.getBounds(new THREE.Box3(), indices)),
      [-0.25, -0.5, -0.5, 4.5, 2, 0.5],
      1e-6,
    );
});

test('rays meet lines and points within their thresholds, as they do plain ones', () => {
  const wires = makeWires();
  wires.children.forEach((wire, k) => wire.scale.setScalar([1, 0.05, 1.4][k % 3]));
  wires.children[2].scale.setScalar(0.05);
  wires.updateMatrixWorld();
  const model = InstanceBufferModel.from(wires);
  const raycaster = new THREE.Raycaster();
  raycaster.params.Line.threshold = raycaster.params.Points.threshold = 0.3;
  const met = new Set();
  for (let k = 0; k < 1600; k++) {
    const origin = new THREE.Vector3((k % 40) * 0.21 - 4, 9, Math.floor(k / 40) * 0.171 - 3);
    raycaster.set(origin, new THREE.Vector3(0, -1, 0));
    const expected = raycaster.intersectObject(wires);
    const hits = raycaster.intersectObject(model);
    assert.equal(
      hits.map(({ instanceId }) => model.sourceAt(instanceId).object.id).sort(),
      expected.map(({ object }) => object.id).sort(),
      `from ${origin.toArray()}`,
    );
    for (const { object } of expected) met.add(object);
  }
  assert.is(met.size, 6);
});

test.run();
