/** Whichever camera or light draws, the picture is an InstancedMesh's. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('each view of an ArrayCamera, a cube camera, and both eyes of a stereo effect', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({
      THREE,
      SIDE,
      makeCubeTarget,
      bufferOf,
      renderer,
      scene,
      camera,
      setup,
      compareWithInstanced,
    }) => {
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
      const target = await makeCubeTarget(64);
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
  const results = await inPage(({ THREE, bufferOf, scene, camera, compareWithPlain }) => {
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
      return compareWithPlain(...look, new THREE.MeshBasicMaterial({ color: 'red', ...options }));
    });
  });
  assertAlike(results);
});

test('settings apply at once; with autoUpdate off only update culls, but edits never go stale', async ({
  inPage,
}) => {
  const counts = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, camera, setup, show, watchDraws }) => {
      setup.shadows = false;
      const buffer = bufferOf([...variedRows(), { z: 50 }]);
      const mesh = new InstanceBufferMesh(
        buffer,
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
      );
      const draws = watchDraws();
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
      ].map((change) => (show(mesh, change), draws.take()[0]?.instances ?? 0));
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
  const [first, later] = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, camera, show, watchTexelBytes }) => {
      const buffer = bufferOf(
        Array.from({ length: 4000 }, (_, i) => ({ x: (i % 80) - 40, z: i / -80, sx: 0.1 })),
      );
      const group = new THREE.Group();
      for (let k = 0; k < 3; k++)
        group.add(
          new InstanceBufferMesh(buffer, new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial()),
        );
      const bytes = watchTexelBytes();
      show(group);
      const first = bytes.take();
      show(group, () => camera.rotateY(0.2));
      return [first, bytes.take()];
    },
  );
  const [records, lists] = [4000 * 40, 6 * 4000 * 4];
  assert.ok(first >= records && first < records + lists, `${first} bytes`);
  assert.ok(later > 0 && later < lists / 2, `${later} bytes`);
});

test.run();
