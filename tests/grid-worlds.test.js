/** What a game needs of a grid: reading back, saving, streaming and collision. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, InstanceBuffer, memoryUsage } from '../web/index.js';
import { near, sameBytes, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { ModelledGrid, randomFrame } from './support/worlds.js';

const VALUES = [1, 1, 2, 65535];
const AXES = [0, 1, 2];
const CHUNK = [16, 16, 16];

const triples = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, k) => [...numbers.subarray(3 * k, 3 * k + 3)]);

function* randomWorlds(rounds) {
  for (let seed = 0; seed < 6 * SOAK; seed++) {
    const random = seeded(seed);
    const world = new ModelledGrid(randomFrame(random));
    for (let round = 0; round < rounds; round++) {
      world.editAtRandom(random, VALUES);
      yield { world, grid: world.grid, random, round };
    }
    world.grid.dispose();
  }
}

test('bounds and chunks are those of the filled cells', () => {
  for (const { world, grid } of randomWorlds(25)) {
    const places = Array.from(world.entries(), ([at]) => at);
    const [min, max] = [Math.min, Math.max].map((pick) =>
      AXES.map((k) => places.length && places.map((at) => at[k]).reduce((a, b) => pick(a, b))),
    );
    assert.equal(
      grid.bounds(),
      places.length ? { min, size: max.map((at, k) => at + 1 - min[k]) } : null,
    );
    const chunks = new Set(places.map((at) => at.map((value) => value & ~15).join()));
    assert.equal(triples(grid.chunks()).map(String).sort(), [...chunks].sort());
  }
});

test('copies that take only the changed chunks, at their own pace, stay equal', () => {
  let copies;
  for (const { grid, random, round } of randomWorlds(40)) {
    if (!round)
      copies = [1, 7].map((pace) => ({
        pace,
        seen: 0,
        copy: new CellGrid({ cellSize: grid.cellSize, origin: grid.origin }),
      }));
    for (const each of copies.filter(({ pace }) => !random.below(pace))) {
      for (const min of triples(grid.chunks(each.seen)))
        each.copy.setRegion(min, CHUNK, grid.getRegion(min, CHUNK));
      each.seen = grid.version;
      sameBytes(each.copy.serialize(), grid.serialize());
    }
  }
});

test('only what has changed is listed, and a write that changes nothing is no change', () => {
  const grid = new CellGrid();
  grid.fill([0, 0, 0], [160, 16, 160], 1);
  const { version } = grid;
  grid.set(5, 5, 5, 1);
  assert.equal([grid.version, grid.chunks(version).length], [version, 0]);
  grid.set(17, 0, 0, 2);
  grid.fill([32, 0, 32], CHUNK, 0);
  assert.equal(triples(grid.chunks(version)).sort(), [
    [16, 0, 0],
    [32, 0, 32],
  ]);
  throwsError(() => grid.chunks(grid.version + 1), RangeError, /since/);
});

test('a saved grid opens with every cell', () => {
  for (const { world, grid } of randomWorlds(12)) {
    const loaded = CellGrid.deserialize(grid.serialize());
    assert.equal(
      [loaded.count, loaded.cellSize, loaded.origin],
      [world.cells.size, world.cellSize, world.origin],
    );
    assert.ok([...world.entries()].every(([at, cell]) => loaded.get(...at) === cell));
    loaded.dispose();
  }
});

test('cut, altered, foreign and newer bytes say which they are, and leave nothing behind', () => {
  const grid = new CellGrid();
  grid.setRegion([-2, 0, 0], [4, 1, 1], [1, 2, 3, 4]);
  const [bytes, foreign] = [grid.serialize(), new InstanceBuffer().serialize()];
  const { usedBytes } = memoryUsage();
  const refuses = (given, pattern) =>
    throwsError(() => CellGrid.deserialize(given), RangeError, pattern);
  for (let at = 0; at < bytes.length; at++) {
    refuses(bytes.subarray(0, at), /cut short/);
    refuses(
      bytes.with(at, bytes[at] ^ 16),
      at < 4 ? /not from/ : at < 8 ? /newer/ : at < 12 ? /cut short|past the end/ : /altered/,
    );
  }
  refuses(foreign, /not from/);
  throwsError(() => InstanceBuffer.deserialize(bytes), RangeError, /not from/);
  assert.is(memoryUsage().usedBytes, usedBytes);
});

test('storage follows the data: one layer in any plane, and solid chunks', () => {
  const tiles = Uint16Array.from({ length: 512 * 512 }, (_, i) => 1 + (i % 251));
  const bytesOf = (write) => {
    const [before, grid] = [memoryUsage().usedBytes, new CellGrid()];
    write(grid);
    return [(memoryUsage().usedBytes - before) / grid.count, grid.serialize().length / grid.count];
  };
  for (const axis of AXES) {
    const size = [512, 512, 512].with(axis, 1);
    const min = [0, 0, 0].with(axis, -3);
    assert.ok(bytesOf((grid) => grid.setRegion(min, size, tiles))[0] <= 4);
    const oneByOne = (grid) =>
      [...ModelledGrid.places(min, size)].forEach((at, i) => grid.set(...at, tiles[i]));
    assert.ok(bytesOf(oneByOne)[0] <= 4);
  }
  assert.ok(
    bytesOf((grid) => grid.fill([0, 0, 0], [256, 256, 256], 9)).every((bytes) => bytes < 0.03),
  );
});

/** When a moving box first overlaps a cell that it did not start in, as a share of its way. */
function entryOf(world, at, box, delta) {
  const [low, high] = [world.corner(at), world.corner(at, 1)];
  const times = AXES.map((k) => {
    const [from, to] = [low[k] - box.max[k], high[k] - box.min[k]];
    if (delta[k]) return [from / delta[k], to / delta[k]].sort((a, b) => a - b);
    return from < 0 && to > 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  });
  const [first, last] = [Math.max(...times.map(([t]) => t)), Math.min(...times.map(([, t]) => t))];
  return first >= 0 && first < Math.min(last, 1) ? first : Infinity;
}

