import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { core } from '../../web/core/core.js';
import { InstanceBuffer, memoryUsage, Scatter } from '../../web/index.js';
import { SOAK } from '../support/checks.js';
import { call, CALLS, disposeWorld, makeWorld, snapshot } from '../support/everything.js';
import { AHEAD } from '../support/scenes.js';
import { positionsIn } from '../support/worlds.js';

CALLS['indexList.update'] = ({ occluders }) => [AHEAD, [0, 0, 0], { occluders }];

/** What happens before the call, so that it has all the more to allocate. */
const PREPARATIONS = [
  () => {},
  ({ buffer, grid }) => {
    buffer.setLayers(1, 3);
    buffer.setKind(1, 1);
    buffer.setKind(2, 5);
    for (let i = 1; i < buffer.count; i++) buffer.idAt(i);
    grid.fill([-3, -3, -20], [20, 5, 22], 2);
    grid.set(0, 0, 0, 0);
    // Enough passable values for a sweep to list them.
    grid.setRegion([0, 0, -8], [1, 1, 11], [2, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11]);
  },
  ({ buffer, context }) => {
    buffer.addInstances(Array.from({ length: buffer.count }, (_, i) => ({ z: -i / 2 })));
    context.invalidate();
  },
  // Few enough for the index to follow, and enough in one place to overflow a leaf.
  ({ buffer }) => {
    for (let i = 0; i < 45; i++) buffer.setTransform((4 * i) % buffer.count, 0, 0, -i / 100 - 2.5);
  },
  // The next use is then the first, and builds the index.
  ({ buffer }) => buffer.sortSpatially(),
];

/** Versions and the order of a group may differ between a first attempt and a second. */
function outcome(world, name, result) {
  if (name === 'array.freeElement') world.elements.shift();
  const { buffer, list, indexList, grid, array, group } = world;
  const plain = [Object, Array, Uint32Array].includes(result?.constructor) ? result : null;
  return JSON.stringify([
    [...buffer.pack()],
    [...list.pack()],
    [...indexList.indices(), ...world.kindList.indices()],
    [...array.pack()],
    grid.count,
    positionsIn(group),
    plain,
  ]);
}

/**
 * Fails `failures` allocations from the call's nth on. A call may get by without them, since the
 * spatial index is only a cache. Returns whether it made that many, and whether it threw.
 */
function attempt(name, prepare, count, nth, failures, expected) {
  const world = makeWorld(count);
  prepare(world);
  const before = snapshot(world);
  let [result, error] = [];
  core.ib_heap_fail_after(nth, failures);
  try {
    result = call(world, name);
  } catch (thrown) {
    error = thrown;
  }
  const failed = core.ib_heap_fail_after(-1, 0);
  const label = `${name}, ${failures} from allocation ${nth}`;
  if (error) {
    assert.ok(failed, `${label}: ${error.stack}`);
    assert.instance(error, RangeError, label);
    assert.match(error.message, /^[\w. ]+: out of memory/, `${label}: ${error.message}`);
    assert.is(snapshot(world), before, label);
    result = call(world, name);
  }
  expected.outcome ??= outcome(world, name, result);
  if (failed) assert.is(outcome(world, name, result), expected.outcome, label);
  result?.dispose?.();
  disposeWorld(world);
  assert.is(memoryUsage().usedBytes, 0, `${label} leaked`);
  return { failed, threw: Boolean(error) };
}

test('when allocations fail, a call gives the right answer, or throws, changes nothing and works again', () => {
  const [allocating, throwing] = [new Set(), new Set()];
  for (const count of SOAK > 1 ? [3, 31, 600, 5000] : [600]) {
    for (const name in CALLS) {
      for (const prepare of PREPARATIONS) {
        const expected = {};
        attempt(name, prepare, count, -1, 0, expected);
        for (let nth = 0; attempt(name, prepare, count, nth, 1, expected).failed; nth++) {
          allocating.add(name);
          if (attempt(name, prepare, count, nth, 1e9, expected).threw) throwing.add(name);
        }
      }
    }
  }
  // The calls that need memory: the list guards against a set-up in which some of them do not.
  const needy = `lib.InstanceBuffer InstanceBuffer.fromBytes buffer.addInstance buffer.addInstances
    buffer.batchUpdate buffer.removeMany buffer.idAt buffer.setLayers buffer.sortSpatially
    lib.DynamicFloatArray array.allocElement array.sort lib.DrawList list.update indexList.update
    lib.Occluders lib.CellGrid grid.set grid.fill grid.setRegion grid.getRegion lib.InstancedRenderContext
    context.renderInstanced context.renderVolumeInstanced context.renderVisibleInstanced
    buffer.restore placedOccluders.add InstanceBuffer.deserialize buffer.addColumns buffer.resize buffer.queryBox buffer.querySphere
    buffer.queryFrustum buffer.nearest buffer.raycastAll threeMesh.update
    buffer.setKind kindList.update kindList.level occluders.add occluders.image grid.chunks
    CellGrid.deserialize grid.sweepBox adapter.CellGridMesh gridMesh.update
    buffer.emit trees.pack lib.Scatter scatter.refresh scatter.serialize scatter.restore`.split(
    /\s+/,
  );
  assert.equal([...throwing].sort(), needy.sort());
  assert.equal(
    [...allocating.keys()].filter((name) => !throwing.has(name)),
    ['buffer.raycast'],
  );
});

test('a wood that streams, is felled and is refreshed through failing allocations loses nothing', () => {
  const walk = (failing) => {
    const trees = new InstanceBuffer({ rotation: true });
    let density = 0.2;
    const options = {
      spacing: 1,
      radius: 15,
      density: () => density,
      kinds: [{ kind: 1 }, { layers: 1 }],
    };
    const wood = new Scatter(trees, options);
    let refusals = 0;
    const retry = (action) => {
      for (let nth = 0; ; nth = (nth + 1) % 9) {
        core.ib_heap_fail_after(failing ? nth : -1, 1e9);
        try {
          return action();
        } catch (error) {
          assert.match(error.message, /out of memory/);
          refusals++;
        } finally {
          core.ib_heap_fail_after(-1, 0);
        }
      }
    };
    for (const x of [0, 20, 90, 0]) {
      retry(() => wood.update([x, 0, 0], { maxMilliseconds: Infinity }));
      trees.removeMany(trees.querySphere([x, 0, 5], 4));
      density += 0.2;
      core.ib_heap_fail_after(failing ? 2 : -1, 1e9);
      try {
        wood.refresh();
      } catch {
        // The next update finishes it.
        refusals++;
      }
      retry(() => wood.update([x, 0, 0], { maxMilliseconds: Infinity }));
    }
    const rows = Array.from({ length: trees.count }, (_, i) =>
      JSON.stringify([trees.getInstance(i), trees.getKind(i)]),
    );
    const outcome = [rows.sort(), retry(() => wood.serialize())];
    trees.dispose();
    assert.is(memoryUsage().usedBytes, 0);
    return { outcome, refusals };
  };
  const [smooth, failing] = [walk(false), walk(true)];
  assert.ok(failing.refusals > 20 && !smooth.refusals);
  assert.equal(failing.outcome, smooth.outcome);
});

test.run();
