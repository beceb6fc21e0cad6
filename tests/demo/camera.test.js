import * as assert from 'uvu/assert';
import { demoSuite, difference, PHONE } from './demo-page.js';

const test = demoSuite('demo camera');

async function expectViewToChange(demo, gesture) {
  const before = await demo.pixels();
  assert.is(difference(before, await demo.pixels()), 0, 'the view moved by itself');
  await gesture();
  // Wheel and touch events may reach the page some frames after they are sent.
  for (let frames = 0; difference(before, await demo.pixels()) < 0.1; frames++) {
    assert.ok(frames < 30, 'the view stayed');
  }
}

test('the mouse orbits and zooms, and a drag is no click', async ({ open }) => {
  const demo = await open();
  const { mouse } = demo.page;
  await demo.visit('index.html#voxels');
  await demo.enter('View distance', 50);
  const cells = await demo.figure('Cells');
  await expectViewToChange(demo, async () => {
    await mouse.move(400, 300);
    await mouse.down();
    await mouse.move(420, 310);
    await mouse.up();
  });
  assert.is(await demo.figure('Cells'), cells);
  await expectViewToChange(demo, () => mouse.wheel(0, -300));
});

test('one finger orbits and two pinch', async ({ open }) => {
  const demo = await open(PHONE);
  await demo.visit('index.html?count=1000#field');
  const session = await demo.page.context().newCDPSession(demo.page);
  async function swipe(from, to) {
    for (const [type, xs] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
      const touchPoints = xs.map((x, id) => ({ x, y: 330, id }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  }
  await expectViewToChange(demo, () => swipe([120], [220]));
  await expectViewToChange(demo, () => swipe([150, 220], [110, 260]));
});

for (const scene of ['forest', 'field', 'sparks']) {
  test(`the ${scene} scene moves unless the visitor prefers reduced motion`, async ({ open }) => {
    const demo = await open({ ...PHONE, reducedMotion: 'no-preference' });
    await demo.visit(`index.html?count=1000#${scene}`);
    assert.ok(difference(await demo.pixels(), await demo.pixels()) > 0);
  });
}

test.run();
