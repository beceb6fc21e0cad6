import * as assert from 'uvu/assert';
import {
  countEdges,
  countPixels,
  demoSuite,
  difference,
  expectViewToChange,
  PHONE,
  SMALL,
} from './demo-page.js';

const test = demoSuite('demo voxels');
/** Two places on the grass ahead, in a SMALL window. */
const [LEFT, RIGHT] = [
  [270, 245],
  [330, 215],
];
const [LAKE, BLOSSOM] = [
  [170, 240],
  [232, 145],
];

/** With a short view, which is quick to draw. */
async function enterWorld(demo, viewDistance = 20) {
  await demo.visit('webgl.html#voxels');
  const instances = await demo.figure('Instances');
  await demo.showControls();
  await demo.enter('View distance', viewDistance);
  await demo.showControls(false);
  assert.ok((await demo.figure('Instances')) < instances);
  return demo.figure('Cells');
}

async function chooseTool(demo, tool) {
  await demo.showControls();
  await demo.page.getByLabel('Click to').selectOption(tool);
  await demo.showControls(false);
}

async function undoAll(demo, answer) {
  await demo.showControls();
  demo.page.once('dialog', (dialog) => dialog[answer]());
  await demo.press('Undo all edits');
}

/** Acts, and waits until the player has been half a cell or more above or below a height. */
async function expectToGo(demo, way, height, act) {
  await demo.page.evaluate(() => (window.shown.Height = []));
  await act();
  await demo.page.waitForFunction(
    ([sign, from]) => window.shown.Height.some((now) => sign * (now - from) >= 0.5),
    [way === 'up' ? 1 : -1, height],
  );
}

test('keys walk, look and jump, and digging straight down ends on a floor', async ({ open }) => {
  const demo = await open(SMALL);
  const { keyboard } = demo.page;
  await enterWorld(demo, 25);
  const [start, height] = [await demo.pixels(), await demo.figure('Height')];
  await expectViewToChange(demo, () => keyboard.press('ArrowLeft'));
  assert.ok(await demo.page.isVisible('#crosshair'));
  await expectToGo(demo, 'down', height, () => keyboard.down('KeyW'));
  await keyboard.up('KeyW');
  await keyboard.press('Home');
  await demo.page.locator('canvas').blur();
  assert.is(difference(start, await demo.pixels()), 0);
  assert.ok(countEdges(start) > 100);
  await expectToGo(demo, 'up', height, () => keyboard.press('Space'));
  await demo.waitForFigure('Height', height.toFixed(1));

  const cells = await demo.figure('Cells');
  await demo.drag([240, 110], [240, 410]);
  assert.is(await demo.figure('Cells'), cells, 'a drag is no click');
  await demo.repeatKey('Enter', height + 5);
  await demo.waitForFigure('Height', '1.0');
  await demo.repeatKey('Enter', 1);
  assert.is(await demo.figure('Cells'), cells - (height - 1));
  const isGrey = (r, g) => r < 150 && Math.abs(r - g) < 12;
  assert.ok(countPixels(await demo.pixels(), isGrey) > 1000, 'no floor shows');

  await keyboard.press('Home');
  assert.ok((await demo.figure('Height')) >= height - 1, 'the start is down the shaft');
  const newTab = await open({ beside: demo });
  await enterWorld(newTab);
  assert.ok((await newTab.figure('Height')) >= height - 1);
});

test('Enter digs the highlighted cell, and Space jumps after a click on any control', async ({
  open,
}) => {
  const demo = await open(SMALL);
  const { page } = demo;
  await enterWorld(demo);
  const stored = () => page.evaluate(() => Object.values(localStorage).join());
  await page.mouse.click(...LEFT);
  const byClick = await stored();
  await undoAll(demo, 'accept');
  await demo.showControls(false);
  await page.mouse.move(...LEFT);
  await page.locator('canvas').press('Enter');
  assert.is(await stored(), byClick);
  const { x, y } = await page.locator('#crosshair').boundingBox();
  assert.equal([x + 10, y + 10].map(Math.round), LEFT);

  const height = await demo.figure('Height');
  await demo.showControls();
  for (const control of [page.getByText('Reset the view'), page.getByRole('slider')]) {
    await control.click({ position: { x: 6, y: 8 } });
    await expectToGo(demo, 'up', height, () => page.keyboard.press('Space'));
    await demo.waitForFigure('Height', height.toFixed(1));
  }
});

