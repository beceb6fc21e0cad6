/** What must hold on every page that shows a scene. */
import * as assert from 'uvu/assert';
import { countEdges, difference } from './demo-page.js';

/** Whatever is off the screen or cut off, each slider too short to use, and each pair of panels that overlap. */
export function findOverflows() {
  const name = (element) => element.outerHTML.slice(0, 60);
  const cut = [
    ...document.querySelectorAll(
      'body > :not(script), h1, nav > *, dt, dd, .lil-controller, #pad button',
    ),
  ].filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const scrolls = element.parentElement !== document.body;
    return (
      left < 0 ||
      top < 0 ||
      right > innerWidth ||
      (bottom > innerHeight && !scrolls) ||
      element.scrollWidth > element.clientWidth + 1
    );
  });
  const panels = [
    ...document.querySelectorAll('header, footer, #controls, #insets > *, #notice, article'),
  ];
  const narrow = [...document.querySelectorAll('[type=range]')].filter(
    (slider) => slider.offsetParent && slider.offsetWidth < 120,
  );
  const overlap = (...pair) => {
    const [a, b] = pair.map((each) => each.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  };
  return [
    ...[...cut, ...narrow].map(name),
    ...panels.flatMap((a, k) =>
      panels
        .slice(k + 1)
        .filter((b) => overlap(a, b))
        .map((b) => name(a) + name(b)),
    ),
  ];
}

async function loseAndRestoreContext() {
  const canvas = document.querySelector('canvas');
  const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  for (const [action, event] of [
    ['loseContext', 'lost'],
    ['restoreContext', 'restored'],
  ]) {
    await new Promise((resolve) => {
      canvas.addEventListener(`webglcontext${event}`, () => setTimeout(resolve));
      extension[action]();
    });
  }
}

/** Each takes one kind of control to both its ends, and calls `check` at each. */
export const TO_BOTH_ENDS = {
  async 'input[type=range]'(slider, check) {
    // The low end comes last, so that the controls after it have little to do.
    for (const key of ['End', 'Home']) {
      await slider.press(key);
      assert.is(await slider.inputValue(), key === 'End' ? await slider.getAttribute('max') : '0');
      await check();
    }
  },
  async 'input[type=checkbox]'(box, check) {
    for (const checked of [true, false]) {
      await box.setChecked(checked);
      await check();
    }
  },
  async select(menu, check) {
    for (const index of [(await menu.locator('option').count()) - 1, 0]) {
      await menu.selectOption({ index });
      await check();
    }
  },
  async button(button, check) {
    await button.click();
    await check();
  },
};

/** It is named, shows something, and shows the same after a lost context. */
export async function checkPicture(demo, name) {
  const { page } = demo;
  assert.is(await page.textContent('nav [aria-current]'), name);
  assert.is(await page.title(), `${name} · instancing-wasm`);
  const picture = await demo.pixels();
  assert.ok(countEdges(picture) > 200, `only ${countEdges(picture)} edges`);

  await page.evaluate(loseAndRestoreContext);
  assert.is(difference(picture, await demo.pixels()), 0);
  assert.not(await page.isVisible('#notice'));
}

/** Ends in a small window, with the controls open. */
export async function checkLayout(demo) {
  const { page } = demo;
  await demo.showControls();
  for (const [width, height] of [
    [1400, 800],
    [845, 600],
    [701, 600],
    [375, 667],
    [320, 568],
    [375, 300],
    [960, 300],
    [844, 390],
    [568, 320],
    [667, 300],
  ]) {
    await page.setViewportSize({ width, height });
    assert.equal(await page.evaluate(findOverflows), [], `at ${width} × ${height}`);
    assert.ok(await page.isVisible('h1'));
    // The mark comes in the frame after a resize.
    await page.waitForFunction(() =>
      [...document.querySelectorAll('#controls, footer')].every(
        (panel) =>
          panel.scrollHeight - panel.scrollTop - panel.clientHeight > 12 ===
          'more' in panel.dataset,
      ),
    );
    const controls = await page.locator('#controls').boundingBox();
    assert.ok(
      width < 561 || controls.height >= 100,
      `the controls are squeezed at ${width} × ${height}`,
    );
  }
}

/** Finds the controls in the page itself, so that a new one is covered too. */
export async function checkControls(demo) {
  const rows = await demo.page.locator('.lil-controller:visible').all();
  assert.ok(rows.length >= 3);
  for (const row of rows) {
    const label = await row.locator('.lil-name').textContent();
    const control = row.locator(Object.keys(TO_BOTH_ENDS).join());
    const kind = await control.evaluate(
      (element, kinds) => kinds.find((each) => element.matches(each)),
      Object.keys(TO_BOTH_ENDS),
    );
    await TO_BOTH_ENDS[kind](control, async () => {
      assert.ok((await demo.figure('Instances')) > 0, label);
      assert.ok((await demo.figure('Draw calls')) > 0, label);
      assert.not(await demo.page.isVisible('#notice'), label);
    });
  }
}
