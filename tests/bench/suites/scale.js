import { DrawList, InstanceBuffer, memoryUsage } from '../../../web/index.js';
import { indexList } from '../culling.js';
import { CUBE, fieldPositions, fillBuffer, moveAll, TurningCamera } from '../field.js';
import { budget, time } from '../measure.js';

const COUNTS = [10_000, 1_000_000, 10_000_000];

function measure(count) {
  const positions = fieldPositions(count);
  const used = memoryUsage().usedBytes;
  const bytesEach = () => (memoryUsage().usedBytes - used) / count;
  const buffer = fillBuffer(positions);
  const withoutIndex = bytesEach();
  const view = new TurningCamera();
  const samples = count < 1e6 ? { samples: 201, warmups: 100 } : { samples: 7, warmups: 2 };
  const median = (run, before) => time([{ run, before, ...samples }], 1)[0].median;
  const add = () => fillBuffer(positions, buffer);
  const move = () => moveAll(buffer, positions);
  const cull = (sort, before) => {
    const list = indexList(buffer, { sort });
    const result = median(() => list.update(view.matrix), before);
    list.dispose();
    return result;
  };
  // A buffer that is used while empty counts as new.
  const startOver = () => [buffer.clear(), buffer.raycast([0, 0, 0], [1, 0, 0], CUBE), add()];
  const figures = {
    'add all (ms)': median(add),
    'move all (ms)': median(move),
    'bounds (ms)': median(() => buffer.bounds(CUBE), move),
    'sortSpatially (ms)': median(() => buffer.sortSpatially(), add),
    'cull, all moved (ms)': cull('none', move),
    'the first cull, with its index (ms)': cull('any', startOver),
    'cull, any order (ms)': cull('any', view.turn),
    'cull, buffer order (ms)': cull('none', view.turn),
    'cull, back to front (ms)': cull('back-to-front', view.turn),
    'memory an instance (B)': withoutIndex,
    'memory an instance for the index (B)': bytesEach() - withoutIndex,
  };
  buffer.dispose();
  return figures;
}

/** In millions. */
function mostByAdding() {
  const buffer = new InstanceBuffer();
  try {
    for (;;) buffer.addInstance(0, 0, 0);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  const { count } = buffer;
  buffer.dispose();
  return count / 1e6;
}

function growthOverSteadyFrames() {
  const buffer = fillBuffer(fieldPositions(20_000));
  const list = new DrawList(buffer, CUBE, { lod: [300, 900], sort: 'back-to-front' });
  const view = new TurningCamera();
  const after = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      view.turn();
      buffer.setTransform(frame % 50, frame % 500, 0, 0);
      list.update(view.matrix, [0, 0, 0]);
    }
    return memoryUsage().usedBytes;
  };
  const afterOneTurn = after(700);
  return after(10_000) - afterOneTurn;
}

export function* rows() {
  const columns = COUNTS.map(measure);
  for (const work of Object.keys(columns[0])) {
    yield { kind: 'scale', work, values: columns.map((column) => column[work]), limit: 12 };
  }
  yield { ...budget('one buffer, grown by adding', mostByAdding(), 30, 'million'), atLeast: true };
  yield budget('growth over 10,000 steady frames', growthOverSteadyFrames(), 0, 'B');
}
