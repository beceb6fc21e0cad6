import * as assert from 'uvu/assert';
import { ROOT, serve } from '../support/browser.js';
import { countEdges, demoSuite, difference, FROM_DISK, PHONE } from './demo-page.js';

const test = demoSuite('demo pages');
const PAGES = ['index.html', 'three.html'];
const SCENES = {
  Forest: 'index.html?count=2000#forest',
  Field: 'index.html?count=2000#field',
  Sparks: 'index.html?count=2000#sparks',
  Voxels: 'index.html#voxels',
  City: 'index.html?count=5000#city',
  'three.js': 'three.html?count=2000',
  Crowd: 'crowd.html',
  Campus: 'campus.html',
};

/** Whatever is off the screen or cut off, and each pair of panels that overlap. */
function findOverflows() {
  const name = (element) => element.outerHTML.slice(0, 60);
  const cut = [
    ...document.querySelectorAll('body > :not(script), nav a, dt, dd, .lil-controller'),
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
  const panels = [...document.querySelectorAll('header, footer, #controls, #inset, #depths')];
  const overlap = (...pair) => {
    const [a, b] = pair.map((each) => each.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  };
  return [
    ...cut.map(name),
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

for (const [name, address] of Object.entries(SCENES)) {
  test(`${name} draws from disk, fits a phone and survives context loss`, async ({ open }) => {
    const demo = await open(PHONE);
    await demo.visit(address);
    assert.is(await demo.page.innerText('nav [aria-current]'), name);
    const picture = await demo.pixels();
    assert.ok(countEdges(picture) > 200, `only ${countEdges(picture)} edges`);

    await demo.press('Controls');
    await demo.page.waitForSelector('.lil-root:not(.lil-closed, .lil-transition)');
    assert.equal(await demo.page.evaluate(findOverflows), []);

    await demo.page.evaluate(loseAndRestoreContext);
    assert.is(difference(picture, await demo.pixels()), 0);
    assert.not(await demo.page.isVisible('#notice'));

    for (const width of [375, 667, 960]) {
      await demo.page.setViewportSize({ width, height: 300 });
      assert.equal(await demo.page.evaluate(findOverflows), [], `at ${width}`);
    }
  });
}

test('over http the tabs lead everywhere and back', async ({ open }) => {
  const server = await serve(`${ROOT}demo`);
  try {
    const demo = await open();
    const go = async (tab, caption) => {
      await demo.page.getByRole('link', { name: tab }).click();
      await demo.page.locator('#caption', { hasText: caption }).waitFor();
      await demo.settle();
    };
    await demo.visit('/?count=1000#forest', server.url);
    const forest = await demo.pixels();
    assert.ok(countEdges(forest) > 200);
    await go('Sparks', 'Sparks are');
    assert.is(await demo.page.locator('#inset').count(), 0);
    await go('Field', 'one call');
    await go('Forest', 'trees in view');
    assert.is(difference(forest, await demo.pixels()), 0);
    await go('three.js', 'same forest');
    await go('Field', 'one call');
  } finally {
    server.close();
  }
});

for (const file of PAGES) {
  test(`${file} says when it has not been built`, async ({ open }) => {
    const demo = await open();
    await demo.page.route('**/build/*.js', (route) => route.abort());
    await demo.page.goto(FROM_DISK + file);
    assert.match(await demo.page.getByRole('alert').innerText(), 'Run make');
    assert.match(demo.problems.pop(), 'Failed to load');
  });

  test(`${file} says when there is no WebGL2`, async ({ open }) => {
    const { page } = await open();
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(FROM_DISK + file);
    assert.match(await page.getByRole('alert').innerText(), 'needs WebGL2');
  });

  test(`${file} says when the library cannot start`, async ({ open }) => {
    const demo = await open();
    await demo.page.addInitScript(() => delete globalThis.WebAssembly);
    await demo.page.goto(FROM_DISK + file);
    assert.match(await demo.page.getByRole('alert').innerText(), /could not run.*WebAssembly/);
    assert.match(demo.problems.pop(), 'WebAssembly');
  });
}

test.run();
