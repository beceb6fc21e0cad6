/** What a visitor would expect of the demo, from arriving to racing it. */
import { spawnSync } from 'node:child_process';
import * as assert from 'uvu/assert';
import { ROOT, serve } from '../support/browser.js';
import { countEdges, demoSuite, difference, FROM_DISK } from './demo-page.js';

const test = demoSuite('demo visitor');
const SMALL = { viewport: { width: 480, height: 420 } };

test('arriving says what it is and how to install it, and leads to the docs and the scenes', async ({
  open,
}) => {
  const { page } = await open();
  await page.goto(`${FROM_DISK}index.html?count=1000`);
  assert.match(await page.innerText('#about'), /npm install[^]*InstanceBufferMesh\.from/);
  await page.getByRole('link', { name: 'All the docs' }).click();
  await page.getByRole('link', { name: 'The C API' }).click();
  await page.getByRole('link', { name: 'buffer.h' }).click();
  assert.match(await page.innerText('body'), 'ib_add_instance');
  await page.goto(`${FROM_DISK}index.html?count=1000`);
  await page.getByRole('link', { name: 'Explore' }).click();
  await page.waitForSelector('#readout dd');
  assert.not(await page.isVisible('#about'));
});

/** The canvas's colours around a point, which the page reads in the frame that draws it. */
async function colorUnder([x, y]) {
  dispatchEvent(new Event('resize'));
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(3, 3).getContext('2d');
  copy.drawImage(document.querySelector('canvas'), 1 - x, 1 - y);
  return copy.getImageData(0, 0, 3, 3).data.join();
}

for (const address of ['index.html?count=1500#forest', 'three.html?count=1500']) {
  test(`${address}: only the tree that is under the pointer lights up`, async ({ open }) => {
    const demo = await open(SMALL);
    await demo.visit(address);
    const points = Array.from({ length: 14 }, (_, k) => [130 + 24 * k, 170 + ((k * 47) % 110)]);
    const untouched = await demo.pixels();
    const colors = [];
    for (const point of points) colors.push(await demo.page.evaluate(colorUnder, point));
    let lit = 0;
    for (const [k, point] of points.entries()) {
      await demo.page.mouse.move(...point);
      if (!difference(untouched, await demo.pixels())) continue;
      lit++;
      assert.is.not(
        await demo.page.evaluate(colorUnder, point),
        colors[k],
        `another tree than that at ${point}`,
      );
    }
    assert.ok(lit > 2 && lit < points.length, `${lit} lit`);
  });
}

test('panels take their own clicks, and their text can be selected', async ({ open }) => {
  const demo = await open();
  await demo.visit('index.html?count=1000#forest');
  for (const panel of ['#caption', '#readout', '#inset']) await demo.page.locator(panel).click();
  await demo.page.locator('#caption').dblclick({ position: { x: 10, y: 8 } });
  assert.is(await demo.page.evaluate(() => String(getSelection()).trim()), 'Only');
  for (const part of ['Near', 'Middle', 'Far', 'Culled'])
    assert.match(await demo.page.innerText('#inset'), part);
  assert.ok(await demo.page.isVisible('#camera-mark'));
});

test('a still field uploads nothing as it is orbited, and still sparks follow their count', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('index.html#field');
  await demo.drag([400, 200], [440, 210]);
  assert.is(await demo.uploadedBytes(), 0);
  await demo.visit('index.html#sparks');
  await demo.enter('Sparks', 500);
  assert.ok(Math.abs((await demo.figure('Instances')) - 500) < 50);
});

test('counts are taken as typed, and the slider has fine steps where they are small', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('index.html#field');
  for (const [typed, count] of [
    ['1500', 1500],
    ['2,500', 2500],
    ['lots', 2500],
  ]) {
    await demo.enter('Cubes', typed);
    assert.is(await demo.figure('Instances'), count);
  }
  await demo.page.getByRole('slider', { name: 'Cubes' }).press('ArrowRight');
  const next = await demo.figure('Instances');
  assert.ok(next > 2500 && next < 2620, `${next}`);
});

