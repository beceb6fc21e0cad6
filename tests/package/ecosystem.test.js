/** The installed package under the libraries that most three.js programs are built on. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT, serve } from '../support/browser.js';
import { projectWithPackage, tool } from '../support/installed.js';
import { assertAlike } from '../support/pictures.js';

const project = projectWithPackage();
for (const name of ['three', 'react', 'react-dom', '@react-three/fiber', 'postprocessing'])
  project.link(name);

let browser;
test.before(async () => (browser = await launchChromium()));
test.after(() => browser.close());

/** Bundles one of the programs in apps/ inside the project, and opens it. */
async function withApp(file, use) {
  project.run('cp', `${ROOT}tests/package/apps/${file}`, `${ROOT}tests/browser/pixels.js`, '.');
  const pixels = '--alias:pixels=./pixels.js';
  project.run(
    tool('esbuild'),
    file,
    '--bundle',
    '--format=esm',
    '--jsx=automatic',
    pixels,
    '--outfile=app.js',
  );
  const server = await serve(project.folder, {
    '/': '<!doctype html><body style="margin:0"><script type="module" src="app.js"></script>',
  });
  const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on(
    'console',
    (message) =>
      (message.type() === 'error' || /INVALID_/.test(message.text())) &&
      errors.push(message.text()),
  );
  try {
    await page.goto(server.url);
    await use(page);
    assert.equal(errors, []);
  } finally {
    await page.close();
    server.close();
  }
}

test('react-three-fiber: child elements, props, events and unmounting, in StrictMode', () =>
  withApp('fiber.jsx', async (page) => {
    const shows = (color) =>
      page.waitForFunction((each) => window.app?.colorAt(150, 100) === each, color, {
        timeout: 20_000,
      });
    await shows('255,0,0');
    await page.mouse.click(150, 100);
    await shows('0,0,255');
    assert.is(await page.evaluate(() => window.app.clicked), 1);
    await page.evaluate(() => window.app.setProps({ maxDistance: 1 }));
    await shows('0,0,0');
    await page.evaluate(() => window.app.setProps({ maxDistance: 99 }));
    await shows('0,0,255');
    await page.evaluate(() => window.app.setProps(null));
    await page.waitForFunction(() => window.app.isFreed(), null, { timeout: 20_000 });
  }));

test('postprocessing: normals, depth, outlines and selective bloom', () =>
  withApp('postprocessing.js', async (page) => {
    const results = await page.evaluate(() => window.results);
    assert.is(results.length, 4);
    assertAlike(results);
  }));

test.run();
