import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, DynamicFloatArray, InstancedRenderContext, memoryUsage } from '../web/index.js';
import { expectedLevels } from './support/brute-force.js';
import { SOAK } from './support/checks.js';
import { Replica } from './support/replica.js';
import { seeded } from './support/random.js';
import { CUBE, editAtRandom, growHeap, randomBuffer, randomCamera } from './support/scenes.js';
import { ModelledGrid, oneMesh, recorder } from './support/worlds.js';

/** Each makes objects that share the heap with the others', and checks them at every step. */
const ACTORS = [
  (random) => {
    const buffer = randomBuffer(random);
    const list = new DrawList(buffer, CUBE);
    const replicas = [new Replica(buffer), new Replica(list)];
    const step = () => {
      editAtRandom(random, buffer);
      const view = randomCamera(random);
      list.update(view.matrix.elements);
      assert.equal([[...list.indices()]], expectedLevels(buffer, CUBE, {}, view));
      for (const replica of replicas) replica.check();
    };
    return { step, owned: [buffer, list] };
  },
  (random) => {
    const array = Object.assign(new DynamicFloatArray(random.integer(1, 20)), {
      compareValueOffset: 0,
    });
    const values = new Map();
    const step = () => {
      for (let left = random.below(200); left; left--) {
        const element = array.allocElement();
        values.set(element, (array.buffer[element.offset] = random.below(1000)));
      }
      for (const element of values.keys()) {
        if (!random.below(4) && values.delete(element)) array.freeElement(element);
      }
      array[random.pick(['pack', 'sort'])]();
      for (const [element, value] of values) assert.is(array.buffer[element.offset], value);
    };
    return { step, owned: [array] };
  },
  (random) => {
    const world = new ModelledGrid();
    const context = new InstancedRenderContext({ getMeshesAndMaterial: oneMesh });
    const step = () => {
      world.editAtRandom(random, [1, 2]);
      const renderer = recorder();
      context.renderInstanced(world.grid, renderer);
      let drawn = 0;
      for (const { mesh, group } of renderer.draws) {
        const floats = group.pack();
        for (let at = 0; at < floats.length; at += 10, drawn++) {
          assert.is(world.get([...floats.subarray(at, at + 3)].map(Math.floor)), mesh);
        }
      }
      assert.is(drawn, world.cells.size);
    };
    return { step, owned: [world.grid, context] };
  },
];

test('every class stays right among the others while the heap grows, and nothing leaks', () => {
  const random = seeded(11);
  const actors = [...ACTORS, ...ACTORS].map((make) => make(random));
  const retire = ({ owned }) => owned.forEach((each) => each.dispose());
  let growths = 0;
  for (let step = 0; step < 500 * SOAK; step++) {
    const place = random.below(actors.length);
    if (!random.below(25)) {
      retire(actors[place]);
      actors[place] = random.pick(ACTORS)(random);
    }
    actors[place].step();
    if (step % (80 * SOAK) === 0 && ++growths) growHeap();
  }
  actors.forEach(retire);
  assert.ok(growths >= 6);
  assert.is(memoryUsage().usedBytes, 0);
});

test.run();
