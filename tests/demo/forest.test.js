/** The forest takes long to build in software, so these tests go on from each other in one page. */
import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/browser.js';
import { countPixels, demoSuite, difference, PHONE } from './demo-page.js';
import { BAD_FILES, magentaBall } from './glb-files.js';
import { checkControls, checkLayout, checkPicture } from './page-checks.js';

const test = demoSuite('demo forest', { address: 'index.html?count=1000#forest', options: PHONE });

const isMagenta = (r, g, b) => r > g + 60 && b > g + 60;

/** Returns whether the page took the file, where the browser would otherwise open it. */
const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(content)], name));
      return !dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    [name, [...bytes]],
  );

test('it draws from disk, and survives context loss', async ({ demo }) => {
  await checkPicture(demo, 'Forest');
  assert.ok((await demo.figure('Instances')) > 500);
  assert.match(await demo.page.innerText('#caption'), /impostors.*without a GPU/);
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
  const trees = await demo.figure('Instances');
  for (const [k, [bytes, message]] of BAD_FILES.entries()) {
    await drop(page, `${k}.glb`, bytes);
    assert.match(await page.getByText(`${k}.glb could not be planted`).innerText(), message);
  }
  await demo.press('Dismiss');
  assert.is(await demo.figure('Instances'), trees);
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

test('without levels, the same trees stand, and those just ahead are in full detail', async ({
  demo,
}) => {
  const { page } = demo;
  const isWood = (r, g, b) => g > b + 8 && g < 110;
  const [withLevels, triangles] = [await demo.pixels(), await demo.figure('Triangles')];
  await page.getByLabel('Levels', { exact: true }).uncheck();
  const without = await demo.pixels();
  assert.ok((await demo.figure('Triangles')) > 5 * triangles);
  assert.ok(difference(withLevels, without) > 0.02);
  assert.ok(Math.abs(countPixels(without, isWood) / countPixels(withLevels, isWood) - 1) < 0.1);
  assert.match(await page.innerText('#caption'), /\d+ trees just ahead are now in full detail/);
  await page.getByLabel('Levels', { exact: true }).check();
  assert.is(await demo.figure('Triangles'), triangles);
});

test('a felled tree stays felled, and a file dropped while loading is planted, kept and saved', async ({
  demo,
}) => {
  const { page } = demo;
  await demo.shortenDraws();
  const trees = await demo.figure('Instances');
  await demo.showControls(false);
  for (let x = 100; x < 280; x += 40) await page.mouse.click(x, 330);
  await page.waitForFunction(
    (all) => window.shown.Instances.at(-1) !== all,
    trees.toLocaleString('en'),
  );

  await page.reload();
  // A sphere in Draco, with a magenta texture in KTX2.
  assert.ok(await drop(page, 'packed.glb', readFileSync(`${ROOT}tests/demo/compressed.glb`)));
  await demo.showControls();
  await page.getByRole('button', { name: 'Download its levels' }).waitFor();
  const felled = trees - (await demo.figure('Instances'));
  assert.ok(felled >= 1 && felled <= 5, `${felled} felled`);

  await page.reload();
  await demo.showControls();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    demo.press('Download its levels'),
  ]);
  assert.is(download.suggestedFilename(), 'packed.levels');
  assert.ok(readFileSync(await download.path()).length > 100);
  assert.ok(countPixels(await demo.pixels(), isMagenta) > 500);
  await demo.press('Back to pines');
});

test('a visitor comes down among the trunks, and flies on to trees that were not there', async ({
  demo,
}) => {
  const { page } = demo;
  await demo.shortenDraws();
  await page.getByLabel('Fly').uncheck();
  await demo.waitForFigure('Altitude', '2 m');
  await page.getByLabel('Fly').check();
  await page.evaluate(() => window.shown.Instances.splice(0));
  for (const key of ['w', 'Space'])
    await page
      .locator('canvas')
      .first()
      .focus()
      .then(() => page.keyboard.down(key));
  await page.waitForFunction(() => new Set(window.shown.Instances).size > 3);
  for (const key of ['w', 'Space']) await page.keyboard.up(key);
  assert.ok(parseFloat(await demo.text('Altitude')) > 10);
  await demo.press('Reset the view');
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
