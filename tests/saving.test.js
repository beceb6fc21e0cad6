import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, InstanceBuffer, memoryUsage } from '../web/index.js';
import { expectedLevels } from './support/brute-force.js';
import { sameBytes, SOAK, throwsError } from './support/checks.js';
import { checksumOf as checksum } from '../web/core/checksum.js';
import { forged } from './support/forged.js';
import { seeded } from './support/random.js';
import { Replica } from './support/replica.js';
import {
  bufferOf,
  CUBE,
  editAtRandom,
  line,
  ORIGIN,
  randomBuffer,
  randomCamera,
} from './support/scenes.js';

const { deserialize } = InstanceBuffer;

function sample() {
  const buffer = line(9, {
    rotation: true,
    attributes: { wind: 2, größe: { size: 1, type: 'uint32' } },
  });
  buffer.setLayers(1, 0);
  const ids = [2, 7, 4].map((i) => buffer.idAt(i));
  buffer.swapRemove(4);
  return { buffer, ids, bytes: buffer.serialize() };
}

test('the checksum is XXH32', () => {
  assert.is(checksum(Uint8Array.from({ length: 48 }, (_, i) => i)), 0xafabf406);
});

test('all that a buffer holds comes back, from any view of the bytes', () => {
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = seeded(seed);
    const buffer = randomBuffer(random, ORIGIN);
    const ids = [];
    for (let edit = random.below(30); edit; edit--) {
      editAtRandom(random, buffer, ORIGIN);
      if (buffer.count) ids.push(buffer.idAt(random.below(buffer.count)));
    }
    const bytes = buffer.serialize();
    const copy = deserialize(
      random.pick([bytes, bytes.buffer, Uint8Array.from([0, ...bytes]).subarray(1)]),
    );
    assert.equal(copy.drawInfo(), buffer.drawInfo());
    sameBytes(copy.toBytes(), buffer.toBytes());
    sameBytes(copy.getColumn('layers'), buffer.getColumn('layers'));
    sameBytes(copy.serialize(), bytes);
    assert.equal(
      ids.map((id) => copy.indexOf(id)),
      ids.map((id) => buffer.indexOf(id)),
    );
    for (const each of [buffer, copy]) each.dispose();
  }
});

test('restore brings back all that was saved, and lists and copies follow', () => {
  for (let seed = 0; seed < 30 * SOAK; seed++) {
    const random = seeded(seed);
    const buffer = randomBuffer(random, ORIGIN);
    const [list, replica, view] = [
      new DrawList(buffer, CUBE),
      new Replica(buffer),
      randomCamera(random),
    ];
    const [saves, ids] = [[], []];
    for (let round = 0; round < 6; round++) {
      saves.push({ bytes: buffer.serialize(), places: ids.map((id) => buffer.indexOf(id)) });
      for (let edit = random.below(6); edit; edit--) {
        editAtRandom(random, buffer, ORIGIN);
        if (buffer.count && random.below(2)) ids.push(buffer.idAt(random.below(buffer.count)));
        if (buffer.count && !random.below(4)) buffer.setKind(random.below(buffer.count), 3);
      }
      list.update(view.matrix);
      replica.check();
      if (random.below(3) === 0) continue;
      const { bytes, places } = random.pick(saves);
      buffer.restore(random.pick([bytes, Uint8Array.from([0, ...bytes]).subarray(1)]));
      sameBytes(buffer.serialize(), bytes);
      assert.equal(
        ids.map((id) => buffer.indexOf(id)),
        ids.map((_, k) => places[k] ?? places[ids.indexOf(ids[k])] ?? -1),
      );
      list.update(view.matrix);
      assert.equal([[...list.indices()]], expectedLevels(buffer, CUBE, {}, view));
      replica.check();
    }
    for (const each of [buffer, list]) each.dispose();
  }
});

test('restore refuses another layout and bad bytes, and changes nothing', () => {
  const { buffer, bytes, ids } = sample();
  const { version } = buffer;
  const others = [
    {},
    { attributes: { turn: 4, wind: 2, größe: { size: 1, type: 'uint32' } } },
    { rotation: true, attributes: { wind: 2, größe: 1 } },
    { rotation: true, attributes: { gust: 2, größe: { size: 1, type: 'uint32' } } },
  ];
  for (const options of others)
    throwsError(() => buffer.restore(line(2, options).serialize()), RangeError, /another layout/);
  throwsError(() => buffer.restore(bytes.subarray(0, -1)), RangeError, /cut short/);
  const renamed = bytes.with(Buffer.from(bytes).indexOf('wind'), 'k'.charCodeAt(0));
  throwsError(() => buffer.restore(renamed), RangeError, /altered/);
  const namedTwice = forged(bytes, (copy) => copy.writeUInt32LE(2, copy.length - 24));
  throwsError(() => buffer.restore(namedTwice), RangeError, /altered/);
  sameBytes(buffer.serialize(), bytes);
  assert.equal([buffer.version, buffer.indexOf(ids[1])], [version, 7]);
});

