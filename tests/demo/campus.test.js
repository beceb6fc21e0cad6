/** A visitor to the campus picks a part, hides storeys, and ghosts the rest. */
import * as assert from 'uvu/assert';
import { demoSuite, difference, PHONE } from './demo-page.js';

const test = demoSuite('demo campus', { address: 'campus.html', options: PHONE });
const [TOWER, SKY] = [
  [245, 215],
  [60, 135],
];

const TREE_BEFORE_WALL = [304, 296];
const outlinePixels = (pixels) =>
  pixels.filter((pixel) => (pixel & 255) > 235 && ((pixel >> 8) & 255) < 70).length;

test('on a phone, a tap names and outlines a part, and storeys hide and ghost', async ({
  demo,
}) => {
  const { page } = demo;
  const untouched = await demo.pixels();
  assert.ok((await demo.figure('Instances')) > 4000);
  // Seven materials, of which six cast shadows, and the lawn.
  assert.is(await demo.figure('Draw calls'), 7 + 6 + 1);
  assert.is(outlinePixels(untouched), 0);

  await page.touchscreen.tap(...TOWER);
  const name = await demo.text('Picked');
  assert.match(name, /^Science tower, storey [4-8], \w+ \d+$/);
  const picked = await demo.pixels();
  assert.ok(outlinePixels(picked) > 0 && difference(untouched, picked) < 0.02);

  await demo.showControls();
  await page.getByLabel('Ghost the rest').check();
  assert.ok(difference(picked, await demo.pixels()) > 0.1);
  assert.is(await demo.text('Picked'), name);
  await page.getByLabel('Ghost the rest').uncheck();

  const triangles = await demo.figure('Triangles');
  await page.getByLabel('Storeys').selectOption('Up to 1');
  assert.ok((await demo.figure('Triangles')) < 0.6 * triangles);
  assert.is(await demo.text('Picked'), 'Nothing');
  await page.getByLabel('Storeys').selectOption('All');
  assert.is(difference(untouched, await demo.pixels()), 0);
});

test('a ghost can be picked, a hidden part cannot, and the sky clears the choice', async ({
  demo,
}) => {
  const { page } = demo;
  const pickedAt = async (point) => (await page.touchscreen.tap(...point), demo.text('Picked'));
  const withControls = async (action) => {
    await demo.showControls();
    await action();
    await demo.showControls(false);
  };
  await withControls(() => page.getByLabel('Ghost the rest').check());
  assert.match(await pickedAt(TOWER), 'Science tower');
  assert.is(await pickedAt(SKY), 'Nothing');
  await withControls(() => page.getByLabel('Storeys').selectOption('Up to 1'));
  assert.not.match(await pickedAt(TOWER), 'Science tower');
});

test('with Ghost on, the nearest solid thing is picked, and a reload keeps the pick', async ({
  demo,
}) => {
  const { page } = demo;
  await demo.showControls();
  await page.getByLabel('Storeys').selectOption('All');
  await page.getByLabel('Ghost the rest').uncheck();
  await demo.showControls(false);
  const namesAt = async (points) => {
    const names = [];
    for (const point of points) {
      await page.touchscreen.tap(...SKY);
      await page.touchscreen.tap(...point);
      names.push(await demo.text('Picked'));
    }
    return names;
  };
  const plain = await namesAt([TREE_BEFORE_WALL, TOWER]);
  assert.match(plain[0], /tree/i);
  await demo.showControls();
  await page.getByLabel('Ghost the rest').check();
  await demo.showControls(false);
  assert.equal(await namesAt([TREE_BEFORE_WALL, TOWER]), plain);

  const picture = await demo.pixels();
  await page.reload();
  assert.is(await demo.text('Picked'), plain[1]);
  assert.is(difference(picture, await demo.pixels()), 0);
});

test.run();
