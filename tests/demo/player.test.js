/** The voxel world's rules, without a browser. */
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { CELL, SEA_LEVEL, WORLD } from '../../demo/world/voxels/landscape.js';
import { Player } from '../../demo/world/voxels/player.js';
import { flood } from '../../demo/world/voxels/water.js';
import { CellGrid } from '../../web/index.js';

const test = suite('demo player');
const STILL = { forward: 0, right: 0, jump: false };
const [AHEAD, LEAPING] = [
  { ...STILL, forward: 1 },
  { ...STILL, forward: 1, jump: true },
];
const GROUND = SEA_LEVEL + 1;

/** Level stone, with the player at the origin's cell, facing -z. */
function plain() {
  const grid = new CellGrid();
  grid.fill([-8, 0, WORLD.min.z], [16, GROUND, 140], CELL.stone);
  const player = new Player(grid);
  player.feet.set(0.5, 0, 0.5);
  player.landFromSky();
  return { grid, player };
}

const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-3, `${actual}`);

for (const frame of [1 / 144, 1 / 10]) {
  /** Ends at rest. */
  const walk = (player, intent, seconds) => {
    for (let time = 0; time < seconds; time += frame) player.walk(frame, intent);
    for (let time = 0; player.walk(frame, STILL); time += frame)
      assert.ok(time < 9, 'it never lands');
  };
  const atRate = `at ${1 / frame} frames a second`;

  test(`a wall stops a walk, and a jump clears one cell but not two, ${atRate}`, () => {
    const { grid, player } = plain();
    grid.fill([-8, GROUND, -9], [16, 1, 7], CELL.stone);
    grid.fill([-8, GROUND + 1, -9], [16, 2, 3], CELL.stone);
    walk(player, AHEAD, 2);
    assertNear(player.feet.z, -2 + 0.3);
    assertNear(player.feet.y, GROUND);
    walk(player, LEAPING, 3);
    assertNear(player.feet.z, -6 + 0.3);
    assertNear(player.feet.y, GROUND + 1);
    walk(player, { ...AHEAD, right: 1 }, 0.5);
    assert.ok(player.feet.x > 1.5, 'it does not slide along the wall');
  });

  test(`a walk over a shaft ends at its bottom, until that is filled in, ${atRate}`, () => {
    const { grid, player } = plain();
    grid.fill([0, 5, -3], [1, GROUND, 1], 0);
    walk(player, AHEAD, 2);
    assertNear(player.feet.y, 5);
    grid.fill([0, 5, -3], [1, GROUND - 5, 1], CELL.stone);
    player.escape();
    assertNear(player.feet.y, GROUND);
  });

  test(`one sinks in a lake and swims out, and the world has an edge, ${atRate}`, () => {
    const { grid, player } = plain();
    grid.fill([-8, GROUND - 4, -3], [16, 4, 6], CELL.deepWater);
    walk(player, STILL, 0);
    assertNear(player.feet.y, GROUND - 4);
    assert.ok(player.isUnderWater);
    walk(player, LEAPING, 40);
    assertNear(player.feet.y, GROUND);
    assertNear(player.feet.z, WORLD.min.z + 0.3);
  });
}

test('a wall that appears in any side of the player brings them out', () => {
  for (const [x, z] of [
    [1, 0],
    [0, -1],
    [1, -1],
  ]) {
    const { grid, player } = plain();
    player.feet.set(0.9, GROUND, 0.1);
    player.escape();
    assertNear(player.feet.y, GROUND);
    grid.fill([x, GROUND, z], [1, 3, 1], CELL.stone);
    player.escape();
    assertNear(player.feet.y, GROUND + 3);
  }
});

test('the start moves to the rim of a pit', () => {
  const { grid, player } = plain();
  const start = player.feet.clone();
  grid.fill([-3, 2, -3], [7, GROUND, 7], 0);
  player.landNear(start);
  assertNear(player.feet.y, GROUND);
  assertNear(player.feet.distanceTo(start), 4);
});

test('a lake fills what is dug beside it, down a tunnel and up to its own level', () => {
  const { grid } = plain();
  grid.set(0, SEA_LEVEL, 0, CELL.water);
  grid.fill([0, SEA_LEVEL - 2, 0], [4, 1, 1], 0);
  grid.fill([3, SEA_LEVEL - 2, 0], [1, 3, 1], 0);
  assert.equal(flood(grid, [3, SEA_LEVEL, 0]), []);
  grid.set(0, SEA_LEVEL - 1, 0, 0);
  assert.is(flood(grid, [0, SEA_LEVEL - 1, 0]).length, 1 + 4 + 2);
  assert.equal(
    [-1, 0, 1].map((up) => grid.get(3, SEA_LEVEL + up, 0)),
    [CELL.deepWater, CELL.water, 0],
  );
});

test.run();
