import { GpuBuffer, GpuTexture } from '../../../web/index.js';
import { makeContext, readBack } from '../context.js';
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
}
