import { median } from 'd3-array';
import { Bench } from 'tinybench';

/** A shared machine's speed drifts, so the sides take turns. */
const ROUNDS = 5;

/** Milliseconds for each of some runs. `before` is not timed. */
function sample({ run, before, samples = 3, warmups = 1 }) {
  const bench = new Bench({
    time: 0,
    iterations: samples,
    warmup: warmups > 0,
    warmupTime: 0,
    warmupIterations: warmups,
    throws: true,
  });
  // tinybench calls a task once as it is added, to see whether it is async.
  let added = false;
  bench.add('row', () => void (added && run()), { beforeEach: before });
  added = true;
  return bench.runSync()[0].result.latency.samples;
}

/** For each job, the median and the median distance from it. */
export function time(jobs, rounds = ROUNDS) {
  globalThis.gc();
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++)
    jobs.forEach((job, k) => times[k].push(...sample(job)));
  return times.map((samples) => {
    const middle = median(samples);
    return { median: middle, spread: median(samples, (each) => Math.abs(each - middle)) };
  });
}

/** Times us and each peer, and compares us with the fastest. A row with no target only informs. */
export function race(work, target, job, peers, rounds = ROUNDS) {
  const [ours, ...others] = time([job, ...Object.values(peers)], rounds);
  const theirs = others.reduce((a, b) => (b.median < a.median ? b : a));
  const peer = Object.keys(peers)[others.indexOf(theirs)];
  return { kind: 'race', work, target, peer, theirs, ours, ratio: theirs.median / ours.median };
}

/** Times a job against one of our own. It may take `limit` times as long, if there is a limit. */
export function overhead(work, limit, job, peer, baseline) {
  const [ours, theirs] = time([job, baseline]);
  return { kind: 'overhead', work, limit, peer, ours, theirs, value: ours.median / theirs.median };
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