test('damaged edits get a notice, and stay stored until the next edit', async ({ open }) => {
  const demo = await open(SMALL);
  const { page } = demo;
  const cells = await enterWorld(demo);
  await page.mouse.click(...LEFT);
  const damaged = await page.evaluate(() => {
    const [[key, text]] = Object.entries(localStorage);
    return (localStorage[key] = text.slice(0, -5));
  });
  await page.reload();
  await demo.waitForFigure('Cells', cells);
  assert.match(await page.getByRole('alert').innerText(), 'damaged');
  assert.equal(await page.evaluate(() => Object.values(localStorage)), [damaged]);
});

test('by touch, one walks while looking around, jumps, digs and places', async ({ open }) => {
  const demo = await open(PHONE);
  const cells = await enterWorld(demo);
  const [before, height] = [await demo.pixels(), await demo.figure('Height')];
  await demo.page.touchscreen.tap(300, 380);
  await demo.waitForFigure('Cells', cells - 1);
  assert.ok(difference(before, await demo.pixels()) > 0);
  await chooseTool(demo, 'Place stone');
  await demo.page.touchscreen.tap(300, 380);
  await demo.waitForFigure('Cells', cells);

  await expectToGo(demo, 'up', height, () => demo.page.getByRole('button', { name: 'Jump' }).tap());
  await demo.waitForFigure('Height', height.toFixed(1));
  const { x, y } = await demo.page.getByRole('button', { name: 'Walk forward' }).boundingBox();
  const thumb = [x + 20, y + 20];
  await expectToGo(demo, 'down', height, async () => {
    await demo.touch('touchStart', thumb);
    await demo.touch('touchStart', thumb, [200, 440]);
    await demo.touch('touchMove', thumb, [200, 100]);
  });
  await demo.touch('touchEnd');
  const isSky = (r, g, b) => b > r + 80;
  assert.ok(countPixels(await demo.pixels(), isSky) > 0.8 * 160 * 120, 'it does not look up');
});

test('placed water shows against the sky, and a hole in the lake fills', async ({ open }) => {
  const demo = await open(SMALL);
  const cells = await enterWorld(demo, 40);
  const { mouse } = demo.page;
  await mouse.click(...LAKE);
  assert.ok(await demo.page.evaluate(() => localStorage.length), 'nothing was dug');
  assert.is(await demo.figure('Cells'), cells);

  await chooseTool(demo, 'Place water');
  const before = await demo.pixels();
  // Each block goes on the near side of the last, and so covers more than the tree did.
  await mouse.click(...BLOSSOM, { clickCount: 8 });
  await demo.waitForFigure('Cells', cells + 8);
  await mouse.move(2, 2);
  const overSky = (await demo.pixels()).filter((_, i) =>
    countPixels([before[i]], (r, g) => r > 200 && g > 200),
  );
  assert.ok(countPixels(overSky, (r) => r < 150) > 15);
});

test('edits survive a reload and a second tab, and are undone only once that is confirmed', async ({
  open,
}) => {
  const first = await open(SMALL);
  const cells = await enterWorld(first);
  const second = await open({ beside: first });
  // Like a tab that was asleep, it hears of nothing.
  await second.page.addInitScript(() =>
    addEventListener('storage', (event) => event.stopImmediatePropagation()),
  );
  await enterWorld(second);
  await first.page.mouse.click(...LEFT);
  await first.waitForFigure('Cells', cells - 1);
  await second.page.waitForFunction(() => localStorage.length);
  await second.page.mouse.click(...RIGHT);
  await first.waitForFigure('Cells', cells - 2);
  await second.page.reload();
  await second.waitForFigure('Cells', cells - 2);

  await undoAll(second, 'dismiss');
  assert.is(await second.figure('Cells'), cells - 2);
  await undoAll(second, 'accept');
  for (const demo of [first, second]) await demo.waitForFigure('Cells', cells);
});

test('with storage refused, edits outlast a change of scene, and are stored when it comes back', async ({
  open,
}) => {
  const demo = await open(SMALL);
  const { page } = demo;
  await page.addInitScript(() => {
    const storage = localStorage;
    const get = () => {
      if (window.refuses) throw new DOMException('Refused', 'SecurityError');
      return storage;
    };
    Object.defineProperty(window, 'localStorage', { get });
  });
  const refuse = (refuses) => page.evaluate((value) => (window.refuses = value), refuses);
  const cells = await enterWorld(demo);
  await refuse(true);
  await page.mouse.click(...LEFT);
  assert.match(await page.getByRole('alert').innerText(), 'would not store');
  for (const scene of ['Sparks', 'Voxels']) await demo.goTo(scene);
  assert.is(await demo.figure('Cells'), cells - 1);
  await refuse(false);
  await page.mouse.click(...RIGHT);
  await refuse(true);
  await undoAll(demo, 'accept');
  assert.match(await page.getByRole('alert').innerText(), 'refuses storage');
  await page.reload();
  await demo.waitForFigure('Cells', cells - 2);
});

test.run();
