/** Runs each suite in a fresh Node process and a fresh Chromium, one at a time. */
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { babylonPath, loadBabylonArray } from '../support/babylon.js';
import { launchChromium, ROOT, serve } from '../support/browser.js';
import { bundleBytes } from './bundle-size.js';
import { budget } from './measure.js';
import { describeRow } from './report.js';

const suitePath = (name) => `${ROOT}tests/bench/suites/${name}.js`;

function inNode(suite) {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), suite];
  return JSON.parse(execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] }));
}

async function inChromium(suite, machine) {
  const options = { bundle: true, format: 'esm', write: false };
  const [{ text }] = buildSync({ entryPoints: [suitePath(suite)], ...options }).outputFiles;
  // Isolation makes the clock fine enough.
  const server = await serve(
    ROOT,
    { '/': '<!doctype html>', '/suite.js': text },
    { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  );
  const browser = await launchChromium(['--js-flags=--expose-gc']);
  try {
    machine.chromium = browser.version();
    const page = await browser.newPage();
    await page.goto(server.url);
    if (suite === 'array') await page.addScriptTag({ path: babylonPath });
    return await page.evaluate(async () => {
      const { rows } = await import('/suite.js');
      return [...rows({ BabylonArray: globalThis.BABYLON?.DynamicFloatArray })];
    });
  } finally {
    await browser.close();
    server.close();
  }
}

async function runAll() {
  const { SUITES = '', ENGINES = '', SAVE } = process.env;
  if (SAVE && (SUITES || ENGINES)) throw new Error('SAVE needs every suite, in both engines');
  const machine = {
    cpu: `${cpus().length} cores of ${cpus()[0].model}`,
    node: process.versions.node,
  };
  const results = [];
  const record = (engine, rows) => {
    for (const row of rows) {
      console.log(engine.padEnd(9) + describeRow(row));
      results.push({ engine, ...row });
    }
  };
  for (const file of readdirSync(`${ROOT}tests/bench/suites`)) {
    const suite = file.replace('.js', '');
    if (!suite.match(SUITES)) continue;
    const { needsBrowser } = await import(suitePath(suite));
    if ('node'.match(ENGINES) && !needsBrowser) record('Node', inNode(suite));
    if ('chromium'.match(ENGINES)) record('Chromium', await inChromium(suite, machine));
  }
  record('Node', [
    budget('download: minified and gzipped, with the wasm', bundleBytes() / 1000, 64, 'KB'),
  ]);
  if (SAVE) await (await import('./save.js')).save(results, machine);
}

const suite = process.argv[2];
if (suite) {
  const { rows } = await import(suitePath(suite));
  console.log(JSON.stringify([...rows({ BabylonArray: suite === 'array' && loadBabylonArray() })]));
} else {
  await runAll();
}
