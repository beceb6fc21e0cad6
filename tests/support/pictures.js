import * as assert from 'uvu/assert';

/** Takes what a stage's `compare` gives. A few pixels on edges may round the other way. */
export function assertAlike(results, slack = 6) {
  [results].flat().forEach(({ covered, wrong }, k) => {
    assert.ok(
      covered > 100 && wrong <= slack,
      `picture ${k}: ${wrong} of ${covered} pixels differ`,
    );
  });
}
