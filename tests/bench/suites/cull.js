import { Raycaster } from 'three';
import { DrawList, memoryUsage } from '../../../web/index.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { checkSameKept, indexList, ourCull, raceCull, theirCull } from '../culling.js';
import {
  COUNT,
  CUBE,
  fieldPositions,
  fieldRays,
  fillBuffer,
  instancedMesh2,
  moveAll,
  placeAll,
  TurningCamera,
} from '../field.js';
import { agree, budget, race, sameItems } from '../measure.js';

/** Every hit, to the triangle, on both sides. */
function rayRow(buffer, mesh) {
  const ourMesh = new InstanceBufferMesh(buffer, mesh.geometry.clone(), mesh.material);
  const casters = fieldRays().map((ray) => Object.assign(new Raycaster(), { ray }));
  const cast = (target) => () => casters.map((caster) => caster.intersectObject(target, false));
  const hitsOn = (target) => cast(target)().flatMap((hits) => hits.map((hit) => hit.instanceId));
  agree(sameItems(hitsOn(ourMesh), hitsOn(mesh)), 'what the rays hit');
  return race(
    '1,000 rays, by Raycaster',
    5,
    { run: cast(ourMesh) },
    { 'InstancedMesh2, BVH': { run: cast(mesh) } },
  );
}

function* memoryRows(buffer) {
  const { matrix } = new TurningCamera();
  const bytesTaken = (action) => {
    const before = memoryUsage().usedBytes;
    action();
    return memoryUsage().usedBytes - before;
  };
  const index = bytesTaken(() => {
    const list = indexList(buffer);
    list.update(matrix);
    list.dispose();
  });
  yield budget('memory an instance for a new index', index / COUNT, 40, 'B');
  for (const [sort, which, limit] of [
    ['none', 'a list', 16],
    ['back-to-front', 'a sorted list', 32],
  ]) {
    const list = indexList(buffer, { sort });
    yield budget(
      `memory for each kept in ${which} of indices`,
      bytesTaken(() => list.update(matrix)) / list.count,
      limit,
      'B',
    );
    list.dispose();
  }
}

export function* rows() {
  const positions = fieldPositions();
  const buffer = fillBuffer(positions);
  const mesh = instancedMesh2(positions);
  yield* memoryRows(buffer);
  yield raceCull('cull, any order', 100, indexList(buffer, { sort: 'any' }), mesh);
  yield raceCull('cull, buffer order', 35, indexList(buffer), mesh);
  yield raceCull('cull and pack records', null, new DrawList(buffer, CUBE), mesh);
  yield rayRow(buffer, mesh);
  mesh.sortObjects = mesh.material.transparent = true;
  yield raceCull('cull, back to front', 30, indexList(buffer, { sort: 'back-to-front' }), mesh);

  // Its BVH would have to follow every move, which takes far longer than it saves.
  Object.assign(mesh, { sortObjects: false, bvh: null });
  const list = indexList(buffer);
  const toAndFro = (move, target) => {
    let frame = 0;
    return () => move(target, positions, ++frame % 2);
  };
  checkSameKept(list, mesh);
  yield race('cull, all moved', 8, ourCull(list, toAndFro(moveAll, buffer)), {
    'InstancedMesh2, linear': theirCull(mesh, new TurningCamera(), toAndFro(placeAll, mesh)),
  });
}
