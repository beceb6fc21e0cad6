/** Cross-fades between levels, and levels that go by the viewport. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('fades leave no holes, in shadows either, on meshes and on pooled and mirrored models', async ({
  inPage,
}) => {
  const results = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      InstanceBufferModel,
      variedRows,
      bufferOf,
      lambert,
      compare,
    }) => {
      const [box, paint] = [new THREE.BoxGeometry(), lambert('white')];
      const solid = () => new THREE.Mesh(box.clone(), paint);
      return [false, true].flatMap((mirrored) => {
        const buffer = bufferOf(
          variedRows(mirrored).map((row, i) => ({ ...row, kind: i % 2 })),
          { rotation: true },
        );
        const lod = [9, 11].map((distance) => ({ distance, geometry: box.clone() }));
        const kinds = [[9, 11], [10]].map((own) => ({
          levels: [solid(), ...own.map(solid)],
          lod: own,
        }));
        const plain = new InstanceBufferMesh(buffer, box, paint);
        return [
          new InstanceBufferMesh(buffer, box, paint, { lod, fade: 0.9 }),
          new InstanceBufferModel(buffer, kinds, { fade: 0.9 }),
        ].map((each) => compare(each, plain));
      });
    },
  );
  assertAlike(results);
});

test('each level gets its share of the pixels, and an instance fades out before its limits', async ({
  inPage,
}) => {
  const shares = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, camera, ground, sun, show, differences }) => {
      const flat = (color) =>
        new THREE.Mesh(
          new THREE.PlaneGeometry(6, 6),
          new THREE.MeshBasicMaterial({ color, side: THREE.DoubleSide }),
        );
      const model = new InstanceBufferModel(
        bufferOf([{ y: 3 }]),
        { levels: [flat('red'), flat('lime')] },
        { lod: [100], fade: 0.2 },
      );
      camera.position.set(0, 3, 10);
      camera.lookAt(0, 3, 0);
      const count = (k) =>
        show(model).filter((each, at, all) => at % 4 === k && each > 250 && all[at - k + 2] < 5)
          .length;
      const whole = count(0);
      const sharesWith = (settings) => (
        Object.assign(model, settings),
        [0, 1].map((k) => Math.round((20 * count(k)) / whole) / 20)
      );
      const shares = [
        sharesWith({ lod: [10] }),
        sharesWith({ lod: [10 / 1.05] }),
        sharesWith({ lod: [10], maxDistance: 10 / 0.9 }),
        sharesWith({
          lod: [100],
          maxDistance: Infinity,
          minSize: (Math.hypot(3, 3) * camera.projectionMatrix.elements[5]) / 10 / 1.05,
        }),
        sharesWith({ fade: 0 }),
      ];

      // From behind, with the sun in front: its shadow is then all that shows of it.
      camera.position.set(0, 3, -10);
      camera.lookAt(0, -3, -4);
      sun.position.set(0, 5, 4);
      ground.position.y = -0.1;
      Object.assign(model, { minSize: 0, fade: 0.2 });
      const empty = show(new THREE.Group());
      const darkness = (maxDistance) =>
        show(Object.assign(model, { maxDistance })).reduce(
          (sum, each, at) => sum + (at % 4 === 2 ? empty[at] ** 2.2 - each ** 2.2 : 0),
          0,
        );
      return [
        ...shares,
        Math.round((5 * darkness(10 / 0.92)) / darkness(Infinity)) / 5,
        differences(show(model), empty) > 500,
      ];
    },
  );
  assert.equal(shares, [[0.5, 0.5], [0.25, 0.75], [0.25, 0.25], [0.25, 0], [1, 0], 0.4, true]);
});

test('only fading instances take a second draw, and errors go by the viewport being drawn', async ({
  inPage,
}) => {
  const draws = await inPage(
    ({
      THREE,
      InstanceBufferModel,
      bufferOf,
      lambert,
      renderer,
      camera,
      setup,
      show,
      watchDraws,
    }) => {
      const levels = [4, 3].map(
        (sides) => new THREE.Mesh(new THREE.CircleGeometry(0.01, sides), lambert('red')),
      );
      camera.position.set(0, 0, 0);
      Object.assign(camera, { fov: 90 }).updateProjectionMatrix();
      camera.lookAt(0, 0, -1);
      // At 96 pixels high, the error covers one pixel from 12 away.
      const model = new InstanceBufferModel(bufferOf([4, 9, 12, 20].map((z) => ({ z: -z }))), {
        levels,
        errors: [0, 0.25],
      });
      setup.shadows = false;
      const watch = watchDraws();
      const drawn = () => (
        show(model),
        watch
          .take()
          .filter(({ instances }) => instances)
          .map(({ indices, instances }) => `${instances} × ${indices / 3}`)
      );
      const results = [drawn()];
      model.fade = 0.2;
      results.push(drawn().sort());
      renderer.setViewport(0, 0, 48, 48);
      results.push(drawn());
      model.pixelError = 0.01;
      return [...results, drawn()];
    },
  );
  assert.equal(draws, [
    ['3 × 4', '1 × 3'],
    ['1 × 3', '1 × 3', '1 × 4', '2 × 4'],
    ['1 × 4', '3 × 3'],
    ['4 × 4'],
  ]);
});

test.run();
