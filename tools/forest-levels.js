/** Builds the levels of the demo's two trees in Chromium, and saves them for its Forest to start from. */
import { buildSync } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { launchChromium, ROOT, serve } from '../tests/support/browser.js';

const contents = `import { WebGLRenderer } from 'three';
import { growTrees } from './demo/world/forest/trees.js';
import { Wind } from './demo/world/forest/wind.js';
import { buildLevels } from './web/three-levels.js';

export const saved = [];
const renderer = new WebGLRenderer();
for (const tree of await growTrees()) {
  new Wind().blowOn(tree);
  const built = await buildLevels({ levels: [tree], tint: ['leaves'] }, { renderer });
  saved.push(await built.serialize());
}`;
const options = {
  stdin: { contents, resolveDir: ROOT },
  bundle: true,
  format: 'esm',
  write: false,
};
const server = await serve(ROOT, {
  '/': '<!doctype html>',
  '/build.js': buildSync(options).outputFiles[0].text,
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const saved = await page.evaluate(async () => (await import('/build.js')).saved);
  ['pine', 'oak'].forEach((name, k) =>
    writeFileSync(`${ROOT}demo/world/forest/levels/${name}.levels`, saved[k]),
  );
} finally {
  await browser.close();
  server.close();
}
