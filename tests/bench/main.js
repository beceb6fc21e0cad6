/** Runs each suite in a fresh Node process and a fresh Chromium, one at a time. */
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { babylonPath, loadBabylonArray } from '../support/babylon.js';
import { launchChromium, ROOT, serve, WITH_WEBGPU } from '../support/browser.js';
import { bundleBytes } from './bundle-size.js';
import { budget } from './measure.js';
import { describeRow } from './report.js';

/** Each suite's last results in this checkout, so that one can be run again and saved with the rest. */
const LATEST = `${ROOT}tests/build/bench.json`;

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
  const browser = await launchChromium([
    '--js-flags=--expose-gc',
    '--enable-precise-memory-info',
    ...(suite.endsWith('webgpu') ? WITH_WEBGPU : []),
  ]);
  try {
    machine.chromium = browser.version();
    const page = await browser.newPage();
    await page.goto(server.url);
    if (suite === 'array') await page.addScriptTag({ path: babylonPath });
    return await page.evaluate(async () => {
      const { rows } = await import('/suite.js');
      return Array.fromAsync(rows({ BabylonArray: globalThis.BABYLON?.DynamicFloatArray }));
    });
  } finally {
    await browser.close();
    server.close();
  }
}

async function runAll() {
  const { SUITES = '', ENGINES = '', SAVE } = process.env;
  const latest = existsSync(LATEST) ? JSON.parse(readFileSync(LATEST)) : { machine: {}, rows: {} };
  const machine = Object.assign(latest.machine, {
    cpu: `${cpus().length} cores of ${cpus()[0].model}`,
    node: process.versions.node,
  });
  const record = (suite, engine, rows) => {
    for (const row of rows) console.log(engine.padEnd(9) + describeRow(row));
    latest.rows[`${suite} in ${engine}`] = rows.map((row) => ({ engine, ...row }));
    mkdirSync(dirname(LATEST), { recursive: true });
    writeFileSync(LATEST, JSON.stringify(latest));
  };
  const runs = [];
  for (const file of readdirSync(`${ROOT}tests/bench/suites`)) {
    const suite = file.replace('.js', '');
    const { needsBrowser } = await import(suitePath(suite));
    for (const engine of needsBrowser ? ['Chromium'] : ['Node', 'Chromium']) {
      runs.push(`${suite} in ${engine}`);
      if (!suite.match(SUITES) || !engine.toLowerCase().match(ENGINES)) continue;
      record(suite, engine, engine === 'Node' ? inNode(suite) : await inChromium(suite, machine));
    }
  }
  const downloads = [
    ['InstanceBuffer alone', "{ InstanceBuffer } from './web/index.js'", null],
    ['all of the main entry', "* from './web/index.js'", 104],
    ['InstanceBufferMesh alone', "{ InstanceBufferMesh } from './web/three.js'", 115],
    ['all of the three.js entry', "* from './web/three.js'", 152],
  ].map(([what, exported, limit]) =>
    budget(`download of ${what}, with the wasm`, bundleBytes(exported) / 1024, limit, 'KiB'),
  );
  record('download', 'Node', downloads);
  if (!SAVE) return;
  const results = [...runs, 'download in Node'].flatMap((run) => {
    if (latest.rows[run]) return latest.rows[run];
    throw new Error(`SAVE needs every suite, and ${run} has not been run here`);
  });
  await (await import('./save.js')).save(results, machine);
}

const suite = process.argv[2];
if (suite) {
  const { rows } = await import(suitePath(suite));
  console.log(JSON.stringify([...rows({ BabylonArray: suite === 'array' && loadBabylonArray() })]));
} else {
  await runAll();
}
