/** Whatever walks a scene or swaps its materials finds an ordinary mesh. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('OutlineEffect, frame after frame, with one material or several', async ({ inPage }) => {
  const results = await inPage(
    async ({
      THREE,
      bufferOf,
      variedRows,
      renderer,
      scene,
      camera,
      setup,
      compareWithInstanced,
    }) => {
      const { OutlineEffect } = await import('three/addons/effects/OutlineEffect.js');
      const effect = new OutlineEffect(renderer, {
        defaultThickness: 0.03,
        defaultColor: [1, 0, 0],
      });
      setup.render = () => [0, 1].forEach(() => effect.render(scene, camera));
      const paint = () => new THREE.MeshLambertMaterial();
      return [paint(), [paint(), paint(), paint()]].map((material) =>
        compareWithInstanced(bufferOf(variedRows()), new THREE.ConeGeometry(0.7, 1.5), material),
      );
    },
  );
  assertAlike(results);
});

for (const name of ['OutlinePass', 'BokehPass', 'RenderPixelatedPass', 'SSAARenderPass']) {
  test(`${name} sees it as it sees an InstancedMesh`, async ({ inPage }) => {
    const results = await inPage(
      async (
        {
          THREE,
          SIDE,
          bufferOf,
          variedRows,
          renderer,
          scene,
          camera,
          ground,
          setup,
          compareWithInstanced,
        },
        type,
      ) => {
        const load = async (each) => (await import(`three/addons/postprocessing/${each}.js`))[each];
        const [EffectComposer, RenderPass, OutputPass, Pass] = await Promise.all(
          ['EffectComposer', 'RenderPass', 'OutputPass', type].map(load),
        );
        const pass = new Pass(
          ...{
            OutlinePass: [new THREE.Vector2(SIDE, SIDE), scene, camera],
            BokehPass: [scene, camera, { focus: 9, aperture: 0.01, maxblur: 0.02 }],
            RenderPixelatedPass: [2, scene, camera],
            SSAARenderPass: [scene, camera],
          }[type],
        );
        const composer = new EffectComposer(renderer);
        for (const each of [new RenderPass(scene, camera), pass, new OutputPass()])
          composer.addPass(each);
        return [true, false].map((selected) => {
          setup.render = (object) => {
            pass.selectedObjects = [selected ? object : ground];
            composer.render();
          };
          return compareWithInstanced(
            bufferOf(variedRows()),
            new THREE.BoxGeometry(),
            new THREE.MeshLambertMaterial(),
          );
        });
      },
      name,
    );
    assertAlike(results, 12);
  });
}

test('compileAsync makes the programs that a frame then uses; a loop may dispose of each material', async ({
  inPage,
}) => {
  const [compiled, drawn, seen, left] = await inPage(
    async ({ THREE, InstanceBufferMesh, bufferOf, variedRows, renderer, camera }) => {
      const materials = [
        new THREE.MeshNormalMaterial(),
        new THREE.MeshBasicMaterial(),
        new THREE.MeshLambertMaterial(),
      ];
      const scene = new THREE.Scene().add(
        new InstanceBufferMesh(bufferOf(variedRows()), new THREE.CylinderGeometry(), materials),
      );
      await renderer.compileAsync(scene, camera);
      const before = renderer.info.programs.length;
      renderer.render(scene, camera);
      const after = renderer.info.programs.length;
      const found = [];
      scene.traverse((each) => each.isMesh && found.push(...each.material));
      found.forEach((material) => material.dispose());
      return [
        before,
        after,
        found.map((material) => materials.indexOf(material)),
        renderer.info.programs.length,
      ];
    },
  );
  assert.equal([compiled > 0, drawn, seen, left], [true, compiled, [0, 1, 2], 0]);
});

test('override materials that are disposed of leave no program', async ({ inPage }) => {
  const [before, after] = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, renderer, scene, show }) => {
      const mesh = new InstanceBufferMesh(
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
      );
      show(mesh);
      const count = renderer.info.programs.length;
      for (let k = 0; k < 5; k++) {
        scene.overrideMaterial = new THREE.ShaderMaterial({ defines: { K: k } });
        show(mesh);
        scene.overrideMaterial.dispose();
      }
      return [count, renderer.info.programs.length];
    },
  );
  assert.is(after, before);
});

test('geometry and material can be left out and set; the hooks get the caller’s own', async ({
  inPage,
}) => {
  const [results, calls] = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, plainMeshes, show, compare }) => {
      const buffer = bufferOf(variedRows());
      const mesh = new InstanceBufferMesh(buffer);
      show(mesh);
      const paints = ['red', 'lime', 'blue'].map(
        (color) => new THREE.MeshLambertMaterial({ color }),
      );
      const pictures = [
        [new THREE.BoxGeometry(), paints[0]],
        [new THREE.CylinderGeometry(0.5, 1), paints],
        [new THREE.SphereGeometry(), paints[1]],
      ].map(([geometry, material]) =>
        compare(
          Object.assign(mesh, { geometry, material }),
          plainMeshes(buffer, geometry, material),
        ),
      );
      const log = [];
      for (const hook of ['onBeforeShadow', 'onBeforeRender', 'onAfterRender']) {
        mesh[hook] = (...values) =>
          log.push([hook, values.includes(mesh.geometry), values.includes(mesh.material)].join());
      }
      mesh.material.onBeforeRender = (...values) => log.push(`material,${values.includes(mesh)}`);
      show(mesh);
      return [pictures, log];
    },
  );
  assertAlike(results);
  assert.equal(calls, [
    'onBeforeShadow,true,false',
    'onBeforeRender,true,true',
    'material,true',
    'onAfterRender,true,true',
  ]);
});

test('computeTangents() on one level, morph targets, layers and clipping planes', async ({
  inPage,
}) => {
  const results = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      renderer,
      camera,
      show,
      compare,
      compareWithInstanced,
    }) => {
      const [buffer, near, far, material] = [
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      ];
      const mesh = new InstanceBufferMesh(buffer, near, material, {
        lod: [{ distance: 10, geometry: far }],
      });
      show(mesh);
      near.computeTangents();
      const tangents = compare(mesh, plainMeshes(buffer, near, material));

      const morphing = new THREE.BoxGeometry();
      morphing.morphAttributes.position = [morphing.clone().scale(1, 4, 1).attributes.position];
      const morphed = compareWithInstanced(buffer, morphing, material, (each) =>
        Object.assign(each, { morphTargetInfluences: [0.6] }),
      );

      renderer.localClippingEnabled = true;
      Object.assign(material, {
        clippingPlanes: [new THREE.Plane(new THREE.Vector3(1, 0, 0), 0)],
        clipShadows: true,
      });
      camera.layers.enable(3);
      const clipped = compareWithInstanced(
        buffer,
        near,
        material,
        (each) => (each.layers.set(3), each),
      );
      mesh.layers.set(4);
      return [
        tangents,
        morphed,
        clipped,
        { ...compare(mesh, new THREE.Group()), covered: Infinity },
      ];
    },
  );
  assertAlike(results);
});

test('geometries and materials that take turns draw right, and are uploaded and compiled once', async ({
  inPage,
}) => {
  const [results, made] = await inPage(
    ({
      gl,
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      setup,
      show,
      compare,
      spyOn,
    }) => {
      setup.shadows = false;
      const buffer = bufferOf(variedRows());
      const paint = () => new THREE.MeshLambertMaterial();
      const looks = [
        [new THREE.BoxGeometry(), paint()],
        [new THREE.CylinderGeometry(), [paint(), paint(), paint()]],
      ];
      const mesh = new InstanceBufferMesh(buffer, new THREE.PlaneGeometry(), looks[0][1]);
      show(mesh);
      const wear = ([geometry, material]) => Object.assign(mesh, { geometry, material });
      const pictures = [...looks, ...looks].map((look) => {
        // It first meets each while it has nothing to draw.
        show(Object.assign(wear(look), { maxDistance: 0 }));
        return compare(Object.assign(mesh, { maxDistance: 99 }), plainMeshes(buffer, ...look));
      });
      const calls = ['linkProgram', 'createBuffer', 'createTexture'].map((name) => spyOn(gl, name));
      for (const look of [...looks, ...looks]) show(wear(look));
      return [pictures, calls.flat().length];
    },
  );
  assertAlike(results);
  assert.is(made, 0);
});

test('a restored context gives no GL warning, with shadows and levels', async ({ inPage }) => {
  const result = await inPage(
    async ({
      gl,
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      rowsFor,
      plainMeshes,
      contextSwitch,
      show,
      compare,
    }) => {
      const look = [
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      ];
      const mesh = new InstanceBufferMesh(...look, { lod: [{ distance: 10, geometry: look[1] }] });
      show(mesh);
      const context = contextSwitch(gl);
      await context.lose();
      await context.restore();
      gl.getError();
      look[0].addInstances(
        rowsFor(
          look[0],
          variedRows(true).map((row) => ({ ...row, y: 3 })),
        ),
      );
      const compared = compare(mesh, plainMeshes(...look));
      mesh.dispose();
      return compared;
    },
  );
  assertAlike(result);
});

test.run();
