import { BoxGeometry, MeshBasicMaterial, Scene } from 'three';
import { GpuBuffer, GpuTexture } from '../../../web/index.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { drawNothing, makeContext, readBack } from '../context.js';
import { indexList } from '../culling.js';
import {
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
  const peer = instancedMesh2(positions, renderer);
  drawNothing(peer.geometry);
  const each = (run) => (view) => ({
    before: () => [drain(), view.turn()],
    run: () => run(view),
    samples: 7,
    warmups: 3,
  });

  const list = indexList(buffer, { sort: 'any' });
  const [gpu, texture] = [new GpuBuffer(gl, list), new GpuTexture(gl, buffer)];
  const ourCull = ({ matrix }) => {
    list.update(matrix);
    return texture.upload() + gpu.upload();
  };
  const theirCull = ({ camera }) => {
    peer.performFrustumCulling(camera);
    peer.instanceIndex.update(renderer, peer.count);
  };
  const view = new TurningCamera();
  ourCull(view);
  view.turn();
  yield budget('upload for each kept, with a turning camera', ourCull(view) / list.count, 4, 'B');
  theirCull(view);
  agree(peer.count === list.count, 'how many are kept');
  const uploaded = new Uint32Array(readBack(gl, gpu.buffer, list.count).buffer);
  agree(sameItems(uploaded, list.indices()), 'what was uploaded');
  yield race(
    'cull and upload, any order',
    60,
    each(ourCull)(new TurningCamera()),
    inBothModes(peer, each(theirCull)),
  );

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
  yield race('three.js frame', 3, job, inBothModes(peer, each(theirFrame)));
}
