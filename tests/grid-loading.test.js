/** Grid bytes from another writer, who may be careless, and the limit on what they may take. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, memoryUsage } from '../web/index.js';
import { sameBytes, SOAK, throwsError } from './support/checks.js';
import { forged } from './support/forged.js';
import { seeded } from './support/random.js';
import { ModelledGrid } from './support/worlds.js';

const HEADER = new CellGrid().serialize().subarray(0, 72);
const LITERAL = 0x8000;
const SOLID = [4096, 1];
/** Two opposite corners: 24 bytes in all, which take 8 KB of the heap. */
const CORNERS = [1, 1, 4094, 0, 1, 2];

/** Each chunk is its lowest cell, and the words of its runs. */
function gridBytes(chunks, count = chunks.length) {
  const length = chunks.reduce((sum, [, runs]) => sum + 12 + 2 * runs.length, HEADER.length);
  return forged(new Uint8Array(Math.ceil(length / 16) * 16), (bytes) => {
    bytes.set(HEADER);
    bytes.writeUInt32LE(bytes.length, 8);
    bytes.writeUInt32LE(count, 16);
    let at = HEADER.length;
    for (const [place, runs] of chunks) {
      for (const value of place) at = bytes.writeInt32LE(value, at);
      for (const word of runs) at = bytes.writeUInt16LE(word, at);
    }
  });
}

const manyChunks = (length, runs) =>
  Array.from({ length }, (_, k) => [[16 * (k % 512), 0, 16 * (k >> 9)], runs]);

/** Returns by how much the heap grew. */
function refuses(bytes, pattern, options) {
  const before = memoryUsage();
  throwsError(() => CellGrid.deserialize(bytes, options), RangeError, pattern);
  assert.is(memoryUsage().usedBytes, before.usedBytes);
  return memoryUsage().heapBytes - before.heapBytes;
}

test('a fault at the end of bytes that would fill the heap is found before the heap grows', () => {
  const chunks = manyChunks(250_000, CORNERS);
  const far = [0, 0, 1 << 20];
  for (const last of [
    [far, [4096, 0]],
    [far, [4095, 1, 2, 1]],
    [far, [0, 1, ...SOLID]],
    [far, [LITERAL + 4096, 1]],
    [[1, 0, 1 << 20], SOLID],
    [[0, 0, 1 << 23], SOLID],
  ]) {
    assert.is(refuses(gridBytes([...chunks, last]), /altered/), 0);
  }
  for (const count of [chunks.length + 1, chunks.length - 1, 2 ** 32 - 1])
    assert.is(refuses(gridBytes(chunks, count), /altered/), 0);
});

test('sound bytes that cannot fit, or that have a chunk twice, are refused before any is built', () => {
  const chunks = manyChunks(270_000, CORNERS);
  const bytes = gridBytes(chunks);
  assert.is(refuses(bytes, /more than maxBytes, 50000000/, { maxBytes: 5e7 }), 0);
  assert.is(refuses(bytes, /out of memory/), 0);
  const twice = gridBytes([...chunks.slice(0, 50_000), chunks[0]]);
  assert.ok(refuses(twice, /altered/) < 3 * twice.length);
  refuses(gridBytes([chunks[0], chunks[0]]), /altered/);
});

test('chunks open in any order, and with a run for each cell', () => {
  const cells = Uint16Array.from({ length: 4096 }, (_, i) => i % 5);
  const runs = [...cells].flatMap((cell) => [1, cell]);
  const chunks = manyChunks(20, runs).reverse();
  const expected = new CellGrid();
  for (const [place] of chunks) expected.setRegion(place, [16, 16, 16], cells);
  sameBytes(CellGrid.deserialize(gridBytes(chunks)).serialize(), expected.serialize());
});

test('maxBytes refuses a grid that takes more, and opens one that takes somewhat less', () => {
  const samples = [
    gridBytes([]),
    ...[SOLID, CORNERS].map((runs) => gridBytes(manyChunks(3000, runs))),
  ];
  samples.push(
    gridBytes(manyChunks(500, SOLID).map(([at, runs]) => [at.map((x) => 16 * x), runs])),
  );
  for (let seed = 0; seed < 20 * SOAK; seed++) {
    const [world, random] = [new ModelledGrid(), seeded(seed)];
    for (let edit = 0; edit < 10; edit++) world.editAtRandom(random, [1, 1, 2]);
    samples.push(world.grid.serialize());
    world.grid.dispose();
  }
  for (const bytes of samples) {
    const before = memoryUsage().usedBytes;
    const grid = CellGrid.deserialize(bytes);
    const taken = memoryUsage().usedBytes - before;
    const whole = grid.serialize();
    grid.dispose();
    refuses(bytes, /more than maxBytes/, { maxBytes: taken - 1 });
    const opened = CellGrid.deserialize(bytes, { maxBytes: 1.25 * taken + 4000 });
    sameBytes(opened.serialize(), whole);
    opened.dispose();
  }
});

test.run();
