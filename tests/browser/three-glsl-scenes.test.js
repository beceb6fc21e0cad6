/** Scenes that need WebGLRenderer's own addons or shaders. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('mirrors and water show an instance behind the camera', async ({ inPage }) => {
  const results = await inPage(
    async ({ THREE, bufferOf, scene, camera, ground, compareWithInstanced }) => {
      const { Reflector } = await import('three/addons/objects/Reflector.js');
      const { Water } = await import('three/addons/objects/Water.js');
      camera.position.set(0, 2, 4);
      camera.lookAt(0, 2, 0);
      ground.visible = false;
      const buffer = bufferOf([
        { x: 2, y: 2, z: 7, sx: 4, sy: 4 },
        { x: -1, y: 2, z: 1, g: 0 },
      ]);
      const plane = new THREE.PlaneGeometry(20, 20);
      const waterNormals = new THREE.DataTexture(Uint8Array.of(128, 128, 255, 255));
      waterNormals.needsUpdate = true;
      return [
        new Reflector(plane, { multisample: 0 }),
        new Water(plane, { waterNormals, distortionScale: 0 }),
      ].map((mirror) => {
        scene.add(mirror);
        const result = compareWithInstanced(
          buffer,
          new THREE.BoxGeometry(),
          new THREE.MeshBasicMaterial(),
        );
        scene.remove(mirror);
        return result;
      });
    },
  );
  assertAlike(results);
});

test('shadow cascades; and VSM, where what only receives also casts', async ({ inPage }) => {
  const results = await inPage(
    async ({
      THREE,
      bufferOf,
      variedRows,
      renderer,
      scene,
      camera,
      sun,
      ground,
      setup,
      compareWithInstanced,
    }) => {
      const { CSM } = await import('three/addons/csm/CSM.js');
      const look = () => [
        bufferOf([...variedRows(), { x: 5, y: 11, z: 4, sx: 3 }]),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      ];
      renderer.shadowMap.type = THREE.VSMShadowMap;
      sun.position.multiplyScalar(3);
      setup.shadows = false;
      const vsm = compareWithInstanced(...look(), (mesh) =>
        Object.assign(mesh, { receiveShadow: true }),
      );

      renderer.shadowMap.type = THREE.PCFShadowMap;
      setup.shadows = true;
      scene.remove(sun);
      camera.updateMatrixWorld();
      const csm = new CSM({
        camera,
        parent: scene,
        cascades: 3,
        maxFar: 30,
        shadowMapSize: 256,
        lightDirection: new THREE.Vector3(-4, -9, -3).normalize(),
      });
      const scenery = look();
      for (const material of [scenery[2], ground.material]) csm.setupMaterial(material);
      csm.update();
      return [vsm, compareWithInstanced(...scenery)];
    },
  );
  assertAlike(results);
});

test('frustumCulled = false and margin keep what a shader moves into view', async ({ inPage }) => {
  const [unculled, widened, culled] = await inPage(
    ({ THREE, bufferOf, setup, compareWithInstanced }) => {
      setup.shadows = false;
      const material = new THREE.MeshBasicMaterial();
      material.onBeforeCompile = (shader) => {
        shader.vertexShader = shader.vertexShader.replace(
          '#include <begin_vertex>',
          '$&\ntransformed.x -= 40.0;',
        );
      };
      return [{ frustumCulled: false }, { margin: 40 }, {}].map((settings) =>
        compareWithInstanced(
          bufferOf([{ x: 40, y: 1 }]),
          new THREE.BoxGeometry(2, 2, 2),
          material,
          (mesh) => Object.assign(mesh, mesh.instances ? settings : { frustumCulled: false }),
        ),
      );
    },
  );
  assertAlike([unculled, widened]);
  assert.is(culled.wrong, culled.covered);
});

test('effects that swap materials reach every part; exporters are refused, and JSON loads', async ({
  inPage,
}) => {
  const [results, refusal] = await inPage(
    async ({
      THREE,
      InstanceBufferModel,
      bufferOf,
      makeTruck,
      makeCreature,
      throughGltf,
      clonesOf,
      renderer,
      scene,
      camera,
      setup,
      compare,
    }) => {
      const { OutlineEffect } = await import('three/addons/effects/OutlineEffect.js');
      const buffer = bufferOf([-2, 2].map((x) => ({ x, y: 1, sx: 2, sy: 2, sz: 2, g: 0.5 })));
      buffer.setKind(1, 1);
      const models = [makeTruck(), makeCreature().model];
      models[0].getObjectByName('cab').scale.z = 1;
      const [model, clones] = [
        new InstanceBufferModel(buffer, models),
        clonesOf(buffer, (i) => models[i]),
      ];
      const pictures = [
        compare(new THREE.ObjectLoader().parse(JSON.parse(JSON.stringify(model))), clones),
        compare((await throughGltf(model.toInstancedMesh())).scene, clones),
      ];
      const effect = new OutlineEffect(renderer, { defaultThickness: 0.02 });
      setup.render = () => [0, 1].forEach(() => effect.render(scene, camera));
      return [[...pictures, compare(model, clones)], await throughGltf(model).catch(String)];
    },
  );
  assertAlike(results);
  assert.match(refusal, /toInstancedMesh\(\)/);
});

test('an atlas through the cell attribute is one draw, and a still frame uploads nothing', async ({
  inPage,
}) => {
  const { result, draws, uploads } = await inPage(
    ({ THREE, CellGridMesh, makeSteps, makeAtlas, plainCells, compare, setup, spyOn, gl }) => {
      setup.shadows = false;
      const [grid, plain] = [makeSteps(), new THREE.MeshLambertMaterial({ map: makeAtlas() })];
      const tiled = Object.assign(plain.clone(), {
        onBeforeCompile(shader) {
          shader.vertexShader = `attribute float cell;\n${shader.vertexShader}`.replace(
            '#include <uv_vertex>',
            '$&\nvMapUv.x = (vMapUv.x + cell - 1.0) / 4.0;',
          );
        },
      });
      const tileOf = (cell) => {
        const box = new THREE.BoxGeometry();
        const { uv } = box.attributes;
        for (let i = 0; i < uv.count; i++) uv.setX(i, (uv.getX(i) + cell - 1) / 4);
        return [[box, plain]];
      };
      const ours = new CellGridMesh(grid, {
        getKey: () => 0,
        cellAttribute: true,
        getMeshesAndMaterial: () => [[new THREE.BoxGeometry(), tiled]],
      });
      const result = compare(ours, plainCells(grid, { getMeshesAndMaterial: tileOf }));
      const [draws, uploads] = ['drawElementsInstanced', 'texSubImage2D'].map((name) =>
        spyOn(gl, name),
      );
      setup.render();
      return { result, draws: draws.length, uploads: uploads.length };
    },
  );
  assertAlike(result, 25);
  assert.equal([draws, uploads], [1, 0]);
});

test.run();
