/** The front page's text, the docs, and the server. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { ROOT, serve } from '../support/browser.js';
import { demoSuite, FROM_DISK, PHONE } from './demo-page.js';
import { findOverflows } from './page-checks.js';

const test = demoSuite('demo about');
const SCREENS = [
  { width: 320, height: 568 },
  { width: 667, height: 320 },
];

test('on a phone, arriving shows the three uses and the way to the docs, before any tree has grown', async ({
  open,
}) => {
  const { page } = await open(PHONE);
  // The trees wait for their textures, which now never come.
  await page.addInitScript(() =>
    Object.defineProperty(HTMLImageElement.prototype, 'src', { set() {} }),
  );
  await page.goto(`${FROM_DISK}index.html`);
  assert.match(
    await page.textContent('#about'),
    /InstanceBufferMesh\.from[^]*InstanceBufferModel\.from[^]*buildLevels[^]*npm install/,
  );
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    assert.equal(await page.evaluate(findOverflows), []);
    const [article, link] = await Promise.all(
      ['#about', 'text=All the docs'].map((each) => page.locator(each).boundingBox()),
    );
    assert.ok(link.y + link.height < article.y + article.height, 'the docs are below the fold');
  }
  await page.getByRole('link', { name: 'Explore' }).click();
  await page.waitForSelector('#about', { state: 'hidden' });
  assert.match(await page.innerText('#caption'), 'Growing');
  await page.getByRole('link', { name: 'instancing-wasm' }).click();

  await page.getByRole('link', { name: 'All the docs' }).click();
  await page.getByRole('link', { name: 'The C API' }).click();
  await page.getByRole('link', { name: 'buffer.h' }).click();
  assert.match(await page.innerText('body'), 'ib_add_instance');
});

test('no page of the docs is wider than a phone, and each keeps its title on its side', async ({
  open,
}) => {
  const { page } = await open();
  const docs = readdirSync(`${ROOT}demo/build/docs`).filter((name) => name.endsWith('.html'));
  assert.ok(docs.length > 10);
  await page.setViewportSize({ width: 320, height: 320 });
  for (const path of ['README.html', ...docs.map((name) => `docs/${name}`)]) {
    await page.goto(`${FROM_DISK}build/${path}`);
    const [widths, titleHeight] = await page.evaluate(() => [
      [...document.querySelectorAll('html, article')].map(
        (each) => each.scrollWidth - each.clientWidth,
      ),
      document.querySelector('h1').offsetHeight,
    ]);
    assert.equal(widths, [0, 0], path);
    assert.ok(titleHeight > 0, path);
  }
});

test('a busy port gets a plain message', async () => {
  const server = await serve(ROOT);
  const { status, stderr } = spawnSync(
    process.execPath,
    ['tools/serve-demo.js', new URL(server.url).port],
    { cwd: ROOT, encoding: 'utf8', timeout: 20_000 },
  );
  server.close();
  assert.is(status, 1);
  assert.match(stderr, /^Port \d+ is in use\. .*PORT=\d+\n$/);
});

test.run();
