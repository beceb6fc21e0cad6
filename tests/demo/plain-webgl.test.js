/** The scenes in plain WebGL2, and the page to copy. */
import * as assert from 'uvu/assert';
import { ROOT, serve } from '../support/browser.js';
import { countPixels, demoSuite, difference, FROM_DISK, PHONE } from './demo-page.js';

const test = demoSuite('demo plain WebGL2');

test('in the city, occlusion culling draws far fewer for the same picture', async ({ open }) => {
  const demo = await open();
  await demo.visit('webgl.html?count=5000#city');
  const [drawn, picture] = [await demo.figure('Drawn'), await demo.pixels()];
  await demo.page.getByLabel('Occlusion culling').uncheck();
  assert.ok((await demo.figure('Drawn')) > 4 * drawn, `${drawn} drawn`);
  // The insets, on the right, do change.
  const scene = (pixels) => pixels.filter((_, i) => i % 160 < 105);
  assert.ok(difference(scene(picture), scene(await demo.pixels())) < 0.001);
});

test('the city’s map stays in its frame when the depth image goes', async ({ open }) => {
  const demo = await open({ viewport: { width: 760, height: 440 } });
  await demo.visit('webgl.html?count=500#city');
  await demo.page.evaluate(() => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    const { scissor } = gl;
    gl.scissor = (...box) => scissor.apply(gl, (window.mapBox = box));
  });
  await demo.page.getByLabel('Occlusion culling').uncheck();
  for (let frames = 0; frames < 2; frames++) await demo.settle();
  const { x, y, width } = await demo.page.locator('#inset').boundingBox();
  const expected = [x, 440 - y - width, width, width].map((length) => Math.round(length / 2));
  assert.equal(await demo.page.evaluate(() => window.mapBox), expected);
});

test('a wall brings the city’s camera closer, but only while it is in the way', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('webgl.html?count=500#city');
  const street = await demo.pixels();
  const isSky = (r, g, b) => b > r + 40;
  await demo.drag([400, 200], [500, 200]);
  assert.ok(
    countPixels(await demo.pixels(), isSky) < countPixels(street, isSky),
    'above the roofs',
  );
  await demo.drag([500, 200], [400, 200]);
  assert.ok(difference(street, await demo.pixels()) < 0.01);
});

test('still sparks follow their count, and all go up each frame', async ({ open }) => {
  const demo = await open();
  await demo.visit('webgl.html?count=2000#sparks');
  await demo.uploadedBytes();
  await demo.enter('Sparks', 500);
  const sparks = await demo.figure('Instances');
  assert.ok(Math.abs(sparks - 500) < 50);
  assert.ok(Math.abs((await demo.uploadedBytes()) - 32 * sparks) <= 50);
});

/** Keeps the picture, and notes what each instanced draw was last sent. */
function watchDraws() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type) {
    const gl = getContext.call(this, type, { preserveDrawingBuffer: true });
    const { bufferSubData, drawArraysInstanced } = gl;
    let bytes;
    gl.bufferSubData = (...args) => ((bytes = args[2].byteLength), bufferSubData.apply(gl, args));
    gl.drawArraysInstanced = (...args) => {
      drawArraysInstanced.apply(gl, args);
      window.drawn = { bytes, instances: args[3], error: gl.getError() };
    };
    return gl;
  };
}

async function drawnIn(frame) {
  const drawn = await frame.waitForFunction(() => window.drawn);
  assert.equal(await drawn.jsonValue(), { bytes: 2000 * 40, instances: 2000, error: 0 });
}

test('the page to copy draws as it stands, and moves', async ({ open }) => {
  const server = await serve(ROOT);
  try {
    const demo = await open({ reducedMotion: 'no-preference' });
    await demo.page.addInitScript(watchDraws);
    await demo.page.goto(`${server.url}/demo/plain.html`);
    await drawnIn(demo.page);
    const picture = await demo.pixels();
    const isYellow = (r, g, b) => r > 200 && g > 150 && b < 100;
    const isPurple = (r, g, b) => r > 200 && g < 100 && b > 150;
    assert.ok(countPixels(picture, isYellow) > 100 && countPixels(picture, isPurple) > 20);
    assert.ok(difference(picture, await demo.pixels()) > 0);
  } finally {
    server.close();
  }
});

test('from disk, the demo links to that page, which runs above its source', async ({ open }) => {
  const { page } = await open(PHONE);
  await page.addInitScript(watchDraws);
  await page.goto(`${FROM_DISK}race.html`);
  await page.click('nav summary');
  await page.getByRole('link', { name: 'A page to copy' }).click();
  await drawnIn(await (await page.waitForSelector('iframe')).contentFrame());
  assert.match(await page.innerText('pre'), /^<!doctype html>[^]*squares\.pack\(\)[^]*<\/html>/);
});

test.run();
