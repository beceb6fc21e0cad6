/** Runs the core suites in WebKit, each bundled and in a fresh page. */
import { build } from 'esbuild';
import { readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT, serve } from '../support/browser.js';
import { launchWebkit } from '../support/webkit.js';

/** These force garbage collection, start a process, or load Babylon.js or a bundler through Node. */
const NEED_NODE = ['lifetime', 'other-process', 'babylon-array', 'three-bundles'];

const files = { '/': '<!doctype html>' };
let server, browser;
test.before(async () => ([server, browser] = [await serve(ROOT, files), await launchWebkit()]));
test.after(() => browser?.close().finally(server.close));

/** Returns what the program prints, once that matches `last`. */
async function runBundled(source, last) {
  const { outputFiles } = await build({
    ...source,
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
    inject: [`${ROOT}tests/webkit/node-globals.js`],
  });
  const path = `/bundle-${Object.keys(files).length}.js`;
  files[path] = outputFiles[0].text;
  const page = browser.newPage();
  const printed = [];
  page.on('console', (message) => printed.push(message.text()));
  await page.goto(server.url);
  await page.evaluate(`import('${path}').then(() => new Promise((resolve) =>
    setInterval(() => messages.some(([, text]) => ${last}.test(text)) && resolve(), 20)))`);
  return printed.join('\n');
}

for (const file of readdirSync(`${ROOT}tests`)) {
  if (!file.endsWith('.test.js') || NEED_NODE.includes(file.replace('.test.js', ''))) continue;
  test(file, async () => {
    const printed = await runBundled({ entryPoints: [`${ROOT}tests/${file}`] }, /Duration/);
    const [total, passed, skipped] = ['Total', 'Passed', 'Skipped'].map((label) =>
      Number(printed.match(`${label}:\\s+(\\d+)`)[1]),
    );
    assert.ok(total > 0 && passed === total && !skipped, printed);
  });
}

test('`using`, as esbuild compiles it, disposes where there is no Symbol.dispose', async () => {
  const contents = `
    import { InstanceBuffer, memoryUsage } from './web/index.js';
    {
      using buffer = new InstanceBuffer({ capacity: 9 });
    }
    console.log(typeof Symbol.dispose, memoryUsage().usedBytes);`;
  assert.is(
    await runBundled({ stdin: { contents, resolveDir: ROOT }, target: 'es2022' }, /./),
    'undefined 0',
  );
});

test.run();
