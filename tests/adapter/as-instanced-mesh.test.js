/** What three.js's own members mean on our objects: `dispose`, morphs, the instance's number, and culling. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('after dispose(), the next render draws a mesh, a model and a grid as before', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { THREE, InstanceBufferMesh, InstanceBufferModel, CellGrid, CellGridMesh, makeYard } =
      stage;
    const { bufferOf, variedRows, lambert, show, differences, camera } = stage;
    const look = [new THREE.BoxGeometry(), lambert('red')];
    const grid = new CellGrid();
    grid.fill([-2, 0, -2], [4, 1, 4], 1);
    const meshOf = () =>
      new InstanceBufferMesh(bufferOf(variedRows(), { rotation: true }), ...look);
    const frozen = Object.assign(meshOf(), { autoUpdate: false });
    frozen.update(camera);
    const model = InstanceBufferModel.from(makeYard());
    const objects = [
      meshOf(),
      frozen,
      model,
      model.clone(),
      new CellGridMesh(grid, { getMeshesAndMaterial: () => [look] }),
    ];
    const empty = show(new THREE.Group());
    const before = objects.map((each) => show(each));
    return [0, 1].flatMap(() => {
      for (const each of [...objects, ...objects]) each.dispose();
      return objects.map((each, k) => ({
        covered: differences(before[k], empty),
        wrong: differences(show(each), before[k]),
      }));
    });
  });
  assertAlike(results);
});

test('the skins and lights that a model has cloned are freed with it', async ({ inPage }) => {
  const counts = await inPage(
    async ({ THREE, InstanceBufferModel, makeFittings, renderer, show }) => {
      const source = makeFittings().add(
        Object.assign(new THREE.PointLight(), { castShadow: true }),
      );
      const counts = [];
      while (counts.length < 3) {
        const model = InstanceBufferModel.from(source);
        show(model);
        show(new THREE.Group());
        // WebGPU's textures are freed in a microtask.
        await model.dispose();
        counts.push(renderer.info.memory.textures);
      }
      return counts;
    },
  );
  assert.is(counts[2], counts[0]);
});

test('each instance has its own morph weights, wherever culling leaves it', async ({ inPage }) => {
  const results = await inPage(({ THREE, InstanceBufferMesh, lambert, compare }) => {
    const geometry = new THREE.BoxGeometry();
    geometry.morphAttributes.position = [
      [1, 4, 1],
      [2, 1, 1],
    ].map((scale) => geometry.clone().scale(...scale).attributes.position);
    const [plain, made] = [THREE.InstancedMesh, InstanceBufferMesh].map(
      (Class) => new Class(geometry, lambert('red'), 6),
    );
    const pose = (mesh, shift) => {
      for (let i = 0; i < 6; i++) {
        mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i < 2 ? 99 : 2 * i - 7, 1, 0));
        mesh.setMorphAt(i, { morphTargetInfluences: [((i + shift) % 3) / 2, (i % 2) / 2] });
      }
      mesh.morphTexture.needsUpdate = true;
      return mesh;
    };
    const taken = InstanceBufferMesh.from(pose(plain, 0));
    const first = [taken, taken.clone(), pose(made, 0), made.toInstancedMesh()].map((each) =>
      compare(each, plain),
    );
    return [...first, compare(pose(made, 1), pose(plain, 1))];
  });
  assertAlike(results);
});

test('a mesh whose material moves its vertices does not pop at the edge of the view', async ({
  inPage,
}) => {
  const { results, warnings, drawn } = await inPage(
    async ({ THREE, InstanceBufferMesh, backend, lambert, compare, setup, show, watchDraws }) => {
      setup.shadows = false;
      const waving = lambert('red');
      if (backend === 'webgl') {
        waving.onBeforeCompile = (shader) =>
          (shader.vertexShader = shader.vertexShader.replace(
            '#include <begin_vertex>',
            '$&\ntransformed.x -= 20.0;',
          ));
      } else {
        const { positionLocal, vec3 } = await import('three/tsl');
        waving.positionNode = positionLocal.sub(vec3(20, 0, 0));
      }
      const white = Object.assign(new THREE.DataTexture(new Uint8Array(4).fill(255)), {
        needsUpdate: true,
      });
      const swollen = Object.assign(lambert('red'), {
        displacementMap: white,
        displacementScale: 20,
      });
      const warnings = [];
      const { warn } = console;
      console.warn = (text) => warnings.push(text);
      const meshes = [];
      const results = [waving, swollen].map((material) => {
        const plain = new THREE.InstancedMesh(
          new THREE.PlaneGeometry(2, 2).rotateY(-Math.PI / 2),
          material,
          3,
        );
        [18, 200, -200].forEach((x, i) =>
          plain.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 1, 0)),
        );
        material.side = THREE.DoubleSide;
        meshes.push(InstanceBufferMesh.from(plain));
        return compare(meshes.at(-1), plain);
      });
      console.warn = warn;
      meshes[0].margin = 20;
      const watch = watchDraws();
      return {
        results,
        warnings,
        drawn: meshes.map((mesh) => (show(mesh), watch.take().at(-1).instances)),
      };
    },
  );
  assertAlike(results);
  assert.is(warnings.filter((text) => text.includes('set margin')).length, 1);
  assert.equal(drawn, [1, 1]);
});

test('perInstance.color replaces as much of a material’s colour as its fourth number says', async ({
  inPage,
}) => {
  const result = await inPage(({ THREE, InstanceBufferMesh, bufferOf, lambert, at, compare }) => {
    const shares = [0, 0.5, 1];
    const buffer = bufferOf(
      shares.map((share) => ({ x: 4 * share - 2, y: 1, paint: [0, 0, 1, share] })),
      { attributes: { paint: 4 } },
    );
    const box = new THREE.BoxGeometry();
    const plain = shares.map((share) =>
      at(4 * share - 2, 1, 0, new THREE.Mesh(box, lambert(new THREE.Color(1 - share, 0, share)))),
    );
    return compare(
      new InstanceBufferMesh(buffer, box, lambert('red'), { perInstance: { color: 'paint' } }),
      new THREE.Group().add(...plain),
    );
  });
  assertAlike(result);
});

test('a material that is swapped in for an effect reaches a level that has its own', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, lambert, compare }) => {
      const [buffer, box] = [bufferOf(variedRows(), { rotation: true }), new THREE.BoxGeometry()];
      const [usual, far, effect] = ['red', 'blue', 'lime'].map(lambert);
      const mesh = new InstanceBufferMesh(buffer, box, usual, {
        lod: [{ distance: 0.1, geometry: box, material: far }],
      });
      return [
        [effect, effect],
        [usual, far],
      ].map(([material, shown]) =>
        compare(Object.assign(mesh, { material }), new InstanceBufferMesh(buffer, box, shown)),
      );
    },
  );
  assertAlike(results);
});

test.run();