test('any name that a buffer takes is saved and loaded', () => {
  const attributes = { 7: 1, 'wind-x': 2, '"[{,\\': 1, ['[{,'.repeat(500)]: 3 };
  for (let k = 0; k < 46; k++) attributes[`a${k}`] = 1;
  const buffer = line(2, { attributes });
  assert.equal(deserialize(buffer.serialize()).drawInfo(), buffer.drawInfo());
});

test('dead ids stay dead, and those made after saving find nothing in the loaded buffer', () => {
  const { buffer, ids, bytes } = sample();
  const copy = deserialize(bytes);
  const [later, own] = [buffer, copy].map((each) => {
    each.remove(2);
    return [0, 1, 2, 3].map((i) => each.idAt(i));
  });
  assert.equal(
    [ids[0], ids[2], ...later].map((id) => copy.indexOf(id)),
    Array(6).fill(-1),
  );
  assert.equal(
    [...own, ids[1]].map((id) => copy.indexOf(id)),
    [0, 1, 2, 3, 6],
  );
});

test('cut, altered, foreign and newer bytes each say so, and allocate nothing', () => {
  const { buffer, bytes } = sample();
  const usage = memoryUsage();
  const refused = (bad, why) => throwsError(() => deserialize(bad), RangeError, why);
  for (let length = 0; length < bytes.length; length++)
    refused(bytes.subarray(0, length), /cut short/);
  for (let at = 0; at < bytes.length; at++) {
    refused(
      bytes.with(at, bytes[at] ^ 0x10),
      at < 4 ? /not from serialize/ : at < 8 ? /newer/ : /altered/,
    );
  }
  refused(buffer.toBytes().subarray(8), /fromBytes/);
  refused(Uint8Array.from([...bytes, 0]), /altered/);
  refused(
    forged(bytes, (copy) => copy.writeUInt32LE(2 ** 32 - 1, 20)),
    /altered/,
  );
  refused(
    forged(bytes, (copy) => copy.write('"size":3', copy.indexOf('"size":2'))),
    /altered/,
  );
  refused(
    forged(bytes, (copy) => copy.write('"sx"  ', copy.indexOf('"wind"'))),
    /altered/,
  );
  assert.equal(memoryUsage(), usage);
});

test('forged bytes with a right checksum give an error or a sound buffer, and leak nothing', () => {
  const { bytes } = sample();
  const random = seeded(1);
  const { usedBytes } = memoryUsage();
  let [loaded, refused] = [0, 0];
  for (let round = 0; round < 2000 * SOAK; round++) {
    const at = random.pick([random.integer(4, 40), bytes.length / 4 - random.integer(1, 8)]);
    const value = random.pick([0, 1, 7, 8, 64, 2 ** 27, 2 ** 31, 2 ** 32 - 1]);
    try {
      const copy = deserialize(forged(bytes, (each) => each.writeUInt32LE(value, 4 * at)));
      for (let i = 0; i < copy.count; i++) assert.is(copy.indexOf(copy.idAt(i)), i);
      copy.dispose();
      loaded++;
    } catch (error) {
      assert.match(String(error), /^RangeError: InstanceBuffer.deserialize: the bytes/);
      refused++;
    }
  }
  assert.ok(loaded > 100 && refused > 100 && memoryUsage().usedBytes <= usedBytes);
});

test('50,000 rotated instances, some hidden, load with no options', () => {
  const buffer = bufferOf(
    Array.from({ length: 50_000 }, (_, x) => ({ x, qy: x })),
    { rotation: true },
  );
  buffer.setColumn('layers', new Uint8Array(1000), 500);
  const copy = deserialize(buffer.serialize());
  assert.equal([copy.count, copy.querySphere(ORIGIN, Infinity).length], [50_000, 49_000]);
  assert.equal(copy.getInstance(49_999), buffer.getInstance(49_999));
});

test.run();
