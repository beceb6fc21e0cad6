import { DynamicFloatArray } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { COUNT } from '../field.js';
import { agree, race, sameItems } from '../measure.js';

const STRIDE = 10;

/** The same seeded program for either class. */
function program(Class, samples) {
  const array = new Class(STRIDE, COUNT);
  const elements = Array.from({ length: COUNT }, () => array.allocElement());
  const random = seeded(2);
  elements.forEach((element, i) => (array.buffer[element.offset] = i + 1));
  // Babylon refuses an offset of 0.
  array.compareValueOffset = 1;
  let doomed = [];
  const churn = {
    ...samples,
    before() {
      const chosen = new Set();
      while (chosen.size < COUNT / 100) chosen.add(random.below(COUNT));
      doomed = [...chosen];
    },
    run() {
      for (const i of doomed) array.freeElement(elements[i]);
      array.pack();
      for (const i of doomed) elements[i] = array.allocElement();
    },
  };
  const sort = {
    ...samples,
    before() {
      const { buffer } = array;
      for (let i = 0; i < COUNT; i++) buffer[i * STRIDE + 1] = random.between(-1000, 1000);
    },
    run: () => array.sort(),
  };
  const results = () => {
    churn.before();
    churn.run();
    for (const i of doomed) array.buffer[elements[i].offset] = -i;
    const held = elements.map((element) => array.buffer[element.offset]);
    sort.before();
    sort.run();
    return held.concat(elements.map((_, i) => array.buffer[i * STRIDE + 1]));
  };
  return { churn, sort, results };
}

export function* rows({ BabylonArray }) {
  agree(
    sameItems(program(DynamicFloatArray).results(), program(BabylonArray).results()),
    'elements',
  );
  const ours = program(DynamicFloatArray, { samples: 7, warmups: 2 });
  const theirs = program(BabylonArray, { samples: 3, warmups: 1 });
  yield race('free 1%, pack, allocate again', 25, ours.churn, { 'Babylon.js 2.5': theirs.churn });
  yield race('sort by a random float', 60, ours.sort, {
    'Babylon.js 2.5': { ...theirs.sort, samples: 1, warmups: 0 },
  });
}
