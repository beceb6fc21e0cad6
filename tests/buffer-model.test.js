import { test } from 'uvu';
import * as assert from 'uvu/assert';
import fc from 'fast-check';
import { InstanceBuffer } from '../web/index.js';
import { sameBytes, SOAK } from './support/checks.js';
import { Replica } from './support/replica.js';

const LAYOUTS = [{}, { capacity: 40 }, { rotation: true, attributes: { wind: 2 } }];

/** A buffer beside a plain array of entries, each with its floats, layers and id. */
class Pair {
  entries = [];
  dead = [];
  #serial = 0;

  constructor(options) {
    this.buffer = new InstanceBuffer(options);
    this.tail = options.rotation ? [0, 0, 0, 1, 0, 0] : [];
    this.readers = [new Replica(this.buffer), new Replica(this.buffer)];
  }

  fresh(count) {
    return Array.from({ length: count }, () => {
      const x = ++this.#serial;
      return { floats: [x, (x * 37) % 101, 0, 1, 1, 1, 1, 1, 1, 1, ...this.tail], layers: 255 };
    });
  }

  replace(entries) {
    const kept = new Set(entries);
    this.dead.push(...this.entries.filter((entry) => entry.id && !kept.has(entry)));
    this.entries = entries;
  }

  check() {
    const { buffer, entries } = this;
    sameBytes(buffer.pack(), floatsOf(entries));
    assert.equal(
      entries.map((_, i) => buffer.getLayers(i)),
      entries.map(({ layers }) => layers),
    );
    entries.forEach(({ id }, i) => id && assert.is(buffer.indexOf(id), i));
    for (const { id } of this.dead) assert.is(buffer.indexOf(id), -1);
  }
}

const floatsOf = (entries) => new Float32Array(entries.flatMap(({ floats }) => floats));

/** Those that take an index are given a valid one, and skipped while the buffer is empty. */
const ANYTIME = {
  addInstance(pair) {
    const [entry] = pair.fresh(1);
    assert.is(pair.buffer.addInstance(...entry.floats.slice(0, 3)), pair.entries.push(entry) - 1);
  },
  addInstances(pair, n) {
    const added = pair.fresh(n % 90);
    assert.is(pair.buffer.addInstances(floatsOf(added)), pair.entries.length);
    pair.entries.push(...added);
  },
  batchUpdate(pair, n) {
    pair.replace(pair.fresh(n % 150));
    pair.buffer.batchUpdate(pair.entries.map(({ floats: [x, y] }) => ({ x, y })));
  },
  clear(pair, n) {
    if (n % 4) return;
    pair.buffer.clear();
    pair.replace([]);
  },
  sortSpatially(pair) {
    const byX = new Map(pair.entries.map((entry) => [entry.floats[0], entry]));
    pair.buffer.sortSpatially();
    pair.entries = pair.entries.map((_, i) => byX.get(pair.buffer.getInstance(i).x));
    assert.is(new Set(pair.entries).size, byX.size);
  },
  readOften: (pair) => pair.readers[0].check(),
  readSeldom: (pair, n) => n % 3 || pair.readers[1].check(),
};

