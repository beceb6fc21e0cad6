/** A model of any size notices an edit to one of its parts at once. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { InstanceBufferModel } from '../web/three.js';
import { drawingOf } from '../web/three/objects/scene-object.js';
import { seeded } from './support/random.js';

const PAINT = new THREE.MeshBasicMaterial();

/** Part k is a kind of its own, at x = k. */
function rowOfParts(count) {
  const parts = Array.from(
    { length: count },
    () => new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5), PAINT),
  );
  const instances = new InstanceBuffer();
  instances.addInstances(parts.map((_, kind) => ({ x: kind, kind })));
  const model = new InstanceBufferModel(instances, parts);
  const ray = new THREE.Raycaster();
  const isHit = (x, y) => {
    ray.set(new THREE.Vector3(x + 0.01, y, 5), new THREE.Vector3(0, 0, -1));
    return ray.intersectObject(model).length > 0;
  };
  /** What a renderer does first. Returns whether the model found anything changed. */
  const noticed = () => {
    const drawing = drawingOf(model);
    const before = drawing.rulesFor(false, false);
    drawing.startPass('camera');
    return drawing.rulesFor(false, false) !== before;
  };
  noticed();
  return { model, parts, isHit, noticed };
}

test('the next ray meets an edited geometry among 5,000, however many have been edited before', () => {
  const { parts, isHit } = rowOfParts(5000);
  const [random, heights] = [seeded(30), parts.map(() => 0)];
  for (let round = 0; round < 12; round++) {
    const kinds = Array.from({ length: round % 3 ? 1 : 2000 }, () => random.below(5000));
    for (const kind of kinds) {
      parts[kind].geometry.translate(0, 1, 0);
      heights[kind]++;
    }
    assert.equal(
      [0, -1].map((below) => isHit(kinds[0], heights[kinds[0]] + below)),
      [true, false],
    );
  }
});

test('the next frame notices each sort of edit, and then no more', () => {
  const { parts, noticed } = rowOfParts(1000);
  const part = parts[777];
  const edits = [
    () => (part.geometry = part.geometry.clone()),
    () => (part.geometry.attributes.uv.needsUpdate = true),
    () => (part.geometry.index.needsUpdate = true),
    () => part.geometry.setAttribute('uv1', part.geometry.attributes.uv),
    () => part.geometry.deleteAttribute('uv1'),
    () => (part.geometry.drawRange.count = 3),
    () => part.geometry.addGroup(0, 3, 0),
    () => (part.geometry.groups[0].materialIndex = 1),
    () => part.geometry.computeBoundingBox(),
    () => (part.geometry.boundingBox.max.y = NaN),
    () => (part.material = [PAINT, PAINT]),
    () => (part.material[1] = PAINT.clone()),
    () => (part.castShadow = true),
    () => (part.receiveShadow = true),
    () => (part.renderOrder = 2),
    () => part.layers.set(3),
    () => (part.customDepthMaterial = new THREE.MeshDepthMaterial()),
  ];
  for (const edit of edits)
    assert.equal([(edit(), noticed()), noticed()], [true, false], `${edit}`);
});

test('without geometryAutoUpdate an edit waits for setModel, or until it is on again', () => {
  const { model, parts, isHit, noticed } = rowOfParts(100);
  model.geometryAutoUpdate = false;
  assert.is(model.clone().geometryAutoUpdate, false);
  for (const kind of [7, 8]) parts[kind].geometry.translate(0, 1, 0);
  assert.is(noticed(), false);
  model.setModel(7, parts[7]);
  assert.equal([isHit(7, 1), isHit(8, 1)], [true, false]);
  model.geometryAutoUpdate = true;
  assert.is(isHit(8, 1), true);
  assert.throws(() => (model.geometryAutoUpdate = 0), /geometryAutoUpdate must be/);
});

test.run();
