/** A visitor selects soldiers and gives them orders, and the battle runs its course. */
import * as assert from 'uvu/assert';
import { Battle, BLUE, RED } from '../../demo/world/battle/battle.js';
import { createProps } from '../../demo/world/battle/props.js';
import { createSoldier } from '../../demo/world/battle/soldier.js';
import { countPixels, demoSuite } from './demo-page.js';

const test = demoSuite('demo crowd');
const MODELS = [createSoldier(), ...createProps()];

function fight(battle, seconds, isOver = () => false) {
  for (let step = 0; step < 20 * seconds && !isOver(); step++) battle.advance(1 / 20);
}

test('soldiers walk to where they are sent, and then stand', () => {
  const battle = new Battle(20, MODELS);
  battle.select([0, 1, 2, 19, 25]);
  assert.equal(
    Array.from(battle.selected, ({ index }) => index),
    [0, 1, 2],
  );
  battle.walkTo({ x: -20, z: 10 });
  const clips = () => [0, 1, 2, 3].map((index) => battle.model.playbackAt(index).name).join();
  fight(battle, 1);
  assert.is(clips(), 'Walk,Walk,Walk,Idle');
  fight(battle, 12);
  assert.is(clips(), 'Idle,Idle,Idle,Idle');
  for (const index of [0, 1, 2]) {
    const { x, z } = battle.instances.getInstance(index);
    assert.ok(Math.hypot(x + 20, z - 10) < 2, `soldier ${index} is at ${x}, ${z}`);
  }
});

test('an enemy that is attacked fights back and falls, and a charge ends with one team cheering', () => {
  const battle = new Battle(40, MODELS);
  const { model, soldiers, alive } = battle;
  battle.select([0, 1, 2]);
  battle.attack(soldiers[21]);
  fight(battle, 20, () => alive[RED] < 20);
  assert.is(model.playbackAt(21).name, 'Fall');
  assert.ok(soldiers.slice(0, 3).some(({ health }) => health < 1));
  battle.select([21]);
  assert.is(battle.selected.size, 0);

  battle.charge();
  fight(battle, 200, () => !alive[BLUE] || !alive[RED]);
  fight(battle, 2);
  const states = soldiers.map(({ index }) => model.playbackAt(index));
  assert.ok(alive[BLUE] + alive[RED] > 0);
  assert.is(states.filter(({ name }) => name === 'Cheer').length, alive[BLUE] + alive[RED]);
  assert.is(states.filter(({ finished }) => finished).length, 40 - alive[BLUE] - alive[RED]);
});

const isBlue = (r, _, b) => b > 2 * r;
const isRed = (r, g) => r > 2.5 * g;

/** The middle one of the places on the page that have a colour, and that no panel covers. */
function placeWith(pixels, hasColor) {
  const places = pixels
    .flatMap((pixel, k) =>
      countPixels([pixel], hasColor)
        ? [[6 * (k % 160) + 3, ((Math.floor(k / 160) + 0.5) * 440) / 120]]
        : [],
    )
    .filter(([x, y]) => x < 670 && y > 110 && y < 270);
  assert.ok(places.length > 20, `${places.length} pixels pass ${hasColor}`);
  return places[places.length >> 1];
}

test('a box or a click selects, with an outline and bars, and clicks give orders', async ({
  open,
}) => {
  const demo = await open();
  const { page } = demo;
  await demo.visit('crowd.html?count=100');
  const untouched = await demo.pixels();
  const marks = (pixels) => [
    countPixels(pixels, (r, g, b) => r > 215 && g > 190 && b < 70) > 0,
    countPixels(pixels, (r, g, b) => r < 90 && g > 190 && b < 110) > 0,
  ];
  assert.equal(marks(untouched), [false, false]);

  await page.getByLabel('Select', { exact: true }).check();
  await page.mouse.click(...placeWith(untouched, isBlue));
  assert.is(await demo.figure('Selected'), 1);
  await demo.drag([100, 100], [420, 270]);
  const selected = await demo.figure('Selected');
  assert.ok(selected > 10 && selected <= 50, `${selected} selected`);
  assert.equal(marks(await demo.pixels()), [true, true]);

  await page.mouse.click(30, 250);
  await page.mouse.click(...placeWith(untouched, isRed));
  assert.is(await demo.figure('Selected'), selected);
  await demo.shortenDraws();
  await page.getByLabel('Animate').check();
  for (let frames = 0; (await demo.figure('Red')) === 50; frames++)
    assert.ok(frames < 2000, 'nobody fell');
  await page.getByLabel('Animate').uncheck();

  await demo.press('New battle');
  assert.equal([await demo.figure('Red'), await demo.figure('Selected')], [50, 0]);
});

test.run();