const WITH_INDEX = {
  setTransform({ buffer, entries }, i, n) {
    buffer.setTransform(i, entries[i].floats[0], n, -n);
    entries[i].floats.splice(1, 2, n, -n);
  },
  setScale({ buffer, entries }, i, n) {
    buffer.setScale(i, 0, -n, n);
    entries[i].floats.splice(3, 3, 0, -n, n);
  },
  setColor({ buffer, entries }, i, n) {
    buffer.setColor(i, n, 2, 3);
    entries[i].floats.splice(6, 4, n, 2, 3, 1);
  },
  setExtras({ buffer, entries, tail }, i, n) {
    if (!tail.length) return;
    buffer.setRotation(i, 0, n + 1, 0, 0);
    buffer.setAttribute(i, 'wind', n, 5);
    entries[i].floats.splice(10, 6, 0, 1, 0, 0, n, 5);
  },
  edit({ buffer, entries }, i, n) {
    const edited = entries.slice(i, i + (n % 70));
    for (const { floats } of edited) floats[9] = n;
    buffer.edit(i, edited.length).set(floatsOf(edited));
  },
  setColumn({ buffer, entries }, i, n) {
    const edited = entries.slice(i, i + (n % 70));
    edited.forEach(({ floats }, k) => floats.splice(3, 3, n, k, 1));
    buffer.setColumn(
      'scale',
      edited.flatMap((_, k) => [n, k, 1]),
      i,
    );
  },
  remove(pair, i) {
    pair.buffer.remove(i);
    pair.replace(pair.entries.toSpliced(i, 1));
  },
  swapRemove(pair, i) {
    pair.buffer.swapRemove(i);
    pair.replace(pair.entries.with(i, pair.entries.at(-1)).slice(0, -1));
  },
  removeMany(pair, i, n) {
    const doomed = Array.from({ length: n % 12 }, (_, k) => (i + k * k * n) % pair.entries.length);
    pair.buffer.removeMany(doomed);
    pair.replace(pair.entries.filter((_, k) => !doomed.includes(k)));
  },
  setLayers({ buffer, entries }, i, n) {
    const { version } = buffer;
    const changed = entries[i].layers !== n % 256;
    buffer.setLayers(i, (entries[i].layers = n % 256));
    assert.is(buffer.version > version, changed);
  },
  idAt({ buffer, entries, dead }, i) {
    for (let k = i; k < Math.min(entries.length, i + 20); k++) {
      const id = buffer.idAt(k);
      assert.ok(
        Number.isSafeInteger(id) && id >= 2 ** 32 && !dead.some((entry) => entry.id === id),
      );
      assert.is((entries[k].id ??= id), id);
    }
  },
};

test('a buffer, its ids and two replicas match a plain model after any sequence of calls', () => {
  const names = fc.constantFrom(...Object.keys({ ...ANYTIME, ...WITH_INDEX }));
  const steps = fc.array(fc.tuple(names, fc.nat(1000), fc.nat(1000)), {
    maxLength: 120,
    size: 'max',
  });
  const property = fc.property(fc.constantFrom(...LAYOUTS), steps, (options, sequence) => {
    const pair = new Pair(options);
    for (const [name, place, n] of sequence) {
      if (name in ANYTIME) ANYTIME[name](pair, n);
      else if (pair.entries.length) WITH_INDEX[name](pair, place % pair.entries.length, n);
      pair.check();
    }
    for (const reader of pair.readers) reader.check();
    pair.buffer.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 120 * SOAK });
});

test('an id never comes back, however often its slot is used', () => {
  const buffer = new InstanceBuffer();
  const ids = new Set();
  for (let round = 0; round < 70_000; round++) {
    ids.add(buffer.idAt(buffer.addInstance(0, 0, 0)));
    buffer.remove(0);
  }
  buffer.idAt(buffer.addInstance(0, 0, 0));
  assert.is(ids.size, 70_000);
  assert.ok([...ids].every((id) => buffer.indexOf(id) === -1));
});

test('an id from one buffer finds nothing in another', () => {
  const [one, other] = [new InstanceBuffer(), new InstanceBuffer()];
  const ids = [one, other].map((buffer) => buffer.idAt(buffer.addInstance(0, 0, 0)));
  assert.equal([other.indexOf(ids[0]), one.indexOf(ids[1])], [-1, -1]);
});

// In quadratic time this would run for hours.
test('half a million instances with ids are added, removed and added again', () => {
  const buffer = new InstanceBuffer();
  const addAll = () =>
    Array.from({ length: 500_000 }, (_, x) => buffer.idAt(buffer.addInstance(x, 0, 0)));
  for (const id of addAll()) buffer.swapRemove(buffer.indexOf(id));
  assert.is(buffer.count, 0);
  assert.ok(addAll().every((id, i) => buffer.indexOf(id) === i));
});

test.run();
