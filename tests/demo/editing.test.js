import { median, sum } from 'd3-array';
import * as assert from 'uvu/assert';
import { countPixels, demoSuite, difference } from './demo-page.js';

const test = demoSuite('demo editing');

const colorDistance = (a, b) =>
  sum([0, 8, 16], (shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)));

test('the field adds, removes, recolours and refills, in one draw call', async ({ open }) => {
  const demo = await open();
  await demo.visit('webgl.html?count=2000#field');
  // Paused, it uploads once, and then nothing: at rest, or as it is orbited.
  assert.is(await demo.uploadedBytes(), 2000 * 40);
  await demo.waitForFigure('Uploaded', '0 B');
  await demo.drag([400, 200], [440, 210]);
  assert.is(await demo.uploadedBytes(), 0);
  let picture = await demo.pixels();
  for (const [act, count] of [
    [() => demo.press('Add cubes'), 2200],
    [() => demo.press('Remove cubes'), 1980],
    [() => demo.press('Recolour'), 1980],
    [() => demo.enter('Cubes', 3000), 3000],
  ]) {
    await act();
    assert.is(await demo.figure('Instances'), count);
    assert.is(await demo.figure('Draw calls'), 1);
    const before = picture;
    picture = await demo.pixels();
    assert.ok(difference(before, picture) > 0.005, String(act));
  }
});

test('a lasso in the field selects and recolours, without moving the camera', async ({ open }) => {
  const demo = await open();
  const { mouse, keyboard } = demo.page;
  await demo.visit('webgl.html?count=2000#field');
  const untouched = await demo.pixels();
  async function drawLasso() {
    await mouse.move(420, 140);
    await mouse.down();
    for (const corner of [
      [540, 150],
      [560, 240],
      [430, 250],
    ])
      await mouse.move(...corner);
    await mouse.up();
  }
  await keyboard.down('Shift');
  await drawLasso();
  await keyboard.up('Shift');
  const selected = await demo.figure('Selected');
  assert.ok(selected > 50 && selected < 1000, `${selected} selected`);
  const changed = difference(untouched, await demo.pixels());
  assert.ok(changed > 0.01 && changed < 0.06, `${changed} of the picture changed`);

  await demo.page.getByLabel('Lasso').check();
  await mouse.click(480, 200);
  assert.is(await demo.figure('Selected'), 0);
  assert.is(difference(untouched, await demo.pixels()), 0);

  for (let palette = 0; palette < 3; palette++) {
    await demo.press('Recolour');
    const plain = await demo.pixels();
    await drawLasso();
    const pixels = await demo.pixels();
    const distances = pixels.flatMap((pixel, i) =>
      pixel === plain[i] ? [] : colorDistance(pixel, plain[i]),
    );
    assert.ok(median(distances) > 150, `palette ${palette}: ${median(distances)}`);
    await demo.press('Clear the selection');
    assert.is(difference(plain, await demo.pixels()), 0);
  }
});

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

test.run();
