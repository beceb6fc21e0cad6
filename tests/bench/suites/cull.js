import { Raycaster, Vector3 } from 'three';
import { DrawList } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import {
  CUBE,
  fieldPositions,
  fillBuffer,
  inBothModes,
  instancedMesh2,
  moveAll,
  placeAll,
  TurningCamera,
} from '../field.js';
import { agree, race, sameItems } from '../measure.js';

const xOfList = (list) => list.pack().filter((_, i) => i % 10 === 0);

function checkKept(list, mesh, positions) {
  const view = new TurningCamera();
  const { bvh } = mesh;
  const kept = (tree) => {
    mesh.bvh = tree;
    mesh.performFrustumCulling(view.camera);
    return Float32Array.from(
      mesh.instanceIndex.array.subarray(0, mesh.count),
      (i) => positions[3 * i],
    );
  };
  list.update(view.matrix);
  const [ours, linear] = [xOfList(list), kept(null)];
  if (mesh.sortObjects) agree(ours.filter((x, i) => x !== linear[i]).length < 200, 'the order');
  agree(sameItems(ours.sort(), linear.sort()), 'what is kept');
  // Its tree tests boxes, which keep a few less than spheres.
  agree(Math.abs(kept(bvh).length / ours.length - 1) < 0.002, 'how many are kept');
}

function turning(list, before = () => {}) {
  const view = new TurningCamera();
  const both = () => [view.turn(), before()];
  return { before: both, run: () => list.update(view.matrix), samples: 9, warmups: 4 };
}

/** Half go through the screen's pixels, and half at places in the field, which stay in it longer. */
function rayRow(work, target, count, buffer, mesh) {
  const random = seeded(3);
  const { camera } = new TurningCamera();
  const casters = Array.from({ length: count }, (_, i) => {
    const caster = new Raycaster();
    caster.setFromCamera({ x: random.between(-1, 1), y: random.between(-1, 1) }, camera);
    const [x, y, z] = random.vector(-1, 1);
    if (i % 2) caster.ray.direction.copy(new Vector3(x * 2000, y * 25, z * 2000).normalize());
    return caster;
  });
  const rays = casters.map(({ ray }) => [ray.origin.toArray(), ray.direction.toArray()]);
  const ours = () => rays.map(([origin, direction]) => buffer.raycast(origin, direction, CUBE));
  const theirs = () => casters.map((caster) => caster.intersectObject(mesh, false)[0]);
  const expected = theirs();
  ours().forEach((hit, i) =>
    agree(Math.abs((hit?.distance ?? -1) - (expected[i]?.distance ?? -1)) < 1e-6, 'a ray'),
  );
  return race(work, target, { run: ours }, { 'InstancedMesh2, BVH': { run: theirs } });
}

export function* rows() {
  const positions = fieldPositions();
  const buffer = fillBuffer(positions);
  const mesh = instancedMesh2(positions);
  const list = new DrawList(buffer, CUBE);
  const cull = (view) => ({
    before: view.turn,
    run: () => mesh.performFrustumCulling(view.camera),
  });

  let shift = 0;
  const view = new TurningCamera();
  const moved = {
    ...cull(view),
    before: () => [view.turn(), placeAll(mesh, positions, ++shift % 2)],
  };
  checkKept(list, mesh, positions);
  yield race(
    'cull and pack, unordered, all moved',
    5,
    turning(list, () => moveAll(buffer, positions, ++shift % 2)),
    { 'InstancedMesh2, linear': moved },
  );
  placeAll(mesh, positions);

  const build = {
    before: () => fillBuffer(positions, buffer),
    run: () => [buffer.sortSpatially(), list.update(view.matrix)],
  };
  const computeBVH = { run: () => mesh.computeBVH(), samples: 1, warmups: 0 };
  yield race(
    'sortSpatially and the first cull',
    50,
    build,
    { 'InstancedMesh2, BVH': computeBVH },
    3,
  );

  checkKept(list, mesh, positions);
  yield race('cull and pack, static', 25, turning(list), inBothModes(mesh, cull));

  const sorted = new DrawList(buffer, CUBE, { sort: 'back-to-front' });
  mesh.sortObjects = mesh.material.transparent = true;
  checkKept(sorted, mesh, positions);
  yield race('cull and pack, static, back to front', 15, turning(sorted), inBothModes(mesh, cull));

  yield rayRow('1,000 rays', 3, 1000, buffer, mesh);
  yield rayRow('20 rays, without sortSpatially', null, 20, fillBuffer(positions, buffer), mesh);
}
