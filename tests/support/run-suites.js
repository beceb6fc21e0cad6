/** Runs each suite in the given folders in its own process, and so with its own wasm heap; a few at a time. */
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { SOAK } from './checks.js';

/** Some suites fill a heap of 2 GiB. */
const MOST_AT_ONCE = 4;

/** ONLY is a pattern for their paths. */
const isWanted = (path) => path.endsWith('.test.js') && path.match(process.env.ONLY ?? '');
const waiting = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter(isWanted);

let [passed, failed] = [0, 0];

async function runSuite(path) {
  const started = Date.now();
  const limits = { timeout: Math.min(5 * SOAK, 30) * 60_000, maxBuffer: Infinity };
  const [error, ...printed] = await new Promise((resolve) =>
    execFile(process.execPath, [...process.execArgv, path], limits, (...outcome) =>
      resolve(outcome),
    ),
  );
  const output = stripVTControlCharacters(printed.join(''));
  const tally = (label) => Number(output.match(`${label}:\\s+(\\d+)`)?.[1] ?? 0);
  // uvu also exits with 0 when it skips a test, or when one never settles.
  const sound = !error && tally('Passed') > 0 && !tally('Skipped');
  passed += tally('Passed');
  if (!sound) failed += Math.max(1, tally('Total') - tally('Passed'));
  const seconds = ((Date.now() - started) / 1000).toFixed(1);
  console.log(
    sound ? `ok    ${path} (${tally('Passed')} in ${seconds} s)` : `FAIL  ${path}\n${output}`,
  );
}

async function takeSuites() {
  while (waiting.length) await runSuite(waiting.shift());
}

await Promise.all(
  Array.from({ length: Math.min(availableParallelism(), MOST_AT_ONCE) }, takeSuites),
);
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed || !passed ? 1 : 0);
