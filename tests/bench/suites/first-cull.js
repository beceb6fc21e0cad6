import { checkSameKept, indexList } from '../culling.js';
import { fieldPositions, fillBuffer, instancedMesh2, TurningCamera } from '../field.js';
import { budget, race } from '../measure.js';

export function* rows() {
  const positions = fieldPositions();
  const mesh = instancedMesh2(positions);
  const view = new TurningCamera();
  let list = indexList(fillBuffer(positions));
  const start = performance.now();
  list.update(view.matrix);
  yield budget('the first cull of a new process', performance.now() - start, null, 'ms');
  checkSameKept(list, mesh);

  const once = { samples: 1, warmups: 0 };
  const ours = {
    ...once,
    before() {
      list.instances.dispose();
      list.dispose();
      list = indexList(fillBuffer(positions));
    },
    run: () => list.update(view.matrix),
  };
  const theirs = (build) => ({
    ...once,
    before: () => mesh.disposeBVH(),
    run: () => [build(), mesh.performFrustumCulling(view.camera)],
  });
  const withTrees = {
    'InstancedMesh2, BVH': theirs(() => mesh.computeBVH()),
    'InstancedMesh2, BVH of spheres': theirs(() => mesh.computeBVH({ getBBoxFromBSphere: true })),
  };
  yield race('the first cull, with its index', 100, ours, withTrees, 3);
  yield race('the first cull, against no index', null, ours, {
    'InstancedMesh2, linear': theirs(() => {}),
  });
}
