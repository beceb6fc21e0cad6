import prand from 'pure-rand';

/** Seeded numbers, the same in every engine. */
export function seeded(seed) {
  const generator = prand.xoroshiro128plus(seed);
  generator.unsafeJump();
  const next = () => (generator.unsafeNext() >>> 0) / 2 ** 32;
  const between = (min, max) => min + next() * (max - min);
  const below = (count) => Math.floor(next() * count);
  return {
    next,
    between,
    below,
    integer: (min, max) => min + below(max - min + 1),
    pick: (items) => items[below(items.length)],
    vector: (min, max) => [between(min, max), between(min, max), between(min, max)],
  };
}
