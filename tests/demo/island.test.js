import * as assert from 'uvu/assert';
import { plantFirs } from '../../demo/world/firs.js';
import { Island } from '../../demo/world/island.js';
import { countPixels, demoSuite, difference } from './demo-page.js';

const test = demoSuite('demo island', { address: 'webgl.html?count=2000#island' });
const SKY = [660, 5];

/** The canvas's colours around a point, which the page reads in the frame that draws it. */
async function colorUnder([x, y]) {
  dispatchEvent(new Event('resize'));
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(3, 3).getContext('2d');
  copy.drawImage(
    document.querySelector('canvas'),
    1 - Math.floor(x * devicePixelRatio),
    1 - Math.floor(y * devicePixelRatio),
  );
  return copy.getImageData(0, 0, 3, 3).data.join();
}

test('an orbit uploads indices, and no tree', async ({ demo }) => {
  assert.ok((await demo.uploadedBytes()) > 2000 * 56);
  await demo.drag(SKY, [680, 5]);
  const bytes = await demo.uploadedBytes();
  // The map has a list of its own, of at most all the trees.
  assert.ok(bytes > 0 && bytes <= 4 * ((await demo.figure('Kept')) + 2000), `${bytes} bytes`);
  await demo.press('Reset the view');
});

test('only the tree under the pointer lights up, and one that is felled stays so', async ({
  demo,
}) => {
  const { mouse } = demo.page;
  const points = Array.from({ length: 10 }, (_, k) => [200 + 48 * k, 170 + 2 * ((k * 23) % 70)]);
  const untouched = await demo.pixels();
  const colors = [];
  for (const point of points) colors.push(await demo.page.evaluate(colorUnder, point));
  const lit = [];
  for (const [k, point] of points.entries()) {
    await mouse.move(...point);
    if (!difference(untouched, await demo.pixels())) continue;
    lit.push(point);
    assert.is.not(
      await demo.page.evaluate(colorUnder, point),
      colors[k],
      `another tree than that at ${point}`,
    );
  }
  assert.ok(lit.length > 2 && lit.length < points.length, `${lit.length} lit`);
  await mouse.move(...SKY);
  assert.is(difference(untouched, await demo.pixels()), 0);

  await mouse.click(...lit[0]);
  await mouse.move(...SKY);
  await demo.waitForFigure('Instances', 1999);
  const felled = await demo.pixels();
  assert.ok(difference(untouched, felled) > 0, 'the tree still stands');
  for (const scene of ['Sparks', 'Island']) await demo.goTo(scene);
  await demo.page.mouse.move(...SKY);
  assert.is(await demo.figure('Instances'), 1999);
  assert.is(difference(felled, await demo.pixels()), 0);
});

test('the map has the colours of its key, and the island fills it at any view distance', async ({
  demo,
}) => {
  const key = await demo.page
    .locator('#inset .key span')
    .evaluateAll((names) => names.map((name) => getComputedStyle(name, '::before').color));
  assert.is(key.length, 4);
  const countsOnMap = async () => {
    const pixels = await demo.pixels();
    return key.map((color) => countPixels(pixels, (r, g, b) => color === `rgb(${r}, ${g}, ${b})`));
  };
  const usual = await countsOnMap();
  assert.ok(usual.every(Boolean), String(usual));
  await demo.enter('View distance', 3000);
  (await countsOnMap()).forEach((count, k) => assert.ok(count > usual[k] / 2, key[k]));
});

test('it culls, turns translucent and regrows', async ({ demo }) => {
  const kept = await demo.figure('Kept');
  assert.ok(kept > 100 && kept < 2000, `${kept} kept`);
  const opaque = await demo.pixels();
  await demo.page.getByLabel('Translucent').check();
  assert.ok(difference(opaque, await demo.pixels()) > 0.05);
  await demo.enter('Trees', 1000);
  assert.is(await demo.figure('Instances'), 1000);
});

test('every small island has room for all of its trees, on dry land', () => {
  for (let count = 100; count < 2000; count = Math.ceil(count * 1.03)) {
    const trees = plantFirs(new Island(count));
    assert.is(trees.count, count);
    assert.ok(trees.getColumn('position').every((value, k) => k % 3 !== 1 || value > 0));
    trees.dispose();
  }
});

test.run();
