import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Box3, Frustum } from 'three';
import { InstancedRenderContext } from '../web/index.js';
import { SOAK } from './support/checks.js';
import { Replica } from './support/replica.js';
import { seeded } from './support/random.js';
import { randomCamera } from './support/scenes.js';
import { ModelledGrid, positionsIn, randomFrame, recorder } from './support/worlds.js';

// Some share their low four bits, and some are too large for the core's quick table.
const VALUES = [1, 1, 1, 1, 2, 3, 4, 17, 4064, 4081, 65535];
const keyOf = (cell) => (cell === 17 ? 1 : cell);
const isOpaque = (cell) => cell !== 3 && cell !== 4081;
const AIR = 4;
const MARGIN = 1.5;
const SIDES = [0, 1, 2].flatMap((axis) =>
  [-1, 1].map((step) => (at) => at.with(axis, at[axis] + step)),
);

/** "key@position" for each cell that should be drawn and passes `inView`. */
function expectedCells(world, dropsBuried, inView) {
  const covers = (at) => world.get(at) && isOpaque(world.get(at));
  return [...world.entries()]
    .filter(([at, cell]) => cell !== AIR && inView(world.corner(at), world.corner(at, 1)))
    .filter(([at]) => !(dropsBuried && SIDES.every((side) => covers(side(at)))))
    .map(([at, cell]) => `${keyOf(cell)}@${world.corner(at, 0.5).map(Math.fround)}`);
}

/** One render call of each frame. It mostly keeps its kind, and moves its volume a little. */
function makePass(random, worlds) {
  let [world, kind] = [random.pick(worlds), random.below(4)];
  let center = [0, 0, 0];
  return (context, renderer, dropsBuried) => {
    if (!random.below(12)) [world, kind] = [random.pick(worlds), random.below(4)];
    const expected = (inView) => expectedCells(world, dropsBuried, inView);
    if (kind === 0) {
      context.renderInstanced(world.grid, renderer);
      return { least: expected(() => true) };
    }
    if (kind === 1) {
      const { matrix } = randomCamera(random);
      const frustum = new Frustum().setFromProjectionMatrix(matrix);
      context.renderVisibleInstanced(matrix.elements, world.grid, renderer);
      const grown = (min, max) => new Box3().setFromArray([...min, ...max]).expandByScalar(MARGIN);
      // The planes alone pass some boxes that lie beyond a corner. The far one may be at infinity.
      const hull = new Box3()
        .setFromArray([-1, -1, -1, 1, 1, 1 - 1e-9])
        .applyMatrix4(matrix.clone().invert());
      return {
        least: expected((min, max) =>
          [frustum, hull].every((volume) => volume.intersectsBox(grown(min, max))),
        ),
        most: expected(() => true),
      };
    }
    center = center.map((value) => value + random.pick([0, 0, 1, -1, 0.5, -7, 7]));
    const box = { min: world.corner(center, -9), max: world.corner(center, 8) };
    if (kind === 3) box.max[1] = Infinity;
    context.renderVolumeInstanced(box, world.grid, renderer);
    return {
      least: expected((min, max) =>
        min.every((low, k) => low <= box.max[k] && max[k] > box.min[k]),
      ),
    };
  };
}

test('groups match brute force under edits, moving views, several grids and invalidation', () => {
  let compared = 0;
  for (let seed = 0; seed < 10 * SOAK; seed++) {
    const random = seeded(seed);
    const worlds = [new ModelledGrid(randomFrame(random)), new ModelledGrid(randomFrame(random))];
    const dropsBuried = seed % 4 > 0;
    const context = new InstancedRenderContext({
      getKey: keyOf,
      getMeshesAndMaterial: (cell) => (cell === AIR ? [] : [[keyOf(cell), null]]),
      getTransform: seed % 3 ? undefined : () => {},
      isOpaque: dropsBuried ? isOpaque : undefined,
      margin: MARGIN,
    });
    const passes = [makePass(random, worlds), makePass(random, worlds)];
    const replicas = new Map();
    for (let frame = 0; frame < 25; frame++) {
      for (let edit = random.below(5); edit; edit--)
        random.pick(worlds).editAtRandom(random, VALUES);
      if (!random.below(15)) context.invalidate();
      context.resetFrameBuffers();
      const results = passes.map((pass) => {
        const renderer = recorder();
        return { renderer, ...pass(context, renderer, dropsBuried) };
      });
      for (const { renderer, least, most = least } of results) {
        const drawn = renderer.draws.flatMap(({ mesh, group }) =>
          positionsIn(group).map((at) => `${mesh}@${at}`),
        );
        const [drawnSet, allowed] = [new Set(drawn), new Set(most)];
        const where = `seed ${seed}, frame ${frame}`;
        assert.is(drawnSet.size, drawn.length, `${where}: drawn twice`);
        assert.equal(
          least.filter((cell) => !drawnSet.has(cell)),
          [],
          `${where}: missing`,
        );
        assert.equal(
          drawn.filter((cell) => !allowed.has(cell)),
          [],
          `${where}: extra`,
        );
        for (const { group } of renderer.draws) {
          if (!replicas.has(group)) replicas.set(group, new Replica(group));
          replicas.get(group).check();
        }
        compared += least.length;
      }
    }
    for (const each of [context, ...worlds.map(({ grid }) => grid)]) each.dispose();
  }
  assert.ok(compared > 50_000, `${compared} cells`);
});

test.run();
