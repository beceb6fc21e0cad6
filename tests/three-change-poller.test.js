/** How soon a model of more than 512 parts notices an edit to one. A fake clock sets the pace. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { InstanceBufferModel } from '../web/three.js';
import { drawingOf } from '../web/three/objects/scene-object.js';

const PAINT = new THREE.MeshBasicMaterial();
/** In milliseconds: between the frames of an animation, and between renders on demand. */
const [FRAME, PAUSE] = [16, 1000];

let now = 0;
test.before(() => (performance.now = () => now));
test.after(() => delete performance.now);

/** A camera that sees the parts from `first` to `last`. */
function cameraOn(first, last) {
  const camera = new THREE.OrthographicCamera(first - 0.4, last + 0.4, 50, -50, -5, 5);
  camera.updateMatrixWorld();
  return camera;
}

/** Part k is a kind of its own, at x = k. */
function rowOfParts(count, cameras) {
  const parts = Array.from(
    { length: count },
    () => new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5), PAINT),
  );
  const instances = new InstanceBuffer();
  instances.addInstances(parts.map((_, kind) => ({ x: kind, kind })));
  const model = new InstanceBufferModel(instances, parts);
  const drawing = drawingOf(model);

  /** What a renderer does, short of drawing. */
  const render = (gap) => {
    now += gap;
    drawing.startPass('camera');
    for (const camera of cameras) drawing.culls.for(now, camera, camera, false);
  };
  /** Makes some parts taller, and returns a test of whether the model has noticed all of that. */
  const edit = (...kinds) => {
    const topOf = (kind) => drawing.meshes().numbers[6 * kind + 4];
    const before = kinds.map(topOf);
    for (const kind of kinds) parts[kind].geometry.translate(0, 0.1, 0);
    return () => kinds.every((kind, k) => topOf(kind) > before[k]);
  };
  const rendersUntil = (noticed, gap) => {
    let renders = 0;
    while (!noticed() && renders < 1000) (render(gap), renders++);
    return renders;
  };
  const animate = () => Array.from({ length: 20 }, () => render(FRAME));
  render(PAUSE);
  return { model, parts, render, edit, rendersUntil, animate };
}

const range = (first, count) => Array.from({ length: count }, (_, k) => first + k);

test('with 512 parts, every edit shows in the next frame, in view or not', () => {
  const { edit, rendersUntil, animate } = rowOfParts(512, [cameraOn(0, 9)]);
  animate();
  assert.is(rendersUntil(edit(...range(0, 512)), FRAME), 1);
});

test('that holds again once kinds have been removed', () => {
  const { model, edit, rendersUntil, animate } = rowOfParts(2000, [cameraOn(0, 9)]);
  for (const kind of range(500, 1500)) model.setModel(kind, null);
  animate();
  assert.is(rendersUntil(edit(...range(0, 500)), FRAME), 1);
});

test('a render on demand shows every edit in view, and finds the others 512 at a time', () => {
  const { edit, rendersUntil } = rowOfParts(3000, [cameraOn(0, 999)]);
  assert.is(rendersUntil(edit(...range(0, 1000)), PAUSE), 1);
  const outOfView = rendersUntil(edit(...range(1000, 2000)), PAUSE);
  assert.ok(outOfView > 1 && outOfView <= Math.ceil(3000 / 512), `${outOfView} renders`);
});

test('an animation finds edits in view 128 a frame, and the others 32 a frame', () => {
  const { edit, rendersUntil, animate } = rowOfParts(3000, [cameraOn(0, 999)]);
  animate();
  const inView = rendersUntil(edit(...range(0, 1000)), FRAME);
  assert.ok(inView > 1 && inView <= Math.ceil(1000 / 128), `${inView} frames`);
  const outOfView = rendersUntil(edit(...range(1000, 2000)), FRAME);
  assert.ok(outOfView > 50 && outOfView <= Math.ceil(3000 / 32), `${outOfView} frames`);
});

test('the first render after an animation shows every edit in view', () => {
  const { edit, rendersUntil, animate } = rowOfParts(3000, [cameraOn(0, 999)]);
  animate();
  assert.is(rendersUntil(edit(...range(0, 1000)), PAUSE), 1);
});

test('a part that goes on changing is followed in every frame', () => {
  const { edit, rendersUntil, animate } = rowOfParts(3000, [cameraOn(0, 9)]);
  animate();
  rendersUntil(edit(2500), FRAME);
  for (let frame = 0; frame < 150; frame++) assert.is(rendersUntil(edit(2500), FRAME), 1);
});

test('setModel shows an edit at once', () => {
  const { model, parts, edit, rendersUntil, animate } = rowOfParts(3000, [cameraOn(0, 9)]);
  animate();
  const kinds = [700, 1500, 2900];
  const noticed = edit(...kinds);
  for (const kind of kinds) model.setModel(kind, parts[kind]);
  assert.is(rendersUntil(noticed, FRAME), 1);
});

test('what a still camera sees counts as in view while another camera moves', () => {
  const moving = cameraOn(0, 9);
  const { edit, render, rendersUntil } = rowOfParts(3000, [cameraOn(1000, 1999), moving]);
  moving.translateX(1).updateMatrixWorld();
  render(PAUSE);
  assert.is(rendersUntil(edit(...range(1000, 1000)), PAUSE), 1);
});

test('and after a selection', () => {
  const camera = cameraOn(0, 1999);
  const { model, edit, rendersUntil } = rowOfParts(3000, [camera]);
  assert.is(model.select(camera, [-1, -1, 1, 1]).length, 2000);
  assert.is(rendersUntil(edit(...range(0, 2000)), PAUSE), 1);
});

test.run();
