/** Every page in the navigation, so that a new one is covered too. */
import * as assert from 'uvu/assert';
import { IN_BAR, IN_MENU } from '../../demo/shell/navigation.js';
import { demoSuite, FROM_DISK, PHONE } from './demo-page.js';
import { checkControls, checkLayout, checkPicture } from './page-checks.js';

const test = demoSuite('demo pages');
/** They take long to set up, so their own suites make these checks. */
const ELSEWHERE = ['Forest', 'Race'];

for (const [name, address] of Object.entries({ ...IN_BAR, ...IN_MENU })) {
  if (ELSEWHERE.includes(name)) continue;
  test(`${name} draws from disk, survives context loss, fits a phone, and takes each control to each end`, async ({
    open,
  }) => {
    const demo = await open(PHONE);
    await demo.visit(address.replace('.html', '.html?count=2000'));
    await checkPicture(demo, name);
    await demo.shortenDraws();
    await checkLayout(demo);
    await checkControls(demo);
  });
}

for (const file of ['index.html', 'webgl.html']) {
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
