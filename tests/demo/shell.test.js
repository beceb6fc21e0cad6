/** What all scenes share: the navigation, the controls, the readout, notices and the camera. */
import * as assert from 'uvu/assert';
import { parseCount } from '../../demo/shell/parse-count.js';
import { ROOT, serve } from '../support/browser.js';
import {
  countEdges,
  demoSuite,
  difference,
  expectViewToChange,
  PHONE,
  SMALL,
} from './demo-page.js';
import { findOverflows } from './page-checks.js';

const test = demoSuite('demo shell');

test('a count is read as people write one', () => {
  for (const text of [
    '2500',
    '2,500',
    '2.500',
    '2 500',
    '2’500',
    '2.5k',
    '2,5 K',
    '2.5e3',
    '0.0025M',
  ])
    assert.is(parseCount(text), 2500, text);
  assert.is(parseCount('1.000.000'), 1e6);
  assert.is(parseCount('1.500k'), 1500);
  for (const text of ['', 'k', 'lots', '12 trees', '1,2,3'])
    assert.ok(Number.isNaN(parseCount(text)), text);
});

test('counts are taken as typed or as asked in the address, and nonsense gives way', async ({
  open,
}) => {
  const demo = await open();
  await demo.visit('webgl.html?count=many#sparks');
  assert.is(await demo.box('Sparks').inputValue(), '6,000');
  await demo.visit('webgl.html?count=-5#city');
  assert.is(await demo.box('Crates').inputValue(), '100');
  const buildings = (await demo.figure('Instances')) - 100;
  const crates = async () => (await demo.figure('Instances')) - buildings;
  for (const [typed, count] of [
    ['1.000', 1000],
    ['3k', 3000],
    ['2,500', 2500],
    ['lots', 2500],
  ]) {
    await demo.enter('Crates', typed);
    assert.is(await crates(), count);
  }
  await demo.page.getByRole('slider', { name: 'Crates' }).press('ArrowRight');
  const next = await crates();
  assert.ok(next > 2500 && next < 2620, `${next}`);
});

test('every step of a slider gives a larger number, and the readout keeps its rows', async ({
  open,
}) => {
  const demo = await open(PHONE);
  await demo.visit('webgl.html?count=100#city');
  await demo.showControls();
  const shown = await demo.page.locator('[type=range]').evaluateAll((sliders) =>
    sliders.map((slider) => {
      slider.value = 0;
      return Array.from({ length: slider.max }, () => {
        slider.stepUp();
        slider.dispatchEvent(new Event('input'));
        return Number(slider.ariaValueText.replaceAll(',', ''));
      });
    }),
  );
  assert.equal(
    shown.map((values) => values.at(-1)),
    [1e6],
  );
  for (const values of shown) assert.ok(values.every((value, k) => !k || value > values[k - 1]));

  const placesWith = (text) =>
    demo.page.locator('dd').evaluateAll((figures, figure) => {
      for (const each of figures) each.textContent = figure;
      return figures.map((each) => [each.offsetLeft, each.offsetTop, each.scrollWidth]);
    }, text);
  assert.equal(await placesWith('1'), await placesWith('8,888,888'));
});

test('the mouse orbits and zooms, and the view can be reset', async ({ open }) => {
  const demo = await open();
  await demo.visit('webgl.html?count=1000#city');
  const start = await demo.pixels();
  await expectViewToChange(demo, () => demo.drag([400, 270], [420, 280]));
  await expectViewToChange(demo, () => demo.page.mouse.wheel(0, -300));
  await demo.press('Reset the view');
  assert.is(difference(start, await demo.pixels()), 0);
});

test('the keyboard moves the camera, and a cross marks what Enter clicks', async ({ open }) => {
  const demo = await open(SMALL);
  const { page } = demo;
  await demo.visit('crowd.html?count=100');
  const start = await demo.pixels();
  assert.not(await page.isVisible('#crosshair'));
  await page.keyboard.press('Tab');
  const focused = page.locator('#stage:focus-visible');
  assert.is(await focused.evaluate((canvas) => getComputedStyle(canvas).outlineStyle), 'solid');
  const { x, y, width, height } = await page.locator('#crosshair').boundingBox();
  assert.equal([x + width / 2, y + height / 2], [240, 210]);
  let before = start;
  for (const press of [
    ['ArrowDown', 5],
    ['ArrowLeft', 25],
    ['-', 8],
    ['ArrowLeft', 5, true],
  ]) {
    await demo.repeatKey(...press);
    const after = await demo.pixels();
    assert.ok(
      difference(before, after) > 0.1 && countEdges(after) > 100,
      `${press}: ${countEdges(after)} edges`,
    );
    before = after;
  }
  await page.keyboard.press('Home');
  await page.locator('canvas').blur();
  assert.is(difference(start, await demo.pixels()), 0);
});

