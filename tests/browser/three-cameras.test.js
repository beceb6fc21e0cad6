/** Whichever camera or light draws, the picture is an InstancedMesh's. */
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

test('each view of an ArrayCamera, a cube camera, and both eyes of a stereo effect', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ THREE, SIDE, bufferOf, renderer, scene, camera, setup, compareWithInstanced }) => {
      const { StereoEffect } = await import('three/addons/effects/StereoEffect.js');
      const ring = bufferOf(
        Array.from({ length: 12 }, (_, i) => ({
          x: 4 * Math.sin(i / 1.9),
          y: 1,
          z: 4 * Math.cos(i / 1.9),
          r: i / 12,
        })),
      );
      const eyes = [0, 1].map((k) => {
        const eye = new THREE.PerspectiveCamera(70, 0.5);
        eye.position.y = 1;
        eye.rotation.y = k * 3;
        eye.viewport = new THREE.Vector4((k * SIDE) / 2, 0, SIDE / 2, SIDE);
        eye.updateMatrixWorld();
        return eye;
      });
      const target = new THREE.WebGLCubeRenderTarget(64);
      const cube = new THREE.CubeCamera(0.1, 50, target);
      cube.position.y = 1;
      const ball = new THREE.Mesh(
        new THREE.SphereGeometry(4),
        new THREE.MeshBasicMaterial({ envMap: target.texture }),
      );
      return [
        () => renderer.render(scene, new THREE.ArrayCamera(eyes)),
        () => (cube.update(renderer, scene), renderer.render(ball, camera)),
        () => new StereoEffect(renderer).render(scene, camera),
      ].map((render) => {
        setup.render = render;
        return compareWithInstanced(ring, new THREE.BoxGeometry(), new THREE.MeshLambertMaterial());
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

test('shadows use the levels of the camera, and the cut-outs of each material', async ({
  inPage,
}) => {
  const result = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, plainMeshes, sun, compare }) => {
      sun.position.set(0, 4, -3);
      const map = new THREE.DataTexture(Uint8Array.of(255, 255, 255, 0, 255, 255, 255, 255), 2, 1);
      map.needsUpdate = true;
      const materials = [0, 1, 2, 3, 4, 5].map(
        (k) => new THREE.MeshLambertMaterial(k % 2 ? { map, alphaTest: 0.5 } : {}),
      );
      const [buffer, far] = [bufferOf([{ y: 2, z: -1 }]), new THREE.BoxGeometry(3, 1, 2)];
      const lod = [{ distance: 7, geometry: far, material: materials }];
      return compare(
        new InstanceBufferMesh(buffer, new THREE.SphereGeometry(), materials[0], { lod }),
        plainMeshes(buffer, far, materials),
      );
    },
  );
  assertAlike(result);
});

test('translucent instances show behind glass, wherever the object’s origin is', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, bufferOf, scene, camera, compareWithInstanced }) => {
    camera.position.set(0, 2, 9);
    camera.lookAt(0, 2, 0);
    const pane = new THREE.Mesh(new THREE.PlaneGeometry(20, 20));
    pane.position.z = -2;
    scene.add(pane);
    const look = [bufferOf([{ y: 2, z: -5, sx: 4, sy: 4 }]), new THREE.BoxGeometry()];
    return [
      [
        new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.3 }),
        { transparent: true, opacity: 0.7 },
      ],
      [new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0 }), {}],
    ].map(([glass, options]) => {
      pane.material = glass;
      return compareWithInstanced(
        ...look,
        new THREE.MeshBasicMaterial({ color: 'red', ...options }),
      );
    });
  });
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

test('settings apply at once; with autoUpdate off only update culls, but edits never go stale', async ({
  inPage,
}) => {
  const counts = await inPage(
    ({ gl, THREE, InstanceBufferMesh, bufferOf, variedRows, camera, setup, show, spyOn }) => {
      setup.shadows = false;
      const buffer = bufferOf([...variedRows(), { z: 50 }]);
      const mesh = new InstanceBufferMesh(
        buffer,
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
      );
      const draws = spyOn(gl, 'drawElementsInstanced');
      return [
        () => buffer.setLayers(0, 2),
        () => (mesh.layerMask = 1),
        () => (mesh.maxDistance = 1),
        () => Object.assign(mesh, { maxDistance: Infinity, frustumCulled: false }),
        () => Object.assign(mesh, { autoUpdate: false, frustumCulled: true, layerMask: 255 }),
        () => mesh.update(camera),
        () => buffer.swapRemove(1),
        () =>
          Object.assign(mesh, { autoUpdate: true }) &&
          Object.assign(camera, { aspect: NaN }).updateProjectionMatrix(),
      ].map((change) => (show(mesh, change), draws.splice(0)[0]?.[4] ?? 0));
    },
  );
  assert.equal(counts, [6, 5, 0, 6, 6, 6, 5, 0]);
});

test('a new camera for every frame does not pile up lists', async ({ inPage }) => {
  const [early, late] = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, memoryUsage, renderer, camera }) => {
      const mesh = new InstanceBufferMesh(
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
      );
      return [30, 100].map((frames) => {
        while (frames--) renderer.render(mesh, camera.clone());
        return memoryUsage().usedBytes;
      });
    },
  );
  assert.ok(late <= early, `${early} then ${late}`);
});

test('meshes and views share one copy of the records, and a moving camera sends only indices', async ({
  inPage,
}) => {
  const [textures, sent] = await inPage(
    ({ gl, THREE, InstanceBufferMesh, bufferOf, camera, show, spyOn }) => {
      const buffer = bufferOf(
        Array.from({ length: 4000 }, (_, i) => ({ x: (i % 80) - 40, z: i / -80, sx: 0.1 })),
      );
      const group = new THREE.Group();
      for (let k = 0; k < 3; k++)
        group.add(
          new InstanceBufferMesh(buffer, new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial()),
        );
      const allocations = spyOn(gl, 'texImage2D');
      show(group);
      const records = spyOn(gl, 'texSubImage2D');
      show(group, () => camera.rotateY(0.2));
      return [allocations.filter((call) => call[2] === gl.RGBA32UI).length, records.length];
    },
  );
  assert.equal([textures, sent], [1, 0]);
});

test.run();
