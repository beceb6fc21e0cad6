import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DynamicFloatArray } from '../web/index.js';
import { loadBabylonArray } from './support/babylon.js';
import { seeded } from './support/random.js';

test('one program gives the same results here and on Babylon.js 2.5', () => {
  const run = (Class) => {
    const random = seeded(3);
    const array = new Class(3, 8);
    const live = [];
    const log = [];
    array.compareValueOffset = 1;
    for (let round = 0; round < 12; round++) {
      while (live.length < 20 * (round + 1)) {
        live.push(array.allocElement());
        array.buffer.set([round, random.next(), live.length], live.at(-1).offset);
      }
      array.sortingAscending = round % 2 === 0;
      log.push(
        array.sort(),
        [...array.pack()],
        live.map(({ offset }) => offset),
      );
      for (let i = 0; i < 5; i++) array.freeElement(live.splice(random.below(live.length), 1)[0]);
      log.push(
        array.pack().length,
        live.map(({ offset }) => array.buffer[offset + 1]),
      );
      log.push(
        array.stride,
        array.totalElementCount,
        array.usedElementCount,
        array.freeElementCount,
      );
    }
    return log;
  };
  assert.equal(run(DynamicFloatArray), run(loadBabylonArray()));
});

// In quadratic time this would run for hours.
test.run();
