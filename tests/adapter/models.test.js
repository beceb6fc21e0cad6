/** An instance of a model looks as a clone of it would. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('parts under node transforms, with mirrored nodes and instances, and their shadows', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({
      InstanceBufferModel,
      bufferOf,
      variedRows,
      makeTruck,
      throughGltf,
      clonesOf,
      compare,
    }) => {
      const { scene: truck } = await throughGltf(makeTruck());
      truck.getObjectByName('wheel0').layers.set(1);
      return [false, true].map((mirrored) => {
        const buffer = bufferOf(variedRows(mirrored), { rotation: true });
        return compare(
          new InstanceBufferModel(buffer, truck),
          clonesOf(buffer, () => truck),
        );
      });
    },
  );
  assertAlike(results);
});

test('kinds, levels, a level that draws nothing, lines, and a stand-in for shadows', async ({
  inPage,
}) => {
  const results = await inPage(
    ({
      THREE,
      InstanceBufferModel,
      bufferOf,
      variedRows,
      makeTruck,
      makeCreature,
      clonesOf,
      camera,
      setup,
      compare,
    }) => {
      const buffer = bufferOf([...variedRows(), { y: 1, z: -9 }, { x: 2, y: 1, z: -9 }], {
        rotation: true,
      });
      buffer.setColumn('kind', [0, 1, 2, 0, 1, 3, 0, 1]);
      const [truck, { model: creature }, ball] = [
        makeTruck(),
        makeCreature(),
        new THREE.Mesh(new THREE.SphereGeometry(0.7), new THREE.MeshLambertMaterial()),
      ];
      const wire = new THREE.LineSegments(
        new THREE.EdgesGeometry(new THREE.BoxGeometry()),
        new THREE.LineBasicMaterial(),
      );
      const models = [{ levels: [truck, ball, null] }, creature, null, wire];
      const modelOf = (i) => {
        const { x, y, z } = buffer.getInstance(i);
        const distance = camera.position.distanceTo({ x, y, z });
        const model = models[buffer.getKind(i)];
        return model?.levels
          ? model.levels[Number(distance > 10.6) + Number(distance > 15)]
          : model;
      };
      const kinds = compare(
        new InstanceBufferModel(buffer, models, { lod: [10.6, 15] }),
        clonesOf(buffer, modelOf),
      );

      setup.shadows = false;
      const casters = clonesOf(buffer, () => ball);
      casters.traverse(
        (each) =>
          each.material &&
          Object.assign(Object.assign(each, { castShadow: true }).material, {
            colorWrite: false,
            depthWrite: false,
          }),
      );
      const model = Object.assign(
        new InstanceBufferModel(buffer, { levels: [truck], shadow: ball }),
        { castShadow: true },
      );
      return [kinds, compare(model, clonesOf(buffer, () => truck).add(casters))];
    },
  );
  assertAlike(results);
});

test('skins, morph targets and moving nodes play as under AnimationMixer, in shadows too', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({
      InstanceBufferModel,
      bufferOf,
      variedRows,
      makeCreature,
      throughGltf,
      clonesOf,
      compare,
    }) => {
      const made = makeCreature();
      const { scene, animations } = await throughGltf(made.model, made.clips);
      const clips = [animations[0], { clip: animations[1], loop: false }, animations[2]];
      // The last two are out of range, and the one that hops comes from far out of view.
      const playing = [
        [0, 0.21, 1],
        [0, 0, -0.7],
        [1, 0.4, 1],
        [1, -1, 2],
        [7, 0, 1],
        [-1, 0, 1],
      ];
      const rows = variedRows(true).map((row, i) => ({ ...row, animation: playing[i] }));
      const buffer = bufferOf([...rows, { x: 28, animation: [2, 0.9, 0] }], {
        rotation: true,
        attributes: { animation: 3 },
      });
      const model = new InstanceBufferModel(buffer, { levels: [scene], clips });
      return [0, 0.617, 5.25].map((time) =>
        compare(
          Object.assign(model, { time }),
          clonesOf(buffer, () => scene, clips, time),
        ),
      );
    },
  );
  assertAlike(results, 10);
});

test('a crowd that only animates uploads nothing, and what is out of view makes no draw call', async ({
  inPage,
}) => {
  const seen = await inPage(
    ({
      InstanceBufferModel,
      bufferOf,
      makeCreature,
      makeTruck,
      setup,
      show,
      differences,
      watchDraws,
      watchRecordUploads,
    }) => {
      setup.shadows = false;
      const { model: creature, clips } = makeCreature();
      const buffer = bufferOf([{ animation: [0, 0, 1] }, { z: 60 }], {
        attributes: { animation: 3 },
      });
      buffer.setKind(1, 1);
      const model = new InstanceBufferModel(
        buffer,
        [{ levels: [creature, creature], clips }, makeTruck()],
        { lod: [50] },
      );
      const before = show(model);
      const uploads = watchRecordUploads();
      const draws = watchDraws();
      model.time = 0.5;
      return [differences(before, show(model)) > 30, uploads.take().length, draws.take().length];
    },
  );
  assert.equal(seen, [true, 0, 2]);
});

test('all parts vanish together at maxDistance, and zoom brings detail back', async ({
  inPage,
}) => {
  const [partsDrawn, zoomed] = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      InstanceBufferModel,
      bufferOf,
      makeTruck,
      camera,
      setup,
      show,
      watchDraws,
    }) => {
      setup.shadows = false;
      const draws = watchDraws();
      const model = new InstanceBufferModel(bufferOf([{}]), makeTruck());
      const counts = new Set();
      for (model.maxDistance = 9; model.maxDistance < 12; model.maxDistance += 0.1)
        counts.add((show(model), draws.take().length));

      const lod = [{ size: 0.5, geometry: new THREE.PlaneGeometry() }];
      const mesh = new InstanceBufferMesh(
        bufferOf([{}]),
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
        { lod },
      );
      return [
        [...counts],
        [1, 30].map(
          (zoom) => (
            show(mesh, () => Object.assign(camera, { zoom }).updateProjectionMatrix()),
            draws.take()[0].indices
          ),
        ),
      ];
    },
  );
  assert.equal(
    [partsDrawn, zoomed],
    [
      [0, 4],
      [6, 36],
    ],
  );
});

test.run();
