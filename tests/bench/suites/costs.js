/** Calls whose cost must follow their job, each against the same job in a smaller or simpler scene. */
import { InstanceBuffer, Mesh, Occluders } from '../../../web/index.js';
import { deepFreeze } from '../../support/scenes.js';
import { COUNT, CUBE, fieldPositions, fillBuffer } from '../field.js';
import { budget, overhead } from '../measure.js';

const CHUNK = 1000;
const positions = fieldPositions();

/** A world of chunks, and a step that unloads the oldest and loads another, as docs/editing.md does. */
function streamOf(chunkCount) {
  const buffer = new InstanceBuffer();
  const chunks = [];
  let loaded = 0;
  const load = () => {
    const start = 3 * CHUNK * (loaded++ % (COUNT / CHUNK));
    const first = buffer.addColumns({ position: positions.subarray(start, start + 3 * CHUNK) });
    chunks.push(Float64Array.from({ length: CHUNK }, (_, k) => buffer.idAt(first + k)));
  };
  while (chunks.length < chunkCount) load();
  const run = () => {
    const { version } = buffer;
    for (const id of chunks.shift()) buffer.swapRemove(buffer.indexOf(id));
    load();
    const changed = buffer
      .changesSince(version)
      .reduce((sum, value, k) => sum + (k % 2) * value, 0);
    return changed * buffer.drawInfo().stride;
  };
  return { run, samples: 40 };
}

function removalOf(count) {
  const [occluders, cube, places] = [new Occluders(), Mesh.cube(), new InstanceBuffer()];
  let handles = [];
  return {
    before() {
      handles = Array.from({ length: count }, () => occluders.add(cube, places));
    },
    run: () => handles.splice(0).forEach((handle) => occluders.remove(handle)),
  };
}

export function* rows() {
  const [large, small] = [streamOf(COUNT / CHUNK), streamOf(30)];
  yield overhead('stream 1,000 out and 1,000 in', 2, large, 'the same among 30,000', small);
  yield budget('upload from streaming 1,000 out and 1,000 in', large.run() / 1000, 90, 'KB');

  const buffer = fillBuffer(positions);
  buffer.setColumn(
    'kind',
    Uint16Array.from({ length: COUNT }, (_, i) => i % 1000),
  );
  const rays = (meshBounds) => ({
    run() {
      for (let i = 0; i < 300; i += 3)
        buffer.raycast([positions[i], 500, positions[i + 2]], [0, -1, 0], meshBounds);
    },
  });
  const boxes = deepFreeze(Array.from({ length: 1000 }, () => structuredClone(CUBE)));
  yield overhead('100 rays with 1,000 frozen boxes', 1.5, rays(boxes), 'one box', rays(CUBE));

  const around = (shape) => ({
    run: () => buffer.querySphere([0, 0, 0], 100, { meshBounds: CUBE, shape }),
  });
  yield overhead("querySphere with shape: 'box'", null, around('box'), 'spheres', around('sphere'));

  const bounds = (before) => ({ before, run: () => buffer.bounds(CUBE) });
  const moveOne = bounds(() => buffer.setTransform(COUNT / 2, 0, 0, 0));
  yield overhead(
    'bounds after one moved',
    0.1,
    moveOne,
    'after all',
    bounds(() => buffer.edit()),
  );
  yield overhead('remove 10,000 occluders', 20, removalOf(10_000), '1,000', removalOf(1000));
}
