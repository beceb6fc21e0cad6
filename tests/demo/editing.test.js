import * as assert from 'uvu/assert';
import { demoSuite, difference, PHONE } from './demo-page.js';

const test = demoSuite('demo editing');

test('the field adds, removes, recolours and refills, in one draw call', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html?count=2000#field');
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
  await demo.visit('index.html?count=2000#field');
  const untouched = await demo.pixels();
  await keyboard.down('Shift');
  await mouse.move(420, 140);
  await mouse.down();
  for (const corner of [
    [540, 150],
    [560, 240],
    [430, 250],
  ])
    await mouse.move(...corner);
  await mouse.up();
  await keyboard.up('Shift');
  const selected = await demo.figure('Selected');
  assert.ok(selected > 50 && selected < 1000, `${selected} selected`);
  const changed = difference(untouched, await demo.pixels());
  assert.ok(changed > 0.01 && changed < 0.06, `${changed} of the picture changed`);

  await demo.page.getByLabel('Lasso').check();
  await mouse.click(480, 200);
  assert.is(await demo.figure('Selected'), 0);
  assert.is(difference(untouched, await demo.pixels()), 0);
});

test('a box in the crowd selects the walkers inside it', async ({ open }) => {
  const demo = await open();
  const { mouse } = demo.page;
  await demo.visit('crowd.html');
  const untouched = await demo.pixels();
  await demo.page.getByLabel('Select').check();
  await mouse.move(300, 150);
  await mouse.down();
  await mouse.move(600, 280);
  await mouse.up();
  const selected = await demo.figure('Selected');
  assert.ok(selected > 5 && selected < 200, `${selected} selected`);
  assert.ok(difference(untouched, await demo.pixels()) > 0.002);
  await mouse.click(300, 150);
  assert.is(await demo.figure('Selected'), 0);
});

test('in the city, occlusion culling draws far fewer for the same picture', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html?count=5000#city');
  const [drawn, picture] = [await demo.figure('Drawn'), await demo.pixels()];
  await demo.page.getByLabel('Occlusion culling').uncheck();
  assert.ok((await demo.figure('Drawn')) > 4 * drawn, `${drawn} drawn`);
  // The insets, on the right, do change.
  const scene = (pixels) => pixels.filter((_, i) => i % 160 < 105);
  assert.ok(difference(scene(picture), scene(await demo.pixels())) < 0.001);
});

test('a count that makes no sense gives way to one that does', async ({ open }) => {
  const demo = await open();
  for (const [asked, count] of [
    ['many', 6000],
    ['-5', 100],
  ]) {
    await demo.visit(`index.html?count=${asked}#field`);
    assert.is(await demo.figure('Instances'), count);
  }
});

for (const file of ['index.html', 'three.html']) {
  test(`${file} highlights a tree, and a click fells it`, async ({ open }) => {
    const demo = await open();
    const { mouse } = demo.page;
    await demo.visit(`${file}?count=2000#forest`);
    const untouched = await demo.pixels();
    const tree = [100, 290];
    do {
      assert.ok((tree[0] += 25) < 700, 'no highlight');
      await mouse.move(...tree);
    } while (!difference(untouched, await demo.pixels()));
    await mouse.move(620, 5);
    assert.is(difference(untouched, await demo.pixels()), 0);

    await mouse.click(...tree);
    await mouse.move(620, 5);
    await demo.waitForFigure('Instances', 1999);
    assert.ok(difference(untouched, await demo.pixels()) > 0, 'the tree still stands');
  });
}

test('the forest culls, turns translucent and regrows', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html?count=2000#forest');
  const kept = await demo.figure('Kept');
  assert.ok(kept > 100 && kept < 2000, `${kept} kept`);
  const opaque = await demo.pixels();
  await demo.page.getByLabel('Translucent').check();
  assert.ok(difference(opaque, await demo.pixels()) > 0.05);
  await demo.enter('Trees', 1000);
  assert.is(await demo.figure('Instances'), 1000);
});

test('an orbit of the forest uploads indices, and no tree', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html?count=2000#forest');
  assert.ok((await demo.uploadedBytes()) > 2000 * 56);
  await demo.enter('View distance', 300);
  await demo.page.mouse.move(620, 5);
  await demo.page.mouse.down();
  await demo.page.mouse.move(660, 5);
  const bytes = await demo.uploadedBytes();
  // The map has a list of its own, of at most all the trees.
  assert.ok(bytes > 0 && bytes <= 4 * ((await demo.figure('Kept')) + 2000), `${bytes} bytes`);
});

test('taps dig and place voxels, and a shorter view draws fewer', async ({ open }) => {
  const demo = await open(PHONE);
  await demo.visit('index.html#voxels');
  const [cells, instances] = [await demo.figure('Cells'), await demo.figure('Instances')];
  await demo.press('Controls');
  await demo.enter('View distance', 50);
  assert.ok((await demo.figure('Instances')) < instances);

  const before = await demo.pixels();
  await demo.page.touchscreen.tap(320, 480);
  await demo.waitForFigure('Cells', cells - 1);
  assert.ok(difference(before, await demo.pixels()) > 0);
  await demo.page.getByLabel('Click to').selectOption('Place stone');
  await demo.page.touchscreen.tap(320, 480);
  await demo.waitForFigure('Cells', cells);
});

test('voxel edits survive a reload, until they are undone', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html#voxels');
  const cells = await demo.figure('Cells');
  for (const x of [300, 480]) await demo.page.mouse.click(x, 260);
  await demo.waitForFigure('Cells', cells - 2);
  await demo.page.reload();
  await demo.waitForFigure('Cells', cells - 2);
  await demo.press('Undo all edits');
  await demo.waitForFigure('Cells', cells);
});

test.run();
