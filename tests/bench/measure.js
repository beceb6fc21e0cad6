import { Bench } from 'tinybench';

/** Milliseconds: the median, and the median distance from it. */
export function time({ run, before, samples = 15, warmups = 5 }) {
  globalThis.gc?.();
  const bench = new Bench({
    time: 0,
    iterations: samples,
    warmupTime: 0,
    warmupIterations: warmups,
    throws: true,
  });
  // The first call to `run` is the library's own look at whether it is async.
  before?.();
  bench.add('row', () => void run(), { beforeEach: before });
  const { p50, mad } = bench.runSync()[0].result.latency;
  return { median: p50, spread: mad };
}

/** Times us and each peer, and compares us with the fastest. A row with no target only informs. */
export function race(work, target, ours, peers) {
  const [[peer, theirs]] = Object.entries(peers)
    .map(([name, job]) => [name, time(job)])
    .sort((a, b) => a[1].median - b[1].median);
  const us = time(ours);
  return { kind: 'race', work, target, peer, theirs, ours: us, ratio: theirs.median / us.median };
}

/** A figure that must not pass `limit`, if there is one. */
export function budget(work, value, limit, unit) {
  return { kind: 'budget', work, value, limit, unit };
}

export function agree(condition, what) {
  if (!condition) throw new Error(`The two sides disagree about ${what}`);
}

export function sameItems(a, b) {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}
