/** Finds every page and every control in the demo itself, so that a new one is covered too. */
import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { Island } from '../../demo/world/island.js';
import { ROOT } from '../support/browser.js';
import { demoSuite, FROM_DISK } from './demo-page.js';

const test = demoSuite('demo controls');
const SMALL = { viewport: { width: 500, height: 300 } };
const [NAV] = readFileSync(`${ROOT}demo/index.html`, 'utf8').match(/<nav[^]*<\/nav>/);
const TABS = NAV.match(/(?<=href=")[^"]+/g);

/** A million instances take minutes in software. GL still checks each draw, but shades one triangle. */
function shortenDraws() {
  const gl = WebGL2RenderingContext.prototype;
  for (const [name, vertices, instances] of [
    ['drawArrays', 2],
    ['drawElements', 1],
    ['drawArraysInstanced', 2, 3],
    ['drawElementsInstanced', 1, 4],
  ]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      args[vertices] = Math.min(args[vertices], 3);
      if (instances) args[instances] = Math.min(args[instances], 1);
      draw.apply(this, args);
    };
  }
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (name !== 'WEBGL_multi_draw' || !extension) return extension;
    const draw = Object.getPrototypeOf(extension).multiDrawElementsInstancedWEBGL;
    extension.multiDrawElementsInstancedWEBGL = (...args) =>
      draw.call(extension, ...args.slice(0, -1), 1);
    return extension;
  };
}

/** Each takes one kind of control to both its ends, and calls `check` at each. */
const TO_BOTH_ENDS = {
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

for (const tab of TABS.filter((each) => !['#about', 'race.html'].includes(each))) {
  test(`${tab} goes on drawing with each control at each end`, async ({ open }) => {
    const demo = await open(SMALL);
    await demo.page.addInitScript(shortenDraws);
    await demo.visit(tab[0] === '#' ? `index.html?count=500${tab}` : `${tab}?count=500`);
    await demo.press('Controls');
    const rows = await demo.page.locator('.lil-controller').all();
    assert.ok(rows.length >= 2);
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
        if (label === 'Trees') {
          const asked = await demo.box(label).inputValue();
          assert.is((await demo.figure('Instances')).toLocaleString('en'), asked);
        }
      });
    }
  });
}

test('the race finishes with the most cubes and with the fewest', async ({ open }) => {
  const demo = await open(SMALL);
  const { page } = demo;
  await page.addInitScript(shortenDraws);
  await page.goto(`${FROM_DISK}race.html`);
  await TO_BOTH_ENDS.select(page.locator('select'), async () => {
    const cubes = await page.locator('option:checked').textContent();
    await demo.press('Start');
    await page.locator('[name=start]:enabled').waitFor({ timeout: 200_000 });
    assert.match(await page.innerText('#progress'), `${cubes} cubes`);
  });
});

test('every small island has room for all of its trees, on dry land', () => {
  for (let count = 100; count < 2000; count = Math.ceil(count * 1.03)) {
    const trees = new Island(count).plantTrees();
    assert.is(trees.count, count);
    assert.ok(trees.getColumn('position').every((value, k) => k % 3 !== 1 || value > 0));
    trees.dispose();
  }
});

test.run();
