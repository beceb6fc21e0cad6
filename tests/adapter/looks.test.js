/** Instances look as plain meshes would. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

for (const type of ['Basic', 'Lambert', 'Standard', 'Physical']) {
  test(`the ${type} material and its shadows look as on plain meshes, mirrored or not`, async ({
    inPage,
  }) => {
    const results = await inPage(({ THREE, bufferOf, variedRows, compareWithPlain }, name) => {
      const [geometry, material] = [
        new THREE.ConeGeometry(0.8, 1.6, 5),
        new THREE[name]({ color: 0xffe0c0 }),
      ];
      return [false, true].map((mirrored) =>
        compareWithPlain(bufferOf(variedRows(mirrored), { rotation: true }), geometry, material),
      );
    }, `Mesh${type}Material`);
    assertAlike(results);
  });
}

test('each side of an open mesh, and a material array, under a mirrored and scaled parent', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, bufferOf, variedRows, parent, compareWithPlain }) => {
    parent.scale.set(-1.2, 0.9, 1);
    parent.rotation.y = 0.4;
    parent.position.x = 0.5;
    const buffer = bufferOf(variedRows(true), { rotation: true });
    const tube = new THREE.CylinderGeometry(0.8, 0.5, 1, 6, 1, true);
    const materials = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].map(
      (side) => new THREE.MeshLambertMaterial({ side, color: 0xff8040 << side }),
    );
    return [
      ...materials.map((material) => compareWithPlain(buffer, tube, material)),
      compareWithPlain(buffer, new THREE.CylinderGeometry(0.8, 0.5, 1, 6), materials),
    ];
  });
  assertAlike(results);
});

test('instance alpha blends in depth order, across levels and mirrored instances', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, bufferOf, variedRows, camera, compareWithPlain }) => {
    camera.position.set(0.5, 2, 9);
    camera.lookAt(0, 1, 0);
    const [geometry, material] = [
      new THREE.BoxGeometry(1.6, 1.6, 1),
      new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.8 }),
    ];
    const options = { sort: 'back-to-front', lod: [{ distance: 9, geometry }] };
    return [false, true].map((mirrored) =>
      compareWithPlain(bufferOf(variedRows(mirrored, 0.6)), geometry, material, options),
    );
  });
  assertAlike(results);
});

test('levels are chosen by world distance, with their own geometry and material', async ({
  inPage,
}) => {
  const result = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, plainMeshes, parent, compare }) => {
      parent.scale.setScalar(2);
      const rows = [1.5, -1, -6].map((z) => ({ y: 0.5, z }));
      const near = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial({ color: 'red' })];
      const far = [
        new THREE.OctahedronGeometry(0.5),
        new THREE.MeshLambertMaterial({ color: 'blue' }),
      ];
      const lod = [{ distance: 10, geometry: far[0], material: far[1] }];
      const expected = new THREE.Group().add(
        plainMeshes(bufferOf([rows[0]]), ...near),
        plainMeshes(bufferOf([rows[1]]), ...far),
      );
      return compare(
        new InstanceBufferMesh(bufferOf(rows), ...near, { lod, maxDistance: 18 }),
        expected,
      );
    },
  );
  assertAlike(result);
});

for (const type of ['DirectionalLight', 'SpotLight', 'PointLight']) {
  test(`an off-screen instance casts the shadow of a ${type}; with autoUpdate off, if update has it`, async ({
    inPage,
  }) => {
    const [automatic, passed, notPassed] = await inPage(
      ({ THREE, InstanceBufferMesh, bufferOf, plainMeshes, scene, camera, sun, compare }, name) => {
        const light = new THREE[name](0xffffff, name === 'DirectionalLight' ? 2 : 1500);
        light.position.set(0, 25, 0);
        light.castShadow = true;
        scene.remove(sun).add(light);
        const scenery = [
          bufferOf([{ y: 14, sx: 2, sz: 2 }]),
          new THREE.BoxGeometry(),
          new THREE.MeshLambertMaterial(),
        ];
        return [undefined, [light], []].map((lights) => {
          const mesh = Object.assign(new InstanceBufferMesh(...scenery), { autoUpdate: !lights });
          return compare(
            mesh,
            plainMeshes(...scenery),
            () => lights && mesh.update(camera, lights),
          );
        });
      },
      type,
    );
    assertAlike([automatic, passed]);
    assert.is(notPassed.wrong, notPassed.covered);
  });
}

test('later changes to the caller’s material and geometry show, and so does an override material', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, plainMeshes, scene, show, compare }) => {
      const [geometry, material] = [
        new THREE.SphereGeometry(0.5, 6, 4),
        new THREE.MeshLambertMaterial(),
      ];
      const buffer = bufferOf([...variedRows(), { x: 7.5, y: 1 }]);
      const mesh = new InstanceBufferMesh(buffer, geometry, material);
      const check = () => compare(mesh, plainMeshes(buffer, geometry, material));
      show(mesh);
      Object.assign(material, { flatShading: true, needsUpdate: true }).color.set('orange');
      const recoloured = check();
      geometry.translate(-2, 0, 0);
      const moved = check();
      scene.overrideMaterial = new THREE.MeshNormalMaterial();
      return [recoloured, moved, check()];
    },
  );
  assertAlike(results);
});

test('mirrored wireframes, flat instances and alpha on a normal material', async ({ inPage }) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, plainMeshes, show, compare }) => {
      const [box, lambert] = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
      const mirrored = bufferOf(variedRows(true));
      // Unlit, because two faces' lines along one edge tie in depth.
      const basic = new THREE.MeshBasicMaterial();
      const mesh = new InstanceBufferMesh(mirrored, box, basic);
      show(mesh);
      basic.wireframe = true;
      const lines = compare(mesh, plainMeshes(mirrored, box, basic));

      const slab = (sy) => bufferOf([{ y: 1, sx: 4, sy, sz: 4 }]);
      const flat = compare(
        new InstanceBufferMesh(slab(0), box, lambert),
        plainMeshes(slab(1e-5), box, lambert),
      );

      const normals = (opacity) => new THREE.MeshNormalMaterial({ transparent: true, opacity });
      const faint = new InstanceBufferMesh(bufferOf([{ a: 0.3 }]), box.scale(3, 3, 3), normals(1));
      return [lines, flat, compare(faint, new THREE.Mesh(box, normals(0.3)))];
    },
  );
  assertAlike(results);
});

test('update() does not shift a shadow map that is frozen', async ({ inPage }) => {
  const changed = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, camera, sun, show, differences }) => {
      const mesh = new InstanceBufferMesh(
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      );
      mesh.autoUpdate = false;
      const update = () => mesh.update(camera, [sun]);
      const before = show(mesh, update);
      sun.shadow.autoUpdate = false;
      for (const each of [sun, sun.target]) each.position.x += 2;
      return differences(before, show(mesh, update));
    },
  );
  assert.is(changed, 0);
});

test('from() and toInstancedMesh() keep the picture, and so do JSON and glTF', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      instancedTwin,
      throughGltf,
      compare,
    }) => {
      const twin = instancedTwin(
        bufferOf(variedRows(), { rotation: true }),
        new THREE.ConeGeometry(),
        new THREE.MeshStandardMaterial({ color: 'orange' }),
      );
      twin.position.x = 1;
      const mesh = InstanceBufferMesh.from(twin);
      const loaded = (await throughGltf(mesh)).scene.getObjectByProperty('isInstancedMesh', true);
      const json = JSON.parse(JSON.stringify(new THREE.Group().add(mesh)));
      return [
        mesh,
        mesh.toInstancedMesh(),
        new THREE.ObjectLoader().parse(json),
        loaded,
        InstanceBufferMesh.from(loaded),
      ].map((each) => compare(each, twin));
    },
  );
  assertAlike(results);
});

test('occluders are in world space, follow changes, and spare shadows', async ({ inPage }) => {
  const [results, counts] = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      Mesh,
      Occluders,
      bufferOf,
      variedRows,
      plainMeshes,
      scene,
      sun,
      parent,
      compare,
      watchDraws,
    }) => {
      const screen = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
      screen.position.set(-1, 2.5, 2.5);
      screen.scale.set(6, 5, 0.1);
      scene.add(screen).updateMatrixWorld();
      sun.position.set(-9, 3, -2);
      parent.position.z = -1.5;
      const look = [
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      ];
      const occluders = new Occluders();
      const mesh = new InstanceBufferMesh(...look, { occluders });
      const draws = watchDraws();
      const pictures = [
        () => {},
        () => occluders.add(Mesh.cube(), screen.matrixWorld),
        () => (mesh.occluders = null),
      ].map((change) => (change(), compare(mesh, plainMeshes(...look))));
      return [pictures, draws.take().map(({ instances }) => instances)];
    },
  );
  assertAlike(results);
  assert.equal(counts, [6, 6, 6, 2, 6, 6]);
});

test.run();