test('one finger orbits and two pinch, which with Select on keeps the selection', async ({
  open,
}) => {
  const demo = await open(PHONE);
  await demo.visit('crowd.html?count=100');
  const pinch = () =>
    demo.swipe(
      [
        [150, 330],
        [220, 330],
      ],
      [
        [130, 330],
        [240, 330],
      ],
    );
  await expectViewToChange(demo, () => demo.swipe([[120, 330]], [[220, 330]]));
  await expectViewToChange(demo, pinch);

  await demo.showControls();
  await demo.page.getByLabel('Select', { exact: true }).check();
  await demo.showControls(false);
  await demo.swipe([[20, 200]], [[350, 450]]);
  const selected = await demo.figure('Selected');
  assert.ok(selected > 10, `${selected} selected`);
  await expectViewToChange(demo, pinch);
  assert.is(await demo.figure('Selected'), selected);
});

test('scenes move unless the visitor prefers reduced motion', async ({ open }) => {
  const demo = await open({ ...SMALL, reducedMotion: 'no-preference' });
  for (const scene of ['city', 'sparks']) {
    await demo.visit(`webgl.html?count=500#${scene}`);
    assert.ok(difference(await demo.pixels(), await demo.pixels()) > 0, scene);
  }
});

test('panels take their own clicks, and their text can be selected', async ({ open }) => {
  const demo = await open();
  await demo.visit('webgl.html?count=1000#city');
  for (const panel of ['#caption', '#readout', '#inset']) await demo.page.locator(panel).click();
  await demo.page.locator('#caption').dblclick({ position: { x: 10, y: 8 } });
  assert.is(await demo.page.evaluate(() => String(getSelection()).trim()), 'The');
  assert.match(await demo.page.innerText('#inset'), 'Drawn');
  assert.ok(await demo.page.isVisible('#camera-mark'));
});

test('over http the links lead everywhere, and the view and settings outlast a new count, scene or page', async ({
  open,
}) => {
  const server = await serve(`${ROOT}demo`);
  try {
    const demo = await open();
    await demo.visit('/webgl.html?count=1000#city', server.url);
    await demo.drag([400, 200], [500, 190]);
    await demo.page.getByLabel('Occlusion culling').uncheck();
    const turned = await demo.pixels();
    assert.ok(countEdges(turned) > 200);
    for (const count of [1200, 1000]) await demo.enter('Crates', count);
    assert.ok(difference(turned, await demo.pixels()) < 0.01);
    await demo.enter('Crates', 700);
    const [picture, instances] = [await demo.pixels(), await demo.figure('Instances')];
    for (const [name, text] of [
      ['Sparks', 'Sparks are'],
      ['Race', 'on your machine'],
    ]) {
      await demo.goTo(name);
      await demo.page.getByText(text).waitFor();
      assert.is(await demo.page.locator('#inset, details[open]').count(), 0);
      await (name === 'Race' ? demo.page.goBack() : demo.goTo('City'));
      await demo.waitForFigure('Instances', instances);
      assert.ok(difference(picture, await demo.pixels()) < 0.01, name);
    }
  } finally {
    server.close();
  }
});

test('the notice of a lost context covers nothing, can be dismissed, and comes again with the next scene, which then shows', async ({
  open,
}) => {
  const demo = await open(PHONE);
  await demo.visit('webgl.html?count=1000#city');
  await demo.page.evaluate(() =>
    (window.loser = document
      .querySelector('canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context')).loseContext(),
  );
  await demo.page.getByRole('alert').waitFor();
  assert.equal(await demo.page.evaluate(findOverflows), []);
  await demo.press('Dismiss');
  assert.not(await demo.page.isVisible('#notice'));
  await demo.goTo('Sparks');
  await demo.page.waitForSelector('#readout:empty', { state: 'attached' });
  assert.match(await demo.page.getByRole('alert').innerText(), 'graphics context');
  await demo.page.evaluate(() => window.loser.restoreContext());
  await demo.waitForFigure('Draw calls', 1);
  assert.not(await demo.page.isVisible('#notice'));
});

test.run();
