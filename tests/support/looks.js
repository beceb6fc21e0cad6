import * as assert from 'uvu/assert';

/** Takes what the yardstick in tests/browser/looks.js has measured. */
export function assertLookTheSame(results) {
  assert.ok(results.length > 0);
  for (const { name, error, flicker, weight, plainWeight } of results) {
    const figures = `${name}: ${JSON.stringify({ error, flicker, weight, plainWeight })}`;
    assert.ok(error <= 1.5 && flicker <= 1.5, figures);
    // Where the plain model is itself too light or too heavy, being like it is no fault.
    assert.ok(Math.abs(weight - 1) <= 0.15 || Math.abs(weight - plainWeight) <= 0.06, figures);
  }
}
