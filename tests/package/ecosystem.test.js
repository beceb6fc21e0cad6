/** The installed package under the libraries that most three.js programs are built on. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT, serve } from '../support/browser.js';
import { projectWithPackage } from '../support/installed.js';
import { assertAlike } from '../support/pictures.js';
import { bundle } from '../support/typescript.js';

const project = projectWithPackage();
for (const name of [
  'three',
  'react',
  'react-dom',
  '@react-three/fiber',
  '@react-three/drei',
  'postprocessing',
])
  project.link(name);

let browser;
test.before(async () => (browser = await launchChromium()));
test.after(() => browser.close());

/** Bundles one of the programs in apps/ inside the project, and opens it. */
async function withApp(file, use) {
  project.run('cp', `${ROOT}tests/package/apps/${file}`, `${ROOT}tests/browser/pixels.js`, '.');
  bundle(project, file, '--alias:pixels=./pixels.js');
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
  withApp('fiber.tsx', async (page) => {
    const shows = (color) =>
      page.waitForFunction((each) => window.app?.colorAt(150, 100) === each, color, {
        timeout: 20_000,
      });
    await shows('255,0,0');
    await page.mouse.click(150, 100);
    await shows('0,0,255');
    for (const y of [50, 150]) await page.mouse.click(150, y);
    await page.waitForFunction(() => window.app.clicked.length === 3);
    assert.equal(
      await page.evaluate(({ app } = window) => [
        app.clicked,
        app.width,
        app.colorAt(150, 50),
        app.colorAt(150, 150),
      ]),
      [[1, 'crate', 7], 1, '0,255,0', '0,255,0'],
    );
    await page.evaluate(() => window.app.setProps({ maxDistance: 1 }));
    await shows('0,0,0');
    await page.evaluate(() => window.app.setProps({ maxDistance: 99 }));
    await shows('0,0,255');
    await page.evaluate(() => window.app.setProps({ maxDistance: 99, count: 1 }));
    await shows('0,0,0');
    await page.evaluate(() => window.app.setProps(null));
    await page.waitForFunction(() => window.app.isFreed(), null, { timeout: 20_000 });
  }));

test('drei: Instances and Merged move over in one line, in StrictMode, and a removed prop is reset', () =>
  withApp('drei.jsx', async (page) => {
    const { isOurs, maxDistance, results } = await page.evaluate(() => window.results);
    assert.equal([isOurs, maxDistance], [[false, true], 'Infinity']);
    assertAlike(results);
  }));

test('postprocessing: normals, depth, outlines and selective bloom', () =>
  withApp('postprocessing.js', async (page) => {
    const results = await page.evaluate(() => window.results);
    assert.is(results.length, 4);
    assertAlike(results);
  }));

test.run();
