/** The forest takes long to build in software, so these tests go on from each other in one page. */
import * as assert from 'uvu/assert';
import { countPixels, demoSuite, difference, PHONE } from './demo-page.js';
import { BAD_FILES, magentaBall } from './glb-files.js';
import { checkControls, checkLayout, checkPicture } from './page-checks.js';

const test = demoSuite('demo forest', { address: 'index.html?count=1000#forest', options: PHONE });

const isMagenta = (r, g, b) => r > g + 60 && b > g + 60;

test('it draws from disk, and survives context loss', async ({ demo }) => {
  await checkPicture(demo, 'Forest');
  assert.is(await demo.figure('Instances'), 1000);
  assert.match(await demo.page.innerText('#caption'), 'without a GPU');
});

test('shadows fall, and the levels show in the colours of a key, until that is switched off', async ({
  demo,
}) => {
  const { page } = demo;
  const shaded = await demo.pixels();
  await demo.showControls();
  await page.getByLabel('Shadows').uncheck();
  const plain = await demo.pixels();
  assert.ok(difference(shaded, plain) > 0.02);

  await page.getByLabel('Colour the levels').check();
  assert.match(await page.innerText('#levels-key'), /Full detail\s+Level 1[^]*Impostor/);
  const isImpostor = (r, g, b) => b > 2 * r && b > 1.6 * g;
  assert.ok(countPixels(await demo.pixels(), isImpostor) > countPixels(plain, isImpostor) + 300);
  await page.getByLabel('Colour the levels').uncheck();
  assert.is(difference(plain, await demo.pixels()), 0);
});

test('a bad file gets a clear message, and the forest stays', async ({ demo }) => {
  const { page } = demo;
  for (const [k, [bytes, message]] of BAD_FILES.entries()) {
    await page.evaluate(
      ([name, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(content)], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      [`${k}.glb`, [...bytes]],
    );
    assert.match(await page.getByText(`${k}.glb could not be planted`).innerText(), message);
  }
  await demo.press('Dismiss');
  assert.is(await demo.figure('Instances'), 1000);
});

test('a visitor’s own model, of any size and place, is planted with no request', async ({
  demo,
}) => {
  const { page } = demo;
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const trees = await demo.pixels();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    demo.press('Plant your own'),
  ]);
  await chooser.setFiles({
    name: 'ball.glb',
    mimeType: 'model/gltf-binary',
    buffer: magentaBall(),
  });
  await page.getByRole('button', { name: 'Back to pines' }).waitFor();
  assert.ok(countPixels(await demo.pixels(), isMagenta) > 500);
  await demo.press('Back to pines');
  assert.is(difference(trees, await demo.pixels()), 0);
  assert.equal(requests, []);
});

test('without levels it draws only the nearest trees, and says so', async ({ demo }) => {
  const { page } = demo;
  await demo.shortenDraws();
  await demo.enter('Trees', '50k');
  const withLevels = await demo.figure('Triangles');
  await page.getByLabel('Levels', { exact: true }).uncheck();
  const without = await demo.figure('Triangles');
  assert.ok(without > 2 * withLevels && without < 4e6, `${without} against ${withLevels}`);
  assert.match(await page.innerText('#caption'), /Without levels.*only those within about \d+ m/);
  await page.getByLabel('Levels', { exact: true }).check();
  assert.is(await demo.figure('Triangles'), withLevels);
});

test('the wind blows while it animates', async ({ demo }) => {
  const { page } = demo;
  await page.evaluate(() => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    const { uniform1f } = gl;
    window.windTimes = new Set();
    gl.uniform1f = (location, value) => {
      uniform1f.call(gl, location, value);
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      const wind = gl.getUniformLocation(program, 'windTime');
      if (wind) window.windTimes.add(gl.getUniform(program, wind));
    };
  });
  await page.getByLabel('Animate').check();
  await page.waitForFunction(() => window.windTimes.size > 2);
  await page.getByLabel('Animate').uncheck();
  await page.evaluate(() => delete document.querySelector('canvas').getContext('webgl2').uniform1f);
});

test('it fits a phone, and takes each control to each end', async ({ demo }) => {
  await checkLayout(demo);
  await checkControls(demo);
});

test.run();
