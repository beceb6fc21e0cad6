/** A million scattered from maps, and a long walk through a wood and its grass. */
import { InstancedMesh } from 'three';
import { InstanceBuffer, memoryUsage, Scatter } from '../../../web/index.js';
import { forEachPoint, RANDOM, readMap, shareOf } from '../../support/scatter-model.js';
import { agree, budget, race } from '../measure.js';

export const needsBrowser = true;

const hills = (x, z) => 30 * Math.sin(x / 170) * Math.cos(z / 230) + 4 * Math.sin((x + z) / 31);
const glades = (x, z) => 0.85 + 0.3 * Math.sin(x / 90) * Math.sin(z / 70);

function mapOf(Type, half, read) {
  const width = 1024;
  const at = (sample) => half * ((2 * sample) / (width - 1) - 1);
  const data = Type.from({ length: width * width }, (_, k) => read(at(k % width), at(k >> 10)));
  return { data, width, min: [-half, -half], max: [half, half] };
}

const KINDS = [
  { kind: 0, weight: 3, slope: [0, 0.5], scale: { min: 0.7, max: 1.3 } },
  { kind: 1, altitude: [0, 90], scale: { min: 0.7, max: 1.3 } },
];

function ourWood(options, capacity) {
  const trees = new InstanceBuffer({ rotation: true, capacity });
  new Scatter(trees, options).update([0, 0, 0], { maxMilliseconds: Infinity });
  return trees;
}

function theirWood(options, capacity) {
  const mesh = new InstancedMesh(undefined, undefined, capacity);
  const [{ array }, kinds] = [mesh.instanceMatrix, new Uint8Array(capacity)];
  const [ground, steepest] = [new Float64Array(3), Math.tan(0.5) ** 2];
  let count = 0;
  forEachPoint(options, options.height.max[0], (x, z, key) => {
    if (!readMap(options.density, x, z, ground) || 255 * shareOf(key, RANDOM.density) >= ground[0])
      return;
    readMap(options.height, x, z, ground);
    const first = ground[1] ** 2 + ground[2] ** 2 <= steepest ? 3 : 0;
    const total = first + (ground[0] >= 0 && ground[0] <= 90 ? 1 : 0);
    if (!total) return;
    kinds[count] = total * shareOf(key, RANDOM.kind) < first ? 0 : 1;
    const scale = 0.7 + 0.6 * shareOf(key, RANDOM.scale);
    const angle = 2 * Math.PI * shareOf(key, RANDOM.turn);
    const at = 16 * count++;
    array[at] = array[at + 10] = scale * Math.cos(angle);
    array[at + 2] = -(array[at + 8] = scale * Math.sin(angle));
    array[at + 5] = scale;
    array[at + 12] = x;
    array[at + 13] = ground[0];
    array[at + 14] = z;
  });
  return Object.assign(mesh, { count });
}

function scatterRace(millions, target) {
  const [half, capacity] = [3000, 1.1e6 * millions];
  const options = {
    seed: 7,
    spacing: 4 / Math.sqrt(millions),
    radius: 1.42 * half,
    height: mapOf(Float32Array, half, hills),
    density: mapOf(Uint8ClampedArray, half, (x, z) => 255 * glades(x, z)),
    kinds: KINDS,
  };
  let ours = ourWood(options, capacity);
  const [theirs, positions] = [theirWood(options, capacity), ours.getColumn('position')];
  const sum = (values, first, stride, count) => {
    let total = 0;
    for (let k = 0; k < count; k++) total += Math.abs(values[first + k * stride]);
    return total;
  };
  // Floats and doubles part ways at a few thresholds.
  agree(Math.abs(ours.count / theirs.count - 1) < 1e-4, 'how many grow');
  for (const axis of [0, 1, 2]) {
    const ratio =
      sum(positions, axis, 3, ours.count) /
      sum(theirs.instanceMatrix.array, 12 + axis, 16, theirs.count);
    agree(Math.abs(ratio - 1) < 1e-4, 'where they grow');
  }
  const once = { samples: 1, warmups: 0 };
  const row = race(
    `scatter ${ours.count.toLocaleString('en')} from maps`,
    target,
    { ...once, before: () => ours.dispose(), run: () => (ours = ourWood(options, capacity)) },
    {
      'a JavaScript loop, into an InstancedMesh': {
        ...once,
        run: () => theirWood(options, capacity),
      },
    },
    millions > 1 ? 1 : 5,
  );
  ours.dispose();
  return row;
}

/** Steps of 2 m. A pause counts only if it comes in both of two walks, since the machine has its own. */
function* walk(work, { wood, grass, metres }) {
  const walks = [0, 1].map(() => {
    const layers = [
      { spacing: 9, radius: wood, density: glades, kinds: KINDS },
      { spacing: 0.5, radius: grass, kinds: [{ scale: { min: 0.5, max: 1 }, align: 1 }] },
    ].map(
      (options) =>
        new Scatter(new InstanceBuffer({ rotation: true }), { height: hills, ...options }),
    );
    for (const layer of layers) layer.update([0, 0, 0], { maxMilliseconds: Infinity });
    const times = new Float32Array(metres);
    const totals = { early: 0, late: 0, sent: 0, changed: 0, behind: 0 };
    for (let step = 0; step < metres / 2; step++) {
      const point = [1.6 * step, 0, 1.2 * step + 200 * Math.sin(step / 400)];
      layers.forEach((layer, k) => {
        const { instances } = layer;
        const { version, count } = instances;
        // Finding who came and went takes long, so it is done for a few steps only.
        const idsNow = () =>
          new Set(Array.from({ length: instances.count }, (_, i) => instances.idAt(i)));
        const before = step % (metres / 100) === metres / 200 && idsNow();
        const start = performance.now();
        totals.behind += !layer.update(point);
        times[2 * step + k] = performance.now() - start;
        if (!before) return;
        const came = [...idsNow()].filter((id) => !before.has(id)).length;
        totals.changed += 2 * came + count - instances.count;
        instances
          .changesSince(version)
          .forEach((length, at) => (totals.sent += at % 2 ? length : 0));
      });
      const half = step < metres / 4 ? 'early' : 'late';
      totals[half] = Math.max(totals[half], memoryUsage().usedBytes);
    }
    const count = layers.reduce((sum, { instances }) => sum + instances.count, 0);
    for (const { instances } of layers) instances.dispose();
    return { times, count, ...totals };
  });
  const [{ times, early, late, sent, changed, count }, again] = walks;
  const name = `${work}, ${Number(count.toPrecision(2)).toLocaleString('en')} instances`;
  yield budget(
    `${name}: the longest update`,
    times.reduce((most, each, k) => Math.max(most, Math.min(each, again.times[k])), 0),
    3,
    'ms',
  );
  yield budget(`${name}: memory in the second half, over the first`, late / early, 1.05, '×');
  yield budget(
    `${name}: records to upload, over those that came and went`,
    sent / changed,
    null,
    '×',
  );
}

export function* rows() {
  yield scatterRace(1, 2);
  yield scatterRace(10, null);
  yield* walk('walk 100 km through a wood and its grass', {
    wood: 2000,
    grass: 40,
    metres: 100_000,
  });
  yield* walk('walk 4 km through ten times as many', { wood: 6300, grass: 126, metres: 4000 });
}
