/** The CPU time of whole three.js frames. */
import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { seeded } from '../../support/random.js';
import { drawNothing, garbageOf, instancesDrawn, makeContext } from '../context.js';
import {
  fieldPositions,
  fillBuffer,
  inBothModes,
  instancedMesh2,
  placeAll,
  TurningCamera,
} from '../field.js';
import { agree, budget, overhead, race } from '../measure.js';

export const needsBrowser = true;

function* fieldRows({ renderer, gl, drain }) {
  const positions = fieldPositions();
  const peer = instancedMesh2(positions, renderer);
  drawNothing(peer.geometry);
  const mesh = new InstanceBufferMesh(
    fillBuffer(positions),
    drawNothing(new THREE.BoxGeometry()),
    new THREE.MeshBasicMaterial(),
  );
  const scene = new THREE.Scene().add(mesh, peer);
  const cascades = [];
  const frame = (shown, { camera }) => {
    for (const each of [mesh, peer]) each.visible = each === shown;
    for (const each of cascades) Object.assign(each, { camera }).update();
    renderer.render(scene, camera);
  };
  const job = (shown) => (view) => ({
    before: () => [drain(), view.turn()],
    run: () => frame(shown, view),
    samples: 7,
    warmups: 3,
  });
  const row = (work, target) => {
    const view = new TurningCamera();
    peer.bvh = null;
    const [ours, theirs] = instancesDrawn(
      gl,
      ...[mesh, peer].map((each) => () => frame(each, view)),
    );
    agree(
      ours > 0 && Math.abs(ours / theirs - 1) < 0.002,
      `how many are drawn: ${ours} and ${theirs}`,
    );
    peer.bvh = tree;
    return race(work, target, job(mesh)(view), inBothModes(peer, job(peer)));
  };
  peer.computeBVH();
  const tree = peer.bvh;

  yield row('three.js frame', 25);
  mesh.sort = 'any';
  yield row('three.js frame, any order', 50);

  mesh.sort = 'none';
  renderer.shadowMap.enabled = mesh.castShadow = peer.castShadow = true;
  const { camera } = new TurningCamera();
  cascades.push(
    new CSM({
      camera,
      parent: scene,
      cascades: 4,
      maxFar: 2000,
      shadowMapSize: 64,
      lightFar: 5000,
    }),
  );
  yield row('three.js frame, four shadow cascades', 25);
  renderer.shadowMap.enabled = false;
}

/** Each mesh is a patch of the field's ground, and all are in view. */
function* stillRows({ renderer, gl, drain }) {
  const random = seeded(12);
  const look = [drawNothing(new THREE.BoxGeometry()), new THREE.MeshStandardMaterial()];
  const scenes = [0, 1].map(() => new THREE.Scene().add(new THREE.DirectionalLight()));
  for (let k = 0; k < 500; k++) {
    const positions = fieldPositions(2000, random).map((value) => value / 50);
    const pair = [
      new InstanceBufferMesh(fillBuffer(positions), ...look),
      placeAll(new THREE.InstancedMesh(...look, 2000), positions),
    ];
    pair.forEach((each, side) =>
      scenes[side].add(
        each.translateX(80 * (k % 25) - 1000).translateY(80 * Math.floor(k / 25) - 800),
      ),
    );
  }
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 4000).translateZ(2000);
  const frames = scenes.map((scene) => () => renderer.render(scene, camera));
  agree(
    instancesDrawn(gl, ...frames).every((count) => count === 1e6),
    'how many are drawn',
  );
  const [ours, theirs] = frames.map((run) => ({ before: drain, run, samples: 9, warmups: 12 }));
  yield overhead('a still frame of 500 meshes of 2,000', 1.3, ours, 'InstancedMesh', theirs);
  const [ourGarbage, theirGarbage] = frames.map(garbageOf);
  yield budget(
    'garbage a mesh in that frame, beyond InstancedMesh’s',
    Math.max(0, ourGarbage - theirGarbage) / 500,
    32,
    'B',
  );
}

export function* rows() {
  const context = makeContext();
  yield* stillRows(context);
  yield* fieldRows(context);
}
