import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { core } from '../../web/core/core.js';
import { memoryUsage } from '../../web/index.js';
import { SOAK } from '../support/checks.js';
import { call, CALLS, disposeWorld, makeWorld, snapshot } from '../support/everything.js';
import { positionsIn } from '../support/worlds.js';

/** What happens before the call, so that it has all the more to allocate. */
const PREPARATIONS = [
  () => {},
  ({ buffer, grid }) => {
    buffer.setLayers(1, 3);
    for (let i = 1; i < buffer.count; i++) buffer.idAt(i);
    grid.fill([-3, -3, -20], [20, 5, 22], 2);
    grid.set(0, 0, 0, 0);
  },
  ({ buffer, context }) => {
    buffer.addInstances(Array.from({ length: buffer.count }, (_, i) => ({ z: -i / 2 })));
    context.invalidate();
  },
];

/** Versions and the order of a group may differ between a first attempt and a second. */
function outcome(world, name, result) {
  if (name === 'array.freeElement') world.elements.shift();
  const { buffer, list, grid, array, group } = world;
  const plain = typeof result === 'object' && result?.constructor === Object ? result : null;
  return JSON.stringify([
    [...buffer.pack()],
    [...list.pack()],
    [...array.pack()],
    grid.count,
    positionsIn(group),
    plain,
  ]);
}

/** Fails the call's nth allocation. Returns whether it made that many. */
function attempt(name, prepare, count, nth, expected) {
  const world = makeWorld(count);
  prepare(world);
  const before = snapshot(world);
  let [result, error] = [];
  core.ib_heap_fail_after(nth);
  try {
    result = call(world, name);
  } catch (thrown) {
    error = thrown;
  }
  const failed = core.ib_heap_fail_after(-1);
  const label = `${name}, allocation ${nth}`;
  assert.is(Boolean(error), Boolean(failed), `${label}: ${error?.stack}`);
  if (failed) {
    assert.instance(error, RangeError, label);
    assert.match(error.message, /^[\w. ]+: out of memory/, `${label}: ${error.message}`);
    assert.is(snapshot(world), before, label);
    result = call(world, name);
  }
  expected.outcome ??= outcome(world, name, result);
  if (failed) assert.is(outcome(world, name, result), expected.outcome, `${label}, tried again`);
  result?.dispose?.();
  disposeWorld(world);
  assert.is(memoryUsage().usedBytes, 0, `${label} leaked`);
  return failed;
}

test('when any one allocation fails, the call throws, changes nothing, leaks nothing, and works again', () => {
  const failures = {};
  for (const count of SOAK > 1 ? [3, 31, 600, 5000] : [600]) {
    for (const name in CALLS) {
      for (const prepare of PREPARATIONS) {
        const expected = {};
        attempt(name, prepare, count, -1, expected);
        for (let nth = 0; attempt(name, prepare, count, nth, expected); nth++)
          failures[name] = nth + 1;
      }
    }
  }
  // The calls that allocate: the list guards against a set-up in which some of them need not.
  const allocating = `lib.InstanceBuffer InstanceBuffer.fromBytes buffer.addInstance buffer.addInstances
    buffer.batchUpdate buffer.removeMany buffer.idAt buffer.setLayers buffer.sortSpatially buffer.raycast
    lib.DynamicFloatArray array.allocElement array.sort lib.DrawList list.update lib.CellGrid grid.set
    grid.fill grid.setRegion grid.getRegion lib.InstancedRenderContext context.renderInstanced
    context.renderVolumeInstanced context.renderVisibleInstanced threeMesh.update`;
  assert.equal(Object.keys(failures).sort(), allocating.split(/\s+/).sort());
});

test.run();
