import { BoxGeometry, MeshBasicMaterial, Scene } from 'three';
import { DrawList, GpuBuffer } from '../../../web/index.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { drawNothing, makeContext, readBack } from '../context.js';
import {
  CUBE,
  fieldPositions,
  fillBuffer,
  inBothModes,
  instancedMesh2,
  TurningCamera,
} from '../field.js';
import { agree, budget, race, sameItems } from '../measure.js';

export const needsBrowser = true;

export function* rows() {
  const { renderer, gl, drain } = makeContext();
  const positions = fieldPositions();
  const buffer = fillBuffer(positions);
  buffer.sortSpatially();
  const peer = instancedMesh2(positions, renderer);
  drawNothing(peer.geometry);
  const each = (run) => (view) => ({
    before: () => [drain(), view.turn()],
    run: () => run(view),
    samples: 7,
    warmups: 3,
  });

  const list = new DrawList(buffer, CUBE);
  const gpu = new GpuBuffer(gl, list);
  const ourCull = ({ matrix }) => {
    list.update(matrix);
    return gpu.upload();
  };
  const theirCull = ({ camera }) => {
    peer.performFrustumCulling(camera);
    peer.instanceIndex.update(renderer, peer.count);
  };
  const view = new TurningCamera();
  yield budget('upload for a turning camera', ourCull(view) / 1e6, null, 'MB');
  theirCull(view);
  yield budget(
    'the same for InstancedMesh2, which sends indices',
    (peer.count * 4) / 1e6,
    null,
    'MB',
  );
  agree(peer.count === list.count, 'how many are kept');
  agree(sameItems(readBack(gl, gpu.buffer, list.count * 10), list.pack()), 'what was uploaded');
  yield race('cull and upload, static', 8, each(ourCull)(view), inBothModes(peer, each(theirCull)));

  const mesh = new InstanceBufferMesh(
    buffer,
    drawNothing(new BoxGeometry()),
    new MeshBasicMaterial(),
  );
  const [ourScene, theirScene] = [new Scene().add(mesh), new Scene().add(peer)];
  const ourFrame = ({ camera }) => {
    mesh.update(camera);
    renderer.render(ourScene, camera);
  };
  const theirFrame = ({ camera }) => renderer.render(theirScene, camera);
  const drawn = [ourFrame, theirFrame].map((frame) => {
    let instances = 0;
    gl.drawElementsInstanced = (...args) => (instances += args[4]);
    frame(view);
    delete gl.drawElementsInstanced;
    return instances;
  });
  agree(drawn[0] > 0 && Math.abs(drawn[0] / drawn[1] - 1) < 0.002, 'how many are drawn');
  const job = each(ourFrame)(new TurningCamera());
  yield race('three.js frame, static', 3, job, inBothModes(peer, each(theirFrame)));
}
