/** A still frame of many small meshes, all in view, where only the cost of each object counts. */
import * as THREE from 'three';
import { InstanceBufferMesh } from '../../../web/three.js';
import { seeded } from '../../support/random.js';
import { drawNothing, garbageOf, instancesDrawn, makeContext } from '../context.js';
import { fieldPositions, fillBuffer, placeAll } from '../field.js';
import { agree, budget, overhead } from '../measure.js';
import { inOwnPage } from '../own-page.js';

export const needsBrowser = true;

const [MESHES, EACH] = [500, 2000];

export function makeSide(isOurs) {
  const { renderer, drain } = makeContext();
  const random = seeded(12);
  const look = [drawNothing(new THREE.BoxGeometry()), new THREE.MeshStandardMaterial()];
  const scene = new THREE.Scene().add(new THREE.DirectionalLight());
  for (let k = 0; k < MESHES; k++) {
    const positions = fieldPositions(EACH, random).map((value) => value / 50);
    const mesh = isOurs
      ? new InstanceBufferMesh(fillBuffer(positions), ...look)
      : placeAll(new THREE.InstancedMesh(...look, EACH), positions);
    scene.add(mesh.translateX(80 * (k % 25) - 1000).translateY(80 * Math.floor(k / 25) - 800));
  }
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 4000).translateZ(2000);
  const run = () => renderer.render(scene, camera);
  agree(instancesDrawn(renderer, run)[0] === MESHES * EACH, 'how many are drawn');
  return { before: drain, run, samples: 9, warmups: 12, garbage: () => garbageOf(run) };
}

export async function* rows() {
  const [ours, theirs] = [(await inOwnPage()).makeSide(true), (await inOwnPage()).makeSide(false)];
  yield overhead('a still frame of 500 meshes of 2,000', 1.3, ours, 'InstancedMesh', theirs);
  const garbage = Math.max(0, ours.garbage() - theirs.garbage()) / MESHES;
  yield budget('garbage a mesh in that frame, beyond InstancedMesh’s', garbage, 32, 'B');
}
