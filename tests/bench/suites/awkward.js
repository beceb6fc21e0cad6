/** Scenes that defeat a simple index, each against the plain field. */
import { DrawList, InstanceBuffer } from '../../../web/index.js';
import { indexList, ourCull } from '../culling.js';
import { castRays, COUNT, CUBE, fieldPositions, fillBuffer } from '../field.js';
import { agree, overhead } from '../measure.js';

function* changedField(plain, positions, name, change) {
  const buffer = fillBuffer(positions);
  change(buffer);
  const cull = (each) => ourCull(indexList(each, { sort: 'any' }));
  yield overhead(`cull, ${name}`, 1.5, cull(buffer), 'the plain field', cull(plain));
  yield overhead(`1,000 rays, ${name}`, 1.5, castRays(buffer), 'the plain field', castRays(plain));
  buffer.dispose();
}

function poolRow() {
  const pools = [0, 1].map(() => {
    const pool = new InstanceBuffer({ capacity: COUNT / 2 });
    for (let i = 0; i < COUNT / 2; i++) pool.addInstance(0, 0, 0, 0, 0, 0);
    return pool;
  });
  const cast = (pool, x) => pool.raycast([x, 0, 5], [0, 0, -1], CUBE);
  agree(cast(pools[0], 0).index === 0, 'the pool');
  const frames = { samples: 9, warmups: 4 };
  // The scan's ray misses, which is its quickest.
  const scan = { before: () => pools[1].edit(), run: () => cast(pools[1], 1), ...frames };
  return overhead(
    'a ray through 500,000 parked at one point',
    0.1,
    { run: () => cast(pools[0], 0), ...frames },
    'a scan',
    scan,
  );
}

/** Fifty small kinds; then also a few instances of one that is 300 across. */
function* kindRows(plain, positions) {
  const boxes = Array.from({ length: 50 }, (_, kind) => ({
    min: [-0.5, 0, -0.5],
    max: [0.5, 1 + kind / 10, 0.5],
  }));
  boxes.push({ min: [-150, 0, -150], max: [150, 300, 150] });
  const [small, mixed] = [Infinity, 1000].map((every) => {
    const buffer = fillBuffer(positions);
    buffer.setColumn(
      'kind',
      Uint16Array.from({ length: COUNT }, (_, i) => ((i + 1) % every ? i % 50 : 50)),
    );
    return buffer;
  });
  const cull = (buffer, options, meshBounds) =>
    ourCull(indexList(buffer, { sort: 'any', ...options }, meshBounds));
  const lod = [200, 800];
  yield overhead(
    'cull, 1,000 of a giant kind',
    1.5,
    cull(mixed, {}, boxes),
    'small kinds alone',
    cull(small, {}, boxes.slice(0, 50)),
  );
  for (const [name, options] of Object.entries({
    'levels by size': { lodSizes: [0.0075, 0.0019] },
    'levels with hysteresis': { lod, hysteresis: 0.1 },
  })) {
    yield overhead(
      `cull, ${name}`,
      null,
      cull(plain, options),
      'levels by distance',
      cull(plain, { lod }),
    );
  }
  for (const buffer of [small, mixed]) buffer.dispose();
}

export function* rows() {
  const positions = fieldPositions();
  const plain = fillBuffer(positions);
  yield* changedField(plain, positions, 'one instance a kilometre below', (buffer) =>
    buffer.setTransform(0, 0, -1000, 0),
  );
  yield* changedField(plain, positions, '1,000 giants overhead', (buffer) => {
    for (let i = 0; i < 1000; i++) {
      buffer.setTransform(i, positions[3 * i], 300, positions[3 * i + 2]);
      buffer.setScale(i, 100, 100, 100);
    }
  });
  yield poolRow();
  yield* kindRows(plain, positions);

  const lod = Array.from({ length: 31 }, (_, k) => ((k + 1) * 2000) / 32);
  for (const [name, options] of Object.entries({
    records: {},
    'indices in buffer order': { output: 'indices' },
    'indices in any order': { output: 'indices', sort: 'any' },
  })) {
    const [levels, none] = [lod, []].map((each) =>
      ourCull(new DrawList(plain, CUBE, { ...options, lod: each })),
    );
    yield overhead(`32 levels, ${name}`, null, levels, 'one level', none);
  }
}
