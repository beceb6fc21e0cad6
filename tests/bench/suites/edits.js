/** Whatever the pattern of edits, keeping or dropping the index must not cost much more than a scan. */
import { greatest, mean } from 'd3-array';
import { DrawList } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { COUNT, CUBE, fieldPositions, fillBuffer, TurningCamera } from '../field.js';

const [STILL_FRAMES, FRAMES] = [40, 90];

/** The share of the instances that each frame edits. */
const PATTERNS = {
  ...Object.fromEntries(
    [0.01, 0.1, 0.3, 0.6, 1.5, 10, 100].map((percent) => [`${percent}%`, () => percent / 100]),
  ),
  ...Object.fromEntries(
    [15, 30].map((period) => [`all, one frame in ${period}`, (frame) => (frame % period ? 0 : 1)]),
  ),
};

const scratch = {};
const EDITS = {
  moves: (buffer, index, to) => buffer.setTransform(index, to[0], to[1], to[2]),
  steps(buffer, index, to) {
    const { x, y, z } = buffer.getInstance(index, scratch);
    buffer.setTransform(index, x + to[0] / 4000, y, z + to[2] / 4000);
  },
  colours: (buffer, index, to) => buffer.setColor(index, to[0], to[1], to[2]),
};

/** Means, not medians, so that rebuilds count. Both sides start still, with an index. */
function measure(positions, output, edit, shareIn) {
  const lists = [0, 1].map(() => new DrawList(fillBuffer(positions), CUBE, { output }));
  const [random, view, to] = [seeded(8), new TurningCamera(), [0, 0, 0]];
  const times = [[], []];
  for (let frame = -STILL_FRAMES; frame < FRAMES; frame++) {
    view.turn();
    const count = frame < 0 ? 0 : shareIn(frame) * COUNT;
    const [first, donor] = [random.below(COUNT), random.below(COUNT)];
    lists.forEach((list, side) => {
      const buffer = list.instances;
      for (let k = 0; k < count; k++) {
        for (let axis = 0; axis < 3; axis++) to[axis] = positions[3 * ((donor + k) % COUNT) + axis];
        edit(buffer, count < COUNT ? (first + k * 618_031) % COUNT : k, to);
      }
      // With every record marked as moved, the list scans.
      if (side) buffer.edit();
      const start = performance.now();
      list.update(view.matrix);
      if (frame >= 0) times[side].push(performance.now() - start);
    });
  }
  for (const list of lists) [list.instances.dispose(), list.dispose()];
  return times.map((each) => ({ median: mean(each) }));
}

export function* rows() {
  const positions = fieldPositions();
  for (const [output, what] of [
    ['indices', 'moves'],
    ['indices', 'steps'],
    ['records', 'moves'],
    ['records', 'colours'],
  ]) {
    const all = Object.entries(PATTERNS).map(([pattern, shareIn]) => {
      const [ours, theirs] = measure(positions, output, EDITS[what], shareIn);
      const work = `cull to ${output} under ${what}, at worst (${pattern})`;
      return {
        kind: 'overhead',
        work,
        limit: 1.3,
        ours,
        theirs,
        peer: 'a scan',
        value: ours.median / theirs.median,
      };
    });
    yield greatest(all, ({ value }) => value);
  }
}
