/** The models that stand around the battlefield, each of several parts. */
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

function createTree() {
  const crown = part(new THREE.IcosahedronGeometry(1.7, 1), 0x5c9e45, [0, 3.6, 0]);
  return model(crown, part(new THREE.CylinderGeometry(0.16, 0.26, 2.6, 6), 0x7a5537, [0, 1.3, 0]));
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

export function createProps() {
  return [createTree(), createWindmill()];
}
