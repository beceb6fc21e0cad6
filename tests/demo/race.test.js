import * as assert from 'uvu/assert';
import { verdictOn } from '../../demo/race/verdict.js';
import { demoSuite, FROM_DISK } from './demo-page.js';
import { findOverflows } from './page-checks.js';

const test = demoSuite('demo race');
const CUBE_RACERS = [
  'instancing-wasm',
  'InstancedMesh2, BVH',
  'InstancedMesh2, linear',
  'InstancedMesh',
];

async function enter(open, query, options) {
  const demo = await open({ viewport: { width: 260, height: 160 }, ...options });
  await demo.page.goto(`${FROM_DISK}race.html${query}`);
  await demo.page.getByLabel('Rounds').selectOption('1');
  return demo;
}

/** Returns each racer's triangles by its name. */
async function run(demo, course) {
  const { page } = demo;
  if (course) await page.selectOption('[name=course]', course);
  await demo.press('Start');
  await page.locator('[name=start]:enabled').waitFor({ timeout: 200_000 });
  assert.match(await page.innerText('#progress'), 'pixels on');
  assert.match(await page.innerText('#verdict'), /^The winner is .* [\d.,]+× as fast|^A tie/);
  const rows = (await page.locator('tbody tr').allInnerTexts()).map((row) => row.split('\t'));
  for (const [, frame, cpu] of rows) assert.ok(parseFloat(frame) > parseFloat(cpu));
  return Object.fromEntries(
    rows.map(([name, , , figure]) => [name, Number(figure.replaceAll(',', ''))]),
  );
}

test('the verdict names the winner and the ratio, whoever wins', () => {
  const verdict = (...frames) => verdictOn(frames.map((frame, k) => ({ name: 'ABC'[k], frame })));
  assert.match(verdict(2, 9, 5), /^The winner is A:.* 2\.5× .* C\.$/);
  assert.match(verdict(6, 4, 5), /^The winner is B:.* 1\.5× .* A\.$/);
  assert.match(verdict(5, 9, 5.1), /^A tie.* A and C /);
});

test('on an upright phone, where boxes keep fewer cubes than spheres, it finishes, explains itself and copies', async ({
  open,
}) => {
  const demo = await enter(open, '?count=10000', {
    viewport: { width: 390, height: 830 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const { page } = demo;
  assert.is(await page.title(), 'Race · instancing-wasm');
  await demo.shortenDraws();
  const triangles = await run(demo);
  assert.equal(Object.keys(triangles), CUBE_RACERS);
  const [ours, boxes, spheres, all] = Object.values(triangles);
  assert.ok(all === 120_000 && ours < all / 4);
  assert.ok(boxes < ours && boxes > 0.9 * ours && Math.abs(spheres / ours - 1) < 0.01);
  assert.equal(await page.evaluate(findOverflows), []);

  await demo.press('Copy');
  await page.getByText('Copied.').waitFor();
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /InstancedMesh\t.*\t120,000[^]*sort: 'any'[^]*InstancedMesh\. Never culls[^]*10,000 cubes/,
  );
});

test('Back and reload keep the choices, with their description', async ({ open }) => {
  const { page } = await enter(open, '');
  await page.selectOption('[name=course]', 'Real trees');
  await page.selectOption('[name=count]', { index: 0 });
  const shown = () =>
    page.evaluate(() => [...new FormData(document.forms[0]), document.forms[0].innerText]);
  const chosen = await shown();
  await page.getByRole('link', { name: 'Docs' }).click();
  await page.goBack();
  assert.equal(await shown(), chosen);
  await page.reload();
  assert.equal(await shown(), chosen);
});

test('at 320 px the progress and every column show, and the keyboard keeps its place', async ({
  open,
}) => {
  const demo = await enter(open, '?count=10000', { viewport: { width: 320, height: 568 } });
  const { page } = demo;
  await demo.shortenDraws();
  const focused = () => page.evaluate(() => document.activeElement.name);
  await page.getByRole('button', { name: 'Start' }).press('Enter');
  const [panel, progress] = await page.evaluate(() =>
    ['race', 'progress'].map((id) => document.getElementById(id).getBoundingClientRect().bottom),
  );
  assert.ok(progress < panel);
  assert.is(await focused(), 'stop');
  await page.locator('#result').waitFor();
  await page.locator('[name=start]:enabled').waitFor();
  assert.is(await focused(), 'start');
  assert.equal(await page.evaluate(findOverflows), []);
});

test('in the hard races every racer draws every cube, and in one of them they all move', async ({
  open,
}) => {
  const demo = await enter(open, '?count=500');
  await demo.page.evaluate(() => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    for (const name of ['bufferSubData', 'texSubImage2D']) {
      const upload = gl[name];
      gl[name] = (...args) => (window.sent++, upload.apply(gl, args));
    }
  });
  const uploads = [];
  for (const [course, racers] of [
    ['Cubes, all in view', 4],
    ['Cubes, all moving', 3],
  ]) {
    await demo.page.evaluate(() => (window.sent = 0));
    assert.equal(Object.values(await run(demo, course)), Array(racers).fill(500 * 12));
    uploads.push(await demo.page.evaluate(() => window.sent));
  }
  assert.ok(uploads[1] > uploads[0], String(uploads));
});

test('it warns of a long set-up, can be stopped, and then finishes with the most cubes', async ({
  open,
}) => {
  const demo = await enter(open, '?count=100');
  const { page } = demo;
  await demo.shortenDraws();
  assert.is(await page.textContent('#warning'), '');
  await page.getByLabel('Rounds').selectOption('5');
  await demo.press('Start');
  await page.getByText('Round 1 of 5').waitFor();
  await demo.press('Stop');
  await page.getByText('Stopped.').waitFor();
  assert.not(await page.isVisible('#result'));

  await page.getByLabel('Rounds').selectOption('1');
  await page.selectOption('[name=count]', '1000000');
  assert.match(await page.innerText('#warning'), 'several seconds');
  await run(demo);
  assert.match(await page.innerText('#progress'), '1,000,000 cubes');
});

test('among real trees, each step from full detail to our levels draws fewer triangles', async ({
  open,
}) => {
  const demo = await enter(open, '?count=8');
  const [ours, simplified, full] = Object.values(await run(demo, 'Real trees'));
  assert.ok(ours > 0 && ours < simplified && simplified < full, `${[ours, simplified, full]}`);
  assert.ok(full > 14_000);
});

test.run();
