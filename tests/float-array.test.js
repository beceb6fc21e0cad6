import { test } from 'uvu';
import * as assert from 'uvu/assert';
import fc from 'fast-check';
import { DynamicFloatArray } from '../web/index.js';
import { SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';

function arrayOf(values) {
  const array = new DynamicFloatArray(2);
  const elements = values.map((value, i) => {
    const element = array.allocElement();
    array.buffer.set([value, i], element.offset);
    return element;
  });
  return { array, elements };
}

test('it grows from an initial count of 0 or 1', () => {
  for (const initial of [0, 1]) {
    const array = new DynamicFloatArray(4, initial);
    assert.equal([array.totalElementCount, array.buffer.length], [initial, 4 * initial]);
    assert.equal(
      [0, 1, 2].map(() => array.allocElement().offset),
      [0, 4, 8],
    );
    assert.ok(array.buffer.length >= 12 && array.buffer.every((value) => value === 0));
  }
});

test('a freed or foreign element is refused, and touches nobody', () => {
  const {
    array,
    elements: [first],
  } = arrayOf([1]);
  array.freeElement(first);
  const second = array.allocElement();
  throwsError(() => first.offset, RangeError, /freed/);
  throwsError(() => array.freeElement(first), RangeError, /freed already/);
  throwsError(() => arrayOf([1]).array.freeElement(second), RangeError, /another array/);
  throwsError(() => array.freeElement({ offset: 0 }), TypeError, /allocElement/);
  assert.equal([array.usedElementCount, second.offset], [1, 0]);
});

test('it sorts by offset 0, stably, with NaN last and -0 equal to 0', () => {
  const values = [NaN, 0, 5, -0, -Infinity, 0, -NaN, -1e-40, Infinity, 5];
  const cases = [
    [true, [4, 7, 1, 3, 5, 2, 9, 8, 0, 6]],
    [false, [8, 2, 9, 1, 3, 5, 7, 4, 0, 6]],
  ];
  for (const [sortingAscending, order] of cases) {
    const { array, elements } = arrayOf(values);
    assert.is(Object.assign(array, { compareValueOffset: 0, sortingAscending }).sort(), true);
    assert.equal(
      order.map((i) => elements[i].offset / 2),
      [...order.keys()],
    );
  }
});

test('a bad sort offset changes nothing, not even by packing', () => {
  const { array, elements } = arrayOf([3, 2, 1]);
  array.freeElement(elements[0]);
  throwsError(() => array.sort(), TypeError, /compareValueOffset.*null/);
  for (array.compareValueOffset of [-1, 2, 0.5, NaN]) throwsError(() => array.sort(), RangeError);
  assert.is(elements[2].offset, 4);
});

test('with everything freed it packs to an empty view, and keeps its capacity', () => {
  const { array, elements } = arrayOf([1, 2, 3]);
  elements.forEach((element) => array.freeElement(element));
  assert.equal([array.pack().length, array.freeElementCount], [0, 3]);
});

test('it matches a plain model after any sequence of calls', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('alloc', 'free', 'pack', 'sort'), fc.nat(999)), {
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(
    fc.constantFrom(1, 2, 3, 4, 7, 9, 12, 13, 17, 100),
    steps,
    (stride, sequence) => {
      const array = new DynamicFloatArray(stride, stride % 3);
      const random = seeded(stride);
      const live = [];
      const offsets = () => live.map(({ element }) => element.offset);
      let freed = 0;
      for (const [name, n] of sequence) {
        for (let left = name === 'alloc' ? n % 90 : 0; left; left--) {
          const element = array.allocElement();
          const floats = array.buffer.subarray(element.offset, element.offset + stride);
          assert.ok(floats.every((value) => value === 0));
          floats.forEach((_, k) => (floats[k] = random.integer(-40, 40) / 3));
          live.push({ element, floats: floats.join() });
        }
        for (
          let left = name === 'free' ? Math.min(n % 70, live.length) : 0;
          left;
          left--, freed++
        ) {
          array.freeElement(live.splice(random.below(live.length), 1)[0].element);
        }
        if (name === 'pack' || name === 'sort') {
          const before = offsets();
          assert.is(array.pack().length, live.length * stride);
          assert.ok(offsets().filter((offset, i) => offset !== before[i]).length <= freed);
          assert.ok(offsets().every((offset) => offset < live.length * stride));
          freed = 0;
        }
        if (name === 'sort') {
          Object.assign(array, { compareValueOffset: n % stride, sortingAscending: n < 500 });
          const key = ({ element }) =>
            array.buffer[element.offset + (n % stride)] * (n < 500 ? 1 : -1);
          live.sort((a, b) => key(a) - key(b) || a.element.offset - b.element.offset);
          array.sort();
          assert.equal(
            offsets(),
            live.map((_, i) => i * stride),
          );
        }
        assert.equal(
          offsets().map((at) => array.buffer.subarray(at, at + stride).join()),
          live.map(({ floats }) => floats),
        );
        assert.equal(
          [array.usedElementCount, live.length + array.freeElementCount],
          [live.length, array.buffer.length / stride],
        );
      }
      array.dispose();
    },
  );
  fc.assert(property, { seed: 2, numRuns: 60 * SOAK });
});

test('half a million elements are allocated, freed and allocated again', () => {
  const array = new DynamicFloatArray(1);
  const allocate = () => Array.from({ length: 500_000 }, () => array.allocElement());
  for (const element of allocate()) array.freeElement(element);
  const total = array.totalElementCount;
  assert.is(new Set(allocate().map(({ offset }) => offset)).size, 500_000);
  assert.is(array.totalElementCount, total);
});

test.run();
