/** A visitor selects soldiers and gives them orders, and the battle runs its course. */
import * as assert from 'uvu/assert';
import { Battle, BLUE, RED } from '../../demo/world/battle/battle.js';
import { createProps } from '../../demo/world/battle/props.js';
import { createSoldier } from '../../demo/world/battle/soldier.js';
import { seeded } from '../support/random.js';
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
  assert.is(clips(), 'Run,Run,Run,Idle');
  assert.ok(battle.ordered);
  fight(battle, 12);
  assert.not.ok(battle.ordered);
  assert.is(clips(), 'Idle,Idle,Idle,Idle');
  for (const index of [0, 1, 2]) {
    const { x, z } = battle.instances.getInstance(index);
    assert.ok(Math.hypot(x + 20, z - 10) < 2, `soldier ${index} is at ${x}, ${z}`);
  }
});

/** Whether all the living stand idle, and none has moved in a second. */
function isAtRest(battle) {
  const before = battle.instances.getColumn('position').join();
  fight(battle, 1);
  const isStill = ({ index, health }) =>
    health
      ? battle.model.playbackAt(index).name === 'Idle'
      : battle.model.playbackAt(index).finished;
  return battle.soldiers.every(isStill) && battle.instances.getColumn('position').join() === before;
}

test('any soldier reaches and fights any enemy, or whoever is in the way, and then all rest', () => {
  const random = seeded(5);
  for (let trial = 0; trial < 12; trial++) {
    const battle = new Battle(101, MODELS);
    const { soldiers, alive } = battle;
    assert.equal([alive[BLUE], alive[RED]], [51, 50]);
    const attackers = Array.from(
      { length: random.pick([1, 1, 5, 30]) },
      () => soldiers[random.below(51)],
    );
    const enemy = soldiers[51 + random.below(50)];
    battle.select(attackers.map(({ index }) => index));
    battle.attack(enemy);
    fight(battle, 120, () => !battle.ordered);
    assert.ok(!enemy.health || attackers.every(({ health }) => !health), `trial ${trial}`);
    fight(battle, 15);
    assert.ok(isAtRest(battle), `trial ${trial}`);
    assert.ok(
      soldiers.every((each) => each.team === RED || each.health === 1 || attackers.includes(each)),
    );
    battle.dispose();
  }
});

test('a charge ends with one team, which cheers and then rests', () => {
  const battle = new Battle(40, MODELS);
  const { model, soldiers, alive } = battle;
  battle.charge();
  fight(battle, 200, () => !alive[BLUE] || !alive[RED]);
  fight(battle, 0.7);
  const cheering = soldiers.filter(({ index }) => model.playbackAt(index).name === 'Cheer');
  assert.ok(cheering.length > 0);
  assert.is(cheering.length, alive[BLUE] + alive[RED]);
  fight(battle, 3);
  assert.ok(isAtRest(battle));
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

  await demo.drag([30, 250], [37, 252]);
  assert.is(await demo.figure('Selected'), selected);
  assert.ok(
    countPixels(await demo.pixels(), (r, g, b) => r > 200 && b > 200 && g < 150) > 0,
    'no mark',
  );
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
