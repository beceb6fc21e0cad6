/** Programs written for an InstancedMesh give the same pictures after from(). */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('instancing-patterns.js');

test('the patterns of three.js’s examples and of drei, frame after frame, with shadows', async ({
  inPage,
}) => {
  const outcomes = await inPage((stage) => {
    const { THREE, PATTERNS, framesOf, differences, show } = stage;
    const empty = show(new THREE.Group());
    return Object.keys(PATTERNS).map((name) => {
      const [theirs, ours] = framesOf(name, stage);
      const results = theirs.map((expected, k) => ({
        // A frame that changed nothing would prove nothing.
        covered: differences(expected, theirs[k - 1] ?? empty),
        wrong: differences(ours[k], expected),
      }));
      return [name, results];
    });
  });
  assert.ok(outcomes.length > 10);
  for (const [name, results] of outcomes) assert.not.throws(() => assertAlike(results), name);
});

test.run();
