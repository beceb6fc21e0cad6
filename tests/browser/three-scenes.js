/** Runs in the page, or in Node: scenes made in code, for InstanceBufferModel.from. */
import * as THREE from 'three';
import { makeCreature, makeTruck } from './three-models.js';

export const lambert = (color, more) => new THREE.MeshLambertMaterial({ color, ...more });

export function at(x, y, z, object) {
  object.position.set(x, y, z);
  return object;
}

/** A grid of meshes that each have a geometry of their own, and take the materials in turn. */
export function makeDistinctParts(count, materials) {
  const side = Math.ceil(Math.sqrt(count));
  const step = 7 / side;
  const group = new THREE.Group();
  for (let k = 0; k < count; k++) {
    const geometry = new THREE.ConeGeometry(0.4 * step, step * (1 + k / count), 3 + (k % 4));
    const mesh = new THREE.Mesh(geometry, materials[k % materials.length]);
    group.add(at((k % side) * step - 3.5, 1, Math.floor(k / side) * step - 3.5, mesh));
  }
  return group;
}

/** Three instances are left of five, with one deleted and one hidden. */
export function makeBatch() {
  const batch = new THREE.BatchedMesh(5, 200, 400, lambert('white'));
  const shapes = [new THREE.BoxGeometry(), new THREE.ConeGeometry(0.6, 1, 5)];
  const ids = shapes.map((shape) => batch.addGeometry(shape));
  for (let k = 0; k < 5; k++) {
    batch.addInstance(ids[k % 2]);
    batch.setMatrixAt(k, new THREE.Matrix4().makeRotationY(k).setPosition(1.5 * k - 3, 0, 0));
    batch.setColorAt(k, new THREE.Color().setHSL(k / 5, 1, 0.5));
  }
  batch.deleteInstance(1);
  batch.setVisibleAt(2, false);
  return batch;
}

/** Three instances are left of five, with one a matrix of zeros and one beyond `count`. */
export function makeInstanced() {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.4, 0.6), lambert('white'), 5);
  for (let k = 0; k < 5; k++) {
    mesh.setMatrixAt(k, new THREE.Matrix4().makeRotationZ(k).setPosition(1.5 * k - 3, 0, 0));
    mesh.setColorAt(k, new THREE.Color().setHSL(k / 5, 1, 0.7));
  }
  mesh.setMatrixAt(2, new THREE.Matrix4().multiplyScalar(0));
  return Object.assign(mesh, { count: 4 });
}

/** Everything that can be an instance: turned, sheared, mirrored, hidden, and with several materials. */
export function makeYard() {
  const box = new THREE.BoxGeometry();
  const sheared = at(0, 1, 0, new THREE.Group());
  sheared.add(new THREE.Mesh(box, lambert('gold')).rotateZ(0.6)).scale.set(2, 0.7, -1);
  const hidden = Object.assign(new THREE.Group(), { visible: false });
  hidden.add(at(0, 3, 0, new THREE.Mesh(box, lambert('red'))));
  const sides = ['red', 'lime', 'blue'].map((color) => lambert(color));
  const yard = new THREE.Group().add(
    sheared,
    hidden,
    at(-3, 1, 0, makeTruck()),
    at(3, 1, 0, new THREE.Mesh(box, [...sides, ...sides])),
    at(0, 1, -2.5, makeBatch()),
    at(0, 1, 2.5, makeInstanced()),
  );
  return at(0.3, 0, 0, yard).rotateY(0.2);
}

/** Segments, a strip, and points, of two geometries each. */
export function makeWires() {
  const ink = new THREE.LineBasicMaterial({ color: 'yellow' });
  const dots = new THREE.PointsMaterial({ color: 'cyan', size: 1, sizeAttenuation: false });
  const shapes = [new THREE.IcosahedronGeometry(1), new THREE.DodecahedronGeometry(1)];
  return new THREE.Group().add(
    ...shapes.flatMap((shape, k) => [
      at(-2.5, 1.5, 3 * k - 1, new THREE.LineSegments(new THREE.EdgesGeometry(shape), ink)),
      at(0, 1.5, 3 * k - 1, new THREE.Line(shape, ink)),
      at(2.5, 1.5, 3 * k - 1, new THREE.Points(shape, dots)),
    ]),
  );
}

/** What cannot be an instance, under a node that is moved and turned. */
export function makeFittings() {
  const lamp = at(0, 4, 0, new THREE.SpotLight('orange', 90, 0, 0.5));
  const { model: creature } = makeCreature();
  creature.getObjectByName('top').rotation.z = 0.8;
  const inner = new THREE.Group().add(
    lamp,
    at(2, 0, 1, lamp.target),
    at(-2, 2, 0, new THREE.Sprite(new THREE.SpriteMaterial({ color: 'magenta' }))),
    at(1, 0, -2, creature),
    at(2, 0.5, 1, new THREE.Mesh(new THREE.BoxGeometry(), lambert('white'))),
  );
  return new THREE.Group().add(at(-0.5, 0, 1, inner).rotateY(0.5));
}
