/** Runs each suite in the given folders in its own process, and so with its own wasm heap. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { SOAK } from './checks.js';

/** ONLY is a pattern for their paths. */
const isWanted = (file) => file.endsWith('.test.js') && file.match(process.env.ONLY ?? '');

let [passed, failed] = [0, 0];
for (const folder of process.argv.slice(2)) {
  for (const path of readdirSync(folder)
    .map((name) => `${folder}/${name}`)
    .filter(isWanted)) {
    const started = Date.now();
    const run = spawnSync(process.execPath, [...process.execArgv, path], {
      encoding: 'utf8',
      timeout: Math.min(4 * SOAK, 30) * 60_000,
    });
    const output = stripVTControlCharacters(run.stdout + run.stderr);
    const tally = (label) => Number(output.match(`${label}:\\s+(\\d+)`)?.[1] ?? 0);
    // uvu also exits with 0 when it skips a test, or when one never settles.
    const sound = run.status === 0 && tally('Passed') > 0 && !tally('Skipped');
    passed += tally('Passed');
    if (!sound) failed += Math.max(1, tally('Total') - tally('Passed'));
    const seconds = ((Date.now() - started) / 1000).toFixed(1);
    console.log(
      sound ? `ok    ${path} (${tally('Passed')} in ${seconds} s)` : `FAIL  ${path}\n${output}`,
    );
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed || !passed ? 1 : 0);
