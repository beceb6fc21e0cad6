/** Each frame, instances are removed at random and as many are added. */
import { memoryUsage } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { indexList, keptBy, ourCull } from '../culling.js';
import {
  castRays,
  COUNT,
  fieldPositions,
  fillBuffer,
  instancedMesh2,
  positionsOf,
  TurningCamera,
} from '../field.js';
import { agree, budget, overhead, race, sameItems } from '../measure.js';

const EACH_FRAME = 1000;
const [UNTIMED_FRAMES, ROUNDS, FRAMES_A_ROUND] = [200, 5, 20];

/** The same seeded frames for any side. `replace` takes places in our order, and new positions. */
function frames(replace, cull) {
  const random = seeded(7);
  const view = new TurningCamera();
  let [doomed, fresh] = [];
  const before = () => {
    view.turn();
    doomed = Uint32Array.from({ length: EACH_FRAME }, (_, k) => random.below(COUNT - k));
    fresh = fieldPositions(EACH_FRAME, random);
  };
  const run = () => [replace(doomed, fresh), cull(view)];
  for (let frame = 0; frame < UNTIMED_FRAMES; frame++) [before(), run()];
  return { before, run, samples: FRAMES_A_ROUND, warmups: 0 };
}

function ourSide(positions) {
  const buffer = fillBuffer(positions);
  const list = indexList(buffer, { sort: 'any' });
  const replace = (doomed, fresh) => {
    for (const index of doomed) buffer.swapRemove(index);
    for (let i = 0; i < fresh.length; i += 3)
      buffer.addInstance(fresh[i], fresh[i + 1], fresh[i + 2]);
  };
  return { buffer, list, job: frames(replace, ({ matrix }) => list.update(matrix)) };
}

/** Its ids are stable, so `ids` says which of them stands at each of our indices. */
function theirSide(positions, withTree) {
  const mesh = instancedMesh2(positions);
  if (withTree) mesh.computeBVH();
  const ids = Uint32Array.from({ length: COUNT }, (_, i) => i);
  const replace = (doomed, fresh) => {
    let count = COUNT;
    const gone = Array.from(doomed, (index) => {
      const id = ids[index];
      ids[index] = ids[--count];
      return id;
    });
    mesh.removeInstances(...gone);
    let at = 0;
    mesh.addInstances(EACH_FRAME, (instance, id) => {
      instance.position.fromArray(fresh, 3 * at++);
      ids[count++] = id;
    });
  };
  return { mesh, ids, job: frames(replace, ({ camera }) => mesh.performFrustumCulling(camera)) };
}

export function* rows() {
  const positions = fieldPositions();
  const used = memoryUsage().usedBytes;
  const { buffer, list, job } = ourSide(positions);
  const [linear, bvh] = [theirSide(positions, false), theirSide(positions, true)];
  const ourIds = list.indices().map((index) => linear.ids[index]);
  agree(sameItems(ourIds.sort(), keptBy(linear.mesh).sort()), 'what is kept');
  agree(Math.abs(bvh.mesh.count / list.count - 1) < 0.002, 'how many are kept');
  const peers = { 'InstancedMesh2, linear': linear.job, 'InstancedMesh2, BVH': bvh.job };
  yield race('replace 1,000 and cull, any order', 25, job, peers, ROUNDS);

  list.dispose();
  const withIndex = memoryUsage().usedBytes;
  const fresh = fillBuffer(positionsOf(buffer));
  const records = memoryUsage().usedBytes - withIndex;
  yield budget(
    'memory an instance for the index, after churn',
    (withIndex - used - records) / COUNT,
    40,
    'B',
  );
  for (const [work, jobOf] of Object.entries({
    cull: (each) => ourCull(indexList(each, { sort: 'any' })),
    'cull to 200': (each) => ourCull(indexList(each, { maxDistance: 200 })),
    '1,000 rays': (each) => castRays(each),
  })) {
    yield overhead(`${work}, after churn`, 1.5, jobOf(buffer), 'a new index', jobOf(fresh));
  }
}
