import { DrawList, memoryUsage } from '../../../web/index.js';
import { CUBE, fieldPositions, fillBuffer, moveAll, TurningCamera } from '../field.js';
import { budget, time } from '../measure.js';

const COUNTS = [10_000, 1_000_000, 10_000_000];

function measure(count) {
  const positions = fieldPositions(count);
  const used = memoryUsage().usedBytes;
  const buffer = fillBuffer(positions);
  const bytes = (memoryUsage().usedBytes - used) / count;
  const list = new DrawList(buffer, CUBE);
  const view = new TurningCamera();
  const samples = count < 1e6 ? { samples: 201, warmups: 100 } : { samples: 7, warmups: 2 };
  const median = (run, before) => time([{ run, before, ...samples }], 1)[0].median;
  const add = () => fillBuffer(positions, buffer);
  const move = () => moveAll(buffer, positions);
  const cull = () => list.update(view.matrix);
  const figures = {
    'add all (ms)': median(add),
    'move all (ms)': median(move),
    'bounds (ms)': median(() => buffer.bounds(CUBE), move),
    'cull and pack, unordered (ms)': median(cull, move),
    'sortSpatially (ms)': median(() => buffer.sortSpatially(), add),
    'cull and pack, static (ms)': median(cull, view.turn),
    'memory an instance (B)': bytes,
  };
  list.dispose();
  figures['the same, with the spatial index (B)'] = (memoryUsage().usedBytes - used) / count;
  buffer.dispose();
  return figures;
}

function growthOverSteadyFrames() {
  const buffer = fillBuffer(fieldPositions(20_000));
  buffer.sortSpatially();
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
  yield budget('growth over 10,000 steady frames', growthOverSteadyFrames(), 0, 'B');
}
