/** The CPU time of whole three.js frames. */
import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { drawNothing, instancesDrawn, makeContext } from '../context.js';
import {
  fieldPositions,
  fillBuffer,
  inBothModes,
  instancedMesh2,
  TurningCamera,
} from '../field.js';
import { agree, race } from '../measure.js';

export const needsBrowser = true;

function* fieldRows({ renderer, drain }) {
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
      renderer,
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

export const rows = () => fieldRows(makeContext());
