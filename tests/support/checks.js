import * as assert from 'uvu/assert';

/** How many times longer than usual the random tests run. */
export const SOAK = Number(process.env.SOAK || 1);

export function throwsError(action, Type, pattern = /./, label = String(action)) {
  try {
    action();
  } catch (error) {
    assert.is(error.constructor, Type, `${label} threw ${error.stack}`);
    assert.match(error.message, pattern, `${label} said: ${error.message}`);
    return;
  }
  assert.unreachable(`${label} did not throw`);
}

/** What an action prints with console.warn. The library gives each warning once in a process. */
export function warningsOf(action) {
  const [warnings, { warn }] = [[], console];
  console.warn = (message) => warnings.push(message);
  try {
    action();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

export function near(actual, expected, tolerance = 1e-9) {
  const [ours, theirs] = [[actual].flat(), [expected].flat()];
  assert.is(ours.length, theirs.length);
  ours.forEach((value, k) => {
    const within = Math.abs(value - theirs[k]) <= tolerance * Math.max(1, Math.abs(theirs[k]));
    if (!within) assert.unreachable(`${value}, at ${k}, is not near ${theirs[k]}`);
  });
}

export function sameBytes(actual, expected, what = 'bytes') {
  const bytes = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
  assert.ok(bytes(actual).equals(bytes(expected)), `the ${what} differ`);
}

/** Collects garbage and lets finalizers run, until `done()` or for some rounds. */
export async function collect(done = () => false, rounds = 8) {
  for (let round = 0; round < rounds && !done(); round++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

export async function rejects(promise, Type, pattern) {
  const error = await promise.then(
    () => assert.unreachable('it resolved'),
    (thrown) => thrown,
  );
  throwsError(
    () => {
      throw error;
    },
    Type,
    pattern,
  );
}
