/** A model that is made from a scene looks as the scene does, in a few draws. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('meshes, instanced and batched ones, sheared, mirrored and hidden, also far away', async ({
  inPage,
}) => {
  const results = await inPage(({ InstanceBufferModel, makeYard, setup, compare }) => {
    const flagged = makeYard();
    flagged.traverse((node) => (node.castShadow = node.receiveShadow = true));
    // Its nodes are at survey coordinates, and the root brings them back.
    const far = makeYard();
    const offset = { x: 6_400_000.3, y: 0, z: -5_300_000.7 };
    for (const child of far.children) child.position.add(offset);
    far.translateX(-offset.x).translateZ(-offset.z);
    far.traverse((node) => (node.castShadow = node.receiveShadow = true));
    setup.shadows = false;
    return [flagged, far].map((yard) => compare(InstanceBufferModel.from(yard), flagged));
  });
  assertAlike(results);
});

test('lines and points', async ({ inPage }) => {
  const { covered, wrong } = await inPage(({ InstanceBufferModel, makeWires, setup, compare }) => {
    setup.shadows = false;
    const wires = makeWires();
    return compare(InstanceBufferModel.from(wires), wires);
  });
  assert.ok(covered > 150 && wrong < covered / 20, `${wrong} of ${covered} are wrong`);
});

test('a light with its target, a sprite and a skin are drawn as children', async ({ inPage }) => {
  const result = await inPage(({ InstanceBufferModel, makeFittings, setup, compare }) => {
    setup.shadows = false;
    return compare(InstanceBufferModel.from(makeFittings()), makeFittings());
  });
  assertAlike([result]);
});

test('each mesh keeps its layers', async ({ inPage }) => {
  const results = await inPage(
    ({ InstanceBufferModel, makeDistinctParts, lambert, scene, camera, setup, compare }) => {
      setup.shadows = false;
      const parts = makeDistinctParts(9, [lambert('red')]);
      parts.children.forEach((part, k) => part.layers.set(k % 2));
      const model = InstanceBufferModel.from(parts);
      scene.children.forEach((child) => child.layers.enableAll());
      return [0, 1].map((layer) => (camera.layers.set(layer), compare(model, parts)));
    },
  );
  assertAlike(results);
});

test('there is one draw for each material, whatever the kinds, and none out of view', async ({
  inPage,
}) => {
  const { result, ...counts } = await inPage(
    ({ InstanceBufferModel, makeDistinctParts, lambert, setup, show, compare, watchDraws }) => {
      const parts = makeDistinctParts(600, [lambert('red'), lambert('lime'), lambert('blue')]);
      const model = InstanceBufferModel.from(parts);
      const result = compare(model, parts);
      let [inShadow, inAll] = [0, 0];
      model.onBeforeShadow = () => inShadow++;
      show(model);
      setup.shadows = model.castShadow = false;
      model.onBeforeRender = () => inAll++;
      show(model);
      const inView = inAll;

      const draws = watchDraws();
      model.position.y = 500;
      show(model);
      return { result, inShadow, inView, outOfView: draws.take().length };
    },
  );
  assertAlike([result]);
  assert.equal(counts, { inShadow: 3, inView: 3, outOfView: 0 });
});

test('the skinned and rigid parts of a figure with one material take two draws', async ({
  inPage,
}) => {
  const { result, draws } = await inPage(
    ({ InstanceBufferModel, bufferOf, variedRows, makeCreature, clonesOf, compare, ...stage }) => {
      const { model: figure, clips } = makeCreature();
      const [stalk, hat] = ['stalk', 'hat'].map((name) => figure.getObjectByName(name));
      stalk.geometry.morphAttributes = {};
      stalk.morphTargetInfluences = undefined;
      hat.material = stalk.material;
      for (const part of [stalk, hat]) {
        for (const z of [-0.6, 0.6]) {
          const geometry = part.geometry.clone().translate(0, 0, z);
          part.parent.add(Object.assign(part.clone(), { geometry, name: `${part.name}${z * 10}` }));
        }
      }
      const rows = variedRows().map((row, i) => ({ ...row, animation: [0, i / 10, 1] }));
      const buffer = bufferOf(rows, { rotation: true, attributes: { animation: 3 } });
      const model = new InstanceBufferModel(buffer, { levels: [figure], clips: [clips[0]] });
      let draws = 0;
      model.onBeforeRender = () => draws++;
      stage.setup.shadows = false;
      const clones = clonesOf(buffer, () => figure, clips);
      return { result: compare(model, clones), draws };
    },
  );
  assertAlike([result], 10);
  assert.is(draws, 2);
});

test('setModel adds, replaces and removes a kind, in clones too', async ({ inPage }) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, lambert, clonesOf, compare }) => {
      const buffer = bufferOf(variedRows(), { rotation: true });
      buffer.setColumn('kind', [0, 1, 5, 0, 1, 5]);
      const paint = lambert('white');
      const cone = (radius, sides) =>
        new THREE.Mesh(new THREE.ConeGeometry(radius, 1.5, sides), paint);
      const models = [cone(0.8, 3), null];
      const model = new InstanceBufferModel(buffer, [...models, null, null, null, null]);
      const copy = model.clone();
      return [
        [1, cone(0.6, 8)],
        [5, cone(1, 4)],
        [0, new THREE.Mesh(new THREE.SphereGeometry(0.9, 8, 6), lambert('pink'))],
        [1, null],
      ].map(([kind, next], step) => {
        model.setModel(kind, (models[kind] = next));
        const clones = clonesOf(buffer, (index) => models[buffer.getKind(index)]);
        return compare(step % 2 ? copy : model, clones);
      });
    },
  );
  assertAlike(results);
});

test('a kind that was never given a model warns once; one that was given null does not', async ({
  inPage,
}) => {
  const warnings = await inPage(({ InstanceBufferModel, bufferOf, makeTruck, show }) => {
    const buffer = bufferOf([{}, { kind: 1 }]);
    const models = [makeTruck(), null];
    const model = new InstanceBufferModel(buffer, models);
    const warningsOfFrame = () => {
      const [warnings, { warn }] = [[], console];
      console.warn = (message) => warnings.push(message);
      show(model);
      console.warn = warn;
      return warnings.filter((message) => /InstanceBufferModel/.test(message));
    };
    const before = warningsOfFrame();
    models.push(makeTruck());
    buffer.setKind(0, 2);
    return [before, warningsOfFrame(), warningsOfFrame()];
  });
  assert.equal(
    warnings.map(({ length }) => length),
    [0, 1, 0],
  );
  assert.match(warnings[1][0], 'call setModel(2, model)');
});

test('a clone with its own mask and material is a ghost, and adds no geometry', async ({
  inPage,
}) => {
  const { result, geometries } = await inPage(
    ({ THREE, InstanceBufferModel, makeDistinctParts, lambert, compare, ...stage }) => {
      stage.setup.shadows = false;
      const parts = makeDistinctParts(16, [lambert('red'), lambert('lime')]);
      const model = InstanceBufferModel.from(parts, { layerMask: 1 });
      const material = new THREE.MeshBasicMaterial({
        transparent: true,
        opacity: 0.4,
        depthWrite: false,
      });
      parts.children.forEach((part, k) => {
        model.instances.setLayers(model.indexOfSource(part), k % 3 ? 1 : 2);
        if (k % 3 === 0) part.material = material;
      });
      stage.show(model);
      const before = stage.renderer.info.memory.geometries;
      const both = new THREE.Group().add(model, Object.assign(model.clone(), { material }));
      both.children[1].layerMask = 2;
      stage.show(both);
      const geometries = stage.renderer.info.memory.geometries - before;
      return { result: compare(both, parts), geometries };
    },
  );
  assertAlike([result]);
  assert.is(geometries, 0);
});

test('only the meshes that cast shadows do so, and a clone can cast none', async ({ inPage }) => {
  const results = await inPage(
    ({ InstanceBufferModel, makeDistinctParts, lambert, setup, compare }) => {
      setup.shadows = false;
      const parts = makeDistinctParts(9, [lambert('red')]);
      parts.children.forEach((part, k) => (part.translateY(1).castShadow = k % 2 === 0));
      const model = InstanceBufferModel.from(parts);
      const results = [model, model.clone(), model.toInstancedMesh()].map((each) =>
        compare(each, parts),
      );
      for (const part of parts.children) part.castShadow = false;
      return [...results, compare(Object.assign(model.clone(), { castShadow: false }), parts)];
    },
  );
  assertAlike(results);
  const inShadow = results[0].covered - results[3].covered;
  assert.ok(inShadow > 50, `only ${inShadow} pixels were in shadow`);
});

test('panes of different kinds and one material blend from back to front, from either side', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, clonesOf, camera, setup, compare }) => {
      setup.shadows = false;
      const glass = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.6 });
      const panes = [4, 5].map(
        (size) => new THREE.Mesh(new THREE.BoxGeometry(size, 3, 0.1), glass),
      );
      const red = { y: 2, g: 0, b: 0, kind: 0 };
      const blue = { y: 2, r: 0, g: 0, kind: 1 };
      const rows = [1.5, 0.5, -0.5, -1.5].map((z, k) => ({ ...(k % 2 ? blue : red), z }));
      const buffer = bufferOf(rows);
      const model = new InstanceBufferModel(buffer, panes, { sort: 'back-to-front' });
      return [8, -8].map((z) => {
        camera.position.set(1, 4, z);
        camera.lookAt(0, 2, 0);
        return compare(
          model,
          clonesOf(buffer, (index) => panes[buffer.getKind(index)]),
        );
      });
    },
  );
  assertAlike(results);
});

test.run();
