/** Models whose materials, kinds and levels change after they have been drawn. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-pools.js');

test('materials that change places in their array draw their new groups only', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, lambert, compare, setup }) => {
      setup.shadows = false;
      const materials = ['red', 'lime', 'blue', 'yellow', 'white', 'teal'].map((each) =>
        Object.assign(lambert(each), { transparent: true, opacity: 0.5 }),
      );
      const box = new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), materials);
      const model = new InstanceBufferModel(bufferOf([{}]), box);
      const before = compare(model, box);
      materials.reverse();
      return [before, compare(model, box)];
    },
  );
  assertAlike(results);
});

test('without autoUpdate, new thresholds wait for the next update', async ({ inPage }) => {
  const changed = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, lambert, camera, setup, show, differences }) => {
      setup.shadows = false;
      const levels = ['red', 'lime'].map(
        (color) => new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), lambert(color)),
      );
      return [{ lod: [[1], [100]] }, { lod: [100], fade: 0.1 }].map((options) => {
        const model = new InstanceBufferModel(
          bufferOf([{ kind: 1 }]),
          [{ levels }, { levels }],
          options,
        );
        model.autoUpdate = false;
        model.update(camera);
        const before = show(model);
        model.lod = [1];
        const waiting = differences(before, show(model)) > 0;
        model.update(camera);
        return [waiting, differences(before, show(model)) > 0];
      });
    },
  );
  assert.equal(changed, [
    [false, true],
    [false, true],
  ]);
});

test('the indices of a replaced material are freed with its draw', async ({ inPage }) => {
  const held = await inPage(
    async ({
      THREE,
      InstanceBufferModel,
      bufferOf,
      lambert,
      renderer,
      setup,
      show,
      watchGeometryBytes,
    }) => {
      setup.shadows = false;
      show(new THREE.Group());
      const bytes = watchGeometryBytes(renderer);
      // The second kind keeps the geometry on the GPU.
      const box = new THREE.BoxGeometry();
      const model = new InstanceBufferModel(bufferOf([{}, { x: 2, kind: 1 }]), [
        null,
        new THREE.Mesh(box, lambert('white')),
      ]);
      const held = [];
      for (const color of ['red', 'lime', 'blue']) {
        show(model.setModel(0, new THREE.Mesh(box, lambert(color))));
        await null;
        held.push(bytes.held());
      }
      return held;
    },
  );
  assert.ok(held[0] > 0);
  assert.equal(held, Array(3).fill(held[0]));
});

test('without geometryAutoUpdate, a geometry that another mesh draws too may shrink', async ({
  inPage,
}) => {
  const result = await inPage(
    ({ THREE, InstanceBufferMesh, InstanceBufferModel, bufferOf, lambert, show, compare }) => {
      const ball = new THREE.Mesh(new THREE.SphereGeometry(2, 24, 16), lambert('red'));
      const model = new InstanceBufferModel(bufferOf([{}]), ball, { sort: 'back-to-front' });
      model.geometryAutoUpdate = false;
      const both = new THREE.Group().add(
        model,
        new InstanceBufferMesh(bufferOf([]), ball.geometry),
      );
      show(both);
      ball.geometry.copy(new THREE.SphereGeometry(1.5, 12, 8));
      return compare(both, ball);
    },
  );
  assertAlike(result);
});

test.run();