test('the view and settings outlast a new count, another tab, and another page', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('index.html?count=1000#forest');
  await demo.drag([400, 200], [500, 190]);
  await demo.page.getByLabel('Translucent').check();
  const turned = await demo.pixels();
  for (const count of [1200, 1000]) await demo.enter('Trees', count);
  assert.ok(difference(turned, await demo.pixels()) < 0.01);
  await demo.enter('Trees', 700);
  const picture = await demo.pixels();
  for (const name of ['Sparks', 'Race']) {
    await demo.page.getByRole('link', { name }).click();
    await demo.page.locator('nav [aria-current]', { hasText: name }).waitFor();
    await demo.page.goBack();
    await demo.waitForFigure('Instances', 700);
    assert.ok(difference(picture, await demo.pixels()) < 0.01, name);
  }
});

for (const address of ['index.html?count=1500#forest', 'index.html#voxels']) {
  test(`${address}: the keyboard moves the camera, which keeps the world in view`, async ({
    open,
  }) => {
    const demo = await open(SMALL);
    await demo.visit(address);
    await demo.page.keyboard.press('Tab');
    assert.is(
      await demo.page.evaluate(
        () => getComputedStyle(document.querySelector('#stage:focus-visible')).outlineStyle,
      ),
      'solid',
    );
    for (const [key, times, shiftKey] of [
      ['ArrowDown', 20],
      ['ArrowLeft', 25],
      ['-', 30],
      ['ArrowLeft', 99, true],
    ]) {
      const before = await demo.pixels();
      await demo.page.evaluate(
        ([init, count]) => {
          while (count--) document.activeElement.dispatchEvent(new KeyboardEvent('keydown', init));
        },
        [{ key, shiftKey }, times],
      );
      const after = await demo.pixels();
      assert.ok(
        difference(before, after) > 0.1 && countEdges(after) > 100,
        `${key}: ${countEdges(after)} edges`,
      );
    }
  });
}

test('digging ends at a floor and shows through water, and placed water is a block', async ({
  open,
}) => {
  const demo = await open(SMALL);
  await demo.visit('index.html#voxels');
  const press = (key, times) =>
    demo.page.evaluate(
      ([init, count]) => {
        while (count--)
          document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', init));
      },
      [{ key }, times],
    );
  const changes = async (action) => {
    const before = await demo.pixels();
    await action();
    await demo.page.mouse.move(2, 2);
    return difference(before, await demo.pixels());
  };
  assert.ok((await changes(() => demo.page.mouse.click(20, 260))) > 0, 'the lake');
  await press('ArrowUp', 30);
  await demo.settle();
  await press('Enter', 200);
  assert.is(await changes(() => press('Enter', 1)), 0);
  const middle = (await demo.pixels()).filter(
    (_, i) => Math.hypot((i % 160) - 80, i / 160 - 60) < 4,
  );
  const isGrey = (pixel) =>
    (pixel & 255) < 150 && Math.abs((pixel & 255) - ((pixel >> 8) & 255)) < 12;
  assert.ok(middle.some(isGrey), 'no floor shows');
  await demo.press('Controls');
  await demo.page.getByLabel('Click to').selectOption('Place water');
  assert.ok((await changes(() => press('Enter', 30))) > 0);
});

test('the notice of a lost context stays through a change of tab, whose scene then shows', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('index.html?count=1000#sparks');
  await demo.page.evaluate(() =>
    (window.loser = document
      .querySelector('canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context')).loseContext(),
  );
  await demo.page.getByRole('link', { name: 'Field' }).click();
  await demo.page.waitForSelector('#readout:empty', { state: 'attached' });
  assert.match(await demo.page.getByRole('alert').innerText(), 'graphics context');
  await demo.page.evaluate(() => window.loser.restoreContext());
  await demo.waitForFigure('Selected', 0);
  assert.not(await demo.page.isVisible('#notice'));
});

test('the race times every racer on the same cubes, and copies its result', async ({ open }) => {
  const { page } = await open({
    viewport: { width: 500, height: 300 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.goto(`${FROM_DISK}race.html`);
  await page.selectOption('select', '10000');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('Copied.').waitFor();
  const rows = (await page.evaluate(() => navigator.clipboard.readText()))
    .split('\n')
    .map((row) => row.split('\t'));
  assert.equal(
    rows.slice(1, 5).map(([name]) => name),
    ['instancing-wasm', 'InstancedMesh2, BVH', 'InstancedMesh2, linear', 'InstancedMesh'],
  );
  for (const [, , cpu, frame] of rows.slice(1, 5)) assert.ok(parseFloat(frame) > parseFloat(cpu));
  assert.ok(rows[4][1] === '10,000' && rows[1][1].length === 5);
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
