/** The models that stand about the park, each of several parts. */
import * as THREE from 'three';

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} color
 * @param {number[]} place
 */
function part(geometry, color, place) {
  const mesh = new THREE.Mesh(
    geometry,
    new THREE.MeshLambertMaterial({ color, flatShading: true }),
  );
  mesh.position.fromArray(place);
  return mesh;
}

/** @param {THREE.Object3D[]} parts */
const model = (...parts) => new THREE.Group().add(...parts);

/** @param {number} detail */
function createTree(detail) {
  const crown = part(new THREE.IcosahedronGeometry(1.7, detail), 0x5c9e45, [0, 3.6, 0]);
  return model(
    crown,
    part(new THREE.CylinderGeometry(0.16, 0.26, 2.6, 4 + 2 * detail), 0x7a5537, [0, 1.3, 0]),
  );
}

function createBench() {
  const legs = [-0.7, 0.7].map((x) =>
    part(new THREE.BoxGeometry(0.1, 0.45, 0.45), 0x333a40, [x, 0.22, 0]),
  );
  const plank = new THREE.BoxGeometry(1.8, 0.08, 0.5);
  return model(
    ...legs,
    part(plank, 0xb9834a, [0, 0.48, 0]),
    part(plank, 0xb9834a, [0, 0.8, -0.28]).rotateX(1.35),
  );
}

function createLamp() {
  return model(
    part(new THREE.CylinderGeometry(0.05, 0.09, 3.2, 5), 0x333a40, [0, 1.6, 0]),
    part(new THREE.OctahedronGeometry(0.3), 0xfff0b8, [0, 3.4, 0]),
  );
}

/** Its sails turn as a node, with no bones. */
function createWindmill() {
  const sail = new THREE.BoxGeometry(0.7, 6, 0.08);
  const sails = model(
    part(sail, 0xf5efe0, [0, 0, 0]),
    part(sail, 0xf5efe0, [0, 0, 0.02]).rotateZ(Math.PI / 2),
  );
  Object.assign(sails, { name: 'sails' }).position.set(0, 4.6, 1.3);
  const tower = part(new THREE.CylinderGeometry(0.9, 1.4, 5, 7), 0xe8d9bd, [0, 2.5, 0]);
  const roof = part(new THREE.ConeGeometry(1.15, 1.4, 7), 0xb5483a, [0, 5.7, 0]);
  const turn = new THREE.NumberKeyframeTrack('sails.rotation[z]', [0, 3], [0, Math.PI]);
  return {
    levels: [model(tower, roof, sails)],
    clips: [new THREE.AnimationClip('turn', 3, [turn])],
  };
}

/** With the share of all props that each makes up. */
export function createProps() {
  return [
    { share: 0.5, model: { levels: [createTree(1), createTree(0)] } },
    { share: 0.24, model: { levels: [createBench()] } },
    { share: 0.23, model: { levels: [createLamp()] } },
    { share: 0.03, model: createWindmill() },
  ];
}