test('sweeps match brute force, and a box that is moved to its hit cannot go on', () => {
  let hits = 0;
  for (const { world, grid, random } of randomWorlds(15)) {
    for (let sweep = 0; sweep < 6; sweep++) {
      const min = world.corner(random.vector(-20, 20));
      const box = { min, max: min.map((at) => at + random.between(0, 4)) };
      const delta = world
        .corner(random.vector(-9, 9))
        .map((to, k) => random.pick([0, 1, 2, 2]) * (to - min[k]));
      const isSolid = random.pick([undefined, (cell) => cell !== 1]);
      const solid = [...world.entries()].filter(([, cell]) => isSolid?.(cell) ?? true);
      const first = solid.reduce(
        (least, [at]) => Math.min(least, entryOf(world, at, box, delta)),
        Infinity,
      );
      const hit = grid.sweepBox(box, delta, { isSolid });
      assert.is(hit === null, first === Infinity);
      if (!hit) continue;
      hits++;
      const at = [hit.x, hit.y, hit.z];
      near([hit.fraction, entryOf(world, at, box, delta)], [first, first], 1e-6);
      assert.is(hit.cell, world.get(at));
      const axis = hit.normal.findIndex(Boolean);
      const moved = (corner) => corner.map((value, k) => value + hit.fraction * delta[k]);
      const there = { min: moved(box.min), max: moved(box.max) };
      near(
        (hit.normal[axis] > 0 ? there.min : there.max)[axis],
        world.corner(at, Number(hit.normal[axis] > 0))[axis],
      );
      near(grid.sweepBox(there, delta, { isSolid }).fraction, 0, 1e-6);
    }
  }
  assert.ok(hits > 50, `${hits} hits`);
});

