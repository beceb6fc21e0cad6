/** The two sides of a row that culls, and the check that they agree. */
import { DrawList } from '../../web/index.js';
import { CUBE, inBothModes, TurningCamera } from './field.js';
import { agree, race, sameItems } from './measure.js';

const FRAMES = { samples: 9, warmups: 4 };
const EYE = [0, 0, 0];

export const indexList = (buffer, options, box = CUBE) =>
  new DrawList(buffer, box, { output: 'indices', ...options });

/** A job that updates a list for a turning camera. `edit` is not timed. */
export function ourCull(list, edit = () => {}) {
  const view = new TurningCamera();
  return {
    before: () => [view.turn(), edit()],
    run: () => list.update(view.matrix, EYE),
    ...FRAMES,
  };
}

export function theirCull(mesh, view, edit = () => {}) {
  return {
    before: () => [view.turn(), edit()],
    run: () => mesh.performFrustumCulling(view.camera),
    ...FRAMES,
  };
}

export const keptBy = (mesh) => mesh.instanceIndex.array.slice(0, mesh.count);

export function checkSameKept(list, mesh) {
  const view = new TurningCamera();
  const { bvh } = mesh;
  const kept = (tree) => {
    mesh.bvh = tree;
    mesh.performFrustumCulling(view.camera);
    return keptBy(mesh);
  };
  list.update(view.matrix, EYE);
  const [ours, linear] = [list.indices().slice(), kept(null)];
  // Its sort has 32-bit keys, which leave a few neighbours swapped.
  if (mesh.sortObjects) agree(ours.filter((i, k) => i !== linear[k]).length < 200, 'the order');
  agree(sameItems(ours.sort(), linear.sort()), 'what is kept');
  // Its tree tests boxes, which keep a few more or less than spheres.
  agree(Math.abs(kept(bvh).length / ours.length - 1) < 0.002, 'how many are kept');
}

/** Races a list against the faster of InstancedMesh2's two modes. */
export function raceCull(work, target, list, mesh) {
  const peers = inBothModes(mesh, (view) => theirCull(mesh, view));
  checkSameKept(list, mesh);
  const row = race(work, target, ourCull(list), peers);
  list.dispose();
  return row;
}
