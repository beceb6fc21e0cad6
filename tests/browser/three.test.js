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

test('it looks as an InstancedMesh does, with vertex colours and the caller’s own shader patch', async ({
  inPage,
}) => {
  const result = await inPage(({ THREE, bufferOf, variedRows, compareWithInstanced }) => {
    const geometry = new THREE.SphereGeometry(0.8, 8, 6);
    geometry.setAttribute('color', geometry.attributes.normal.clone());
    const material = new THREE.MeshLambertMaterial({ vertexColors: true });
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$&\ntransformed.y += instanceMatrix[3].x / 4.0;',
      );
    };
    return compareWithInstanced(bufferOf(variedRows()), geometry, material);
  });
  assertAlike(result);
});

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

test('growth of the buffer or the heap, clear() and a lost context all just work', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const {
      gl,
      THREE,
      InstanceBuffer,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      memoryUsage,
      show,
      compare,
    } = stage;
    const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
    const buffer = bufferOf([{ y: 1, sx: 2 }]);
    const mesh = new InstanceBufferMesh(buffer, ...look);
    const check = (beforeRender) => compare(mesh, plainMeshes(buffer, ...look), beforeRender);
    const all = [check()];
    buffer.addInstances(variedRows());
    all.push(check());
    buffer.setColor(3, 1, 0, 0);
    all.push(check(() => new InstanceBuffer({ capacity: memoryUsage().heapBytes >> 5 }).dispose()));
    buffer.clear();
    all.push({ covered: Infinity, wrong: stage.differences(show(mesh), show(new THREE.Group())) });
    buffer.addInstances(variedRows(true));
    mesh.clear();
    all.push(check());
    const context = stage.contextSwitch(gl);
    await context.lose();
    buffer.setScale(0, 2, 2, 2);
    await context.restore();
    gl.getError();
    return [...all, check()];
  });
  assertAlike(results);
});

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

test('two renderers both see every change', async ({ inPage }) => {
  const results = await inPage((one) =>
    one.withStage((other) => {
      const look = [new one.THREE.BoxGeometry(), new one.THREE.MeshBasicMaterial()];
      const buffer = one.bufferOf(
        Array.from({ length: 300 }, (_, i) => ({ x: i / 50 - 3, y: 1, sx: 0.02 })),
      );
      const mesh = new one.InstanceBufferMesh(buffer, ...look);
      for (const stage of [one, other]) stage.show(mesh);
      return [
        [one, 0],
        [other, 299],
        [one, 150],
      ].map(([stage, index]) => {
        buffer.setScale(index, 1, 3, 1);
        return stage.compare(mesh, one.plainMeshes(buffer, ...look));
      });
    }),
  );
  assertAlike(results);
});

test('custom shaders get the user’s attributes, instanceMatrix and the colour', async ({
  inPage,
}) => {
  const seen = await inPage(({ gl, THREE, InstanceBufferMesh, SIDE, bufferOf, show, picture }) => {
    const buffer = bufferOf([{ y: 0.1, sx: 2, sz: 2, g: 0.4, a: 0.6, glow: 0.2 }], {
      attributes: { glow: 1 },
    });
    const vertexShader = `attribute float glow; varying vec3 paint;
      void main() {
        paint = vec3(glow, instanceColor.g, instanceAlpha);
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1);
      }`;
    const fragmentShader =
      'precision highp float; varying vec3 paint; void main() { gl_FragColor = vec4(paint, 1); }';
    const declared =
      'attribute vec3 position; attribute mat4 instanceMatrix; uniform mat4 projectionMatrix, modelViewMatrix;';
    const materials = [
      new THREE.ShaderMaterial({ vertexShader, fragmentShader }),
      new THREE.RawShaderMaterial({ vertexShader: declared + vertexShader, fragmentShader }),
    ];
    return [2, -2].flatMap((sx) =>
      materials.map((material) => {
        buffer.setScale(0, sx, 1, 2);
        show(new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), material));
        return [...picture(gl, SIDE / 2, SIDE / 2, 1, 1)];
      }),
    );
  });
  assert.equal(seen, Array(4).fill([51, 102, 153, 255]));
});

test('a still frame uploads nothing; dispose() frees all of ours and leaves the caller’s as it was', async ({
  inPage,
}) => {
  const result = await inPage(
    ({
      gl,
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      memoryUsage,
      renderer,
      scene,
      show,
      spyOn,
    }) => {
      const [geometry, material] = [
        new THREE.BoxGeometry(),
        new THREE.MeshStandardMaterial({ side: THREE.DoubleSide, transparent: true }),
      ];
      const state = () =>
        JSON.stringify(
          [
            geometry,
            { ...material, _listeners: material._listeners?.dispose.length ?? 0 },
            THREE.ShaderChunk,
          ].map((each) => Object.entries(each)),
        );
      const [before, buffer] = [state(), bufferOf(variedRows(true))];
      const lamp = Object.assign(new THREE.PointLight(), { castShadow: true });
      scene.add(lamp);
      show(new THREE.Group());
      const [made, deleted] = [spyOn(gl, 'createBuffer'), spyOn(gl, 'deleteBuffer')];
      const held = () => [made.length - deleted.length, renderer.info.programs.length];
      const idle = held();

      const mesh = new InstanceBufferMesh(buffer, geometry, material);
      show(mesh);
      buffer.addInstances(variedRows());
      show(mesh);
      const uploads = [
        spyOn(gl, 'bufferSubData'),
        spyOn(gl, 'bufferData'),
        spyOn(gl, 'texSubImage2D'),
      ];
      show(mesh);
      const [uploaded, used] = [uploads.flat().length, memoryUsage().usedBytes];
      mesh.dispose();
      const freed = memoryUsage().usedBytes < used;
      renderer.render(new THREE.Scene().add(mesh), new THREE.PerspectiveCamera());
      return [
        uploaded,
        freed,
        String(held()) === String(idle) || [idle, held()],
        state() === before,
      ];
    },
  );
  assert.equal(result, [0, true, true, true]);
});

test.run();