test('isSolid is asked once about each of many values, in the order met, and about none beyond the hit', () => {
  let longest = 0;
  for (let seed = 0; seed < 30 * SOAK; seed++) {
    const [world, random] = [new ModelledGrid(), seeded(seed)];
    const ends = [0, 1].map((end) => random.vector(60 * end - 40, 60 * end - 20));
    const [from, to] = seed % 2 ? ends : ends.reverse();
    const delta = to.map((at, k) => at - from[k]);
    const box = { min: from, max: from.map((at) => at + 3) };
    const entries = new Map();
    for (let k = 0; k < 500; k++) {
      const share = random.next();
      const at = from.map((start, axis) =>
        Math.floor(start + share * delta[axis] + random.between(0, 4)),
      );
      if (world.grid.get(...at)) continue;
      const cell = random.integer(1, 300);
      world.grid.set(...at, cell);
      entries.set(cell, Math.min(entries.get(cell) ?? Infinity, entryOf(world, at, box, delta)));
    }
    const asked = [];
    const isSolid = (cell) => {
      // The library may be used meanwhile.
      world.grid.raycast(from, delta);
      asked.push(cell);
      return cell < 4;
    };
    const hit = world.grid.sweepBox(box, delta, { isSolid });
    const stop = Math.min(...[1, 2, 3].map((cell) => entries.get(cell) ?? Infinity));
    assert.is(hit?.cell, stop < Infinity ? asked.at(-1) : undefined);
    if (hit) near(hit.fraction, stop, 1e-6);
    const times = asked.map((cell) => entries.get(cell));
    assert.ok(times.every((time, k) => time <= Math.min(stop, times[k + 1] ?? 1) + 1e-6));
    assert.is(new Set(asked).size, asked.length);
    assert.ok([...entries].every(([cell, time]) => time >= stop || asked.includes(cell)));
    longest = Math.max(longest, asked.length);
    world.grid.dispose();
  }
  assert.ok(longest > 100, `${longest} values`);
});

test('a long slanting sweep through a full grid finds the one solid cell on its way', () => {
  const [grid, random] = [new CellGrid(), seeded(1)];
  grid.fill([0, 0, 0], [1024, 128, 1024], 1);
  for (let round = 0; round < 50; round++) {
    const step = random.integer(8, 1000);
    const at = [step, Math.floor(step / 8), step];
    grid.set(...at, 2);
    const box = { min: [0, 0, 0], max: [1, 1, 1] };
    const { x, y, z } = grid.sweepBox(box, [8000, 1000, 8000], { isSolid: (cell) => cell === 2 });
    assert.equal([x, y, z], at);
    grid.set(...at, 1);
  }
  grid.dispose();
});

test('touching and sliding are no hit, and a box can leave the cells that it starts in', () => {
  const grid = new CellGrid({ cellSize: [0.1, 0.1, 0.1] });
  grid.fill([-50, 0, -50], [100, 3, 100], 1);
  const standing = { min: [0, 0.3, 0], max: [0.1, 0.5, 0.1] };
  assert.is(grid.sweepBox(standing, [3, 0, 2]), null);
  assert.is(grid.sweepBox(standing, [0, 1, 0]), null);
  assert.is(grid.sweepBox(standing, [0, 0, 0]), null);
  const { fraction, normal, y } = grid.sweepBox(standing, [1, -1, 0]);
  assert.equal([fraction, normal, y], [0, [0, 1, 0], 2]);
  assert.is(grid.sweepBox({ min: [0, 0.25, 0], max: [0.1, 0.5, 0.1] }, [0, 1, 0]), null);
});

test('a walker that is kept in floats neither passes walls nor sinks, nor catches on seams', () => {
  for (const [size, far] of [
    [1, 300],
    [1, 1000],
    [0.1, 1000],
    [0.3, 50_000],
  ]) {
    const [grid, random] = [new CellGrid({ cellSize: [size, size, size] }), seeded(far)];
    grid.fill([far - 9, far - 1, -2], [19, 1, 4], 1);
    grid.fill([far + 9, far, -2], [1, 9, 4], 1);
    const [center, half] = [Float32Array.of(far * size, (far + 2) * size, 0), 0.3 * size];
    for (let step = 0; step < 400; step++) {
      const [axis, wanted] = [step % 2, random.between(0, size / 2) * (step % 2 ? -1 : 1)];
      const [min, max] = [-half, half].map((side) => Array.from(center, (at) => at + side));
      center[axis] +=
        wanted * (grid.sweepBox({ min, max }, [0, 0, 0].with(axis, wanted))?.fraction ?? 1);
    }
    near([center[0] / size - far, center[1] / size - far], [8.7, 0.3], 0.01);
  }
});

test('a flat box is in the cell that owns its plane', () => {
  const grid = new CellGrid();
  grid.fill([-5, 0, 0], [10, 1, 1], 1);
  const fall = (z) => grid.sweepBox({ min: [1, 3, z], max: [1, 4, z] }, [0, -4, 0]);
  assert.equal([fall(0).fraction, fall(0).x, fall(1)], [0.5, 1, null]);
});

test.run();
