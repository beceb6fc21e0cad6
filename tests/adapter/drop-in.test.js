/** Our objects in the places where an InstancedMesh may stand. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('in any order of reads it is a mesh with the caller’s children, with frustumCulled on or off', async ({
  inPage,
}) => {
  const { wrong, orders } = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, camera, show }) => {
      const mesh = new InstanceBufferMesh(bufferOf([{}]), new THREE.BoxGeometry());
      const child = new THREE.Group();
      show(mesh.add(child));
      const frustum = new THREE.Frustum().setFromProjectionMatrix(
        camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
      );
      let culled;
      const reads = {
        layers: () => mesh.layers.test(camera.layers),
        isMesh: () => mesh.isMesh === true,
        isSprite: () => !mesh.isSprite,
        castShadow: () => mesh.castShadow,
        frustumCulled: () => mesh.frustumCulled === culled,
        inView: () => mesh.intersectsFrustum(frustum) && frustum.intersectsObject(mesh),
        boundingSphere: () => mesh.boundingSphere.radius > 0.8,
        children: () => mesh.children.length === 1 && mesh.children[0] === child,
      };
      const ordersOf = (length) =>
        length
          ? ordersOf(length - 1).flatMap((rest) =>
              Object.keys(reads).map((each) => [...rest, each]),
            )
          : [[]];
      // Whatever asks a renderer's own questions, in its order, is taken for one.
      const asRenderer = /layers.*(isSprite|castShadow).*frustumCulled/;
      const all = ordersOf(5).filter((order) => !asRenderer.test(order.join()));
      const failed = [true, false].flatMap((each) => {
        mesh.frustumCulled = culled = each;
        return all.filter((order) => ![...order, 'children'].every((name) => reads[name]()));
      });
      return { wrong: failed.slice(0, 3), orders: all.length };
    },
  );
  assert.equal(wrong, []);
  assert.ok(orders > 30_000);
});

test('a walk by hand, even from a render hook, meets only the caller’s objects and spoils no frame', async ({
  inPage,
}) => {
  const { met, results } = await inPage(
    ({ THREE, bufferOf, variedRows, camera, ground, parent, compareWithInstanced }) => {
      const names = new Set();
      const walk = (object) => {
        if (object.layers.test(camera.layers) && object.isMesh) names.add(object.name);
        object.children.forEach(walk);
      };
      ground.onBeforeRender = () => walk(parent);
      const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
      const compared = [true, false].map((frustumCulled) =>
        compareWithInstanced(bufferOf(variedRows(), { rotation: true }), ...look, (mesh) => {
          mesh.add(Object.assign(new THREE.Mesh(...look), { name: 'child' }));
          return Object.assign(mesh, { frustumCulled, name: 'mesh' });
        }),
      );
      return { met: [...names], results: compared };
    },
  );
  assert.equal(met, ['mesh', 'child']);
  assertAlike(results);
});

test('an InstancedMesh that is given our instanceMatrix and instanceColor follows every kind of edit', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, instancedTwin, compare, show }) => {
      const buffer = bufferOf(variedRows(), { rotation: true });
      const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
      const mesh = new InstanceBufferMesh(buffer, ...look);
      const { instanceMatrix, instanceColor } = mesh;
      const second = new THREE.InstancedMesh(...look, buffer.count);
      show(Object.assign(second, { instanceMatrix, instanceColor, frustumCulled: false }));
      return [
        () => mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 3, 0)),
        () => mesh.setColorAt(4, new THREE.Color('red')),
        () => (instanceMatrix.array[16 + 13] = 3),
        () => buffer.setTransform(2, 3, 3, 0),
      ].map((edit) => {
        edit();
        instanceMatrix.needsUpdate = instanceColor.needsUpdate = true;
        return compare(second, instancedTwin(buffer, ...look));
      });
    },
  );
  assertAlike(results);
});

test('only the override of the scene that is rendered applies, whether that is the outer or the inner', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, bufferOf, variedRows, renderer, scene, camera, setup, compareWithInstanced }) => {
      const buffer = bufferOf(variedRows(), { rotation: true });
      const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial({ emissive: 'navy' })];
      const normals = new THREE.MeshNormalMaterial();
      const teal = new THREE.MeshBasicMaterial({ color: 'teal' });
      setup.shadows = false;
      return [
        [null, normals, false],
        [teal, normals, false],
        [null, normals, true],
        [teal, normals, true],
        [normals, null, true],
      ].map(([outer, inner, innerAlone]) => {
        scene.overrideMaterial = outer;
        setup.render = (object) => renderer.render(innerAlone ? object : scene, camera);
        return compareWithInstanced(buffer, ...look, (mesh) =>
          Object.assign(new THREE.Scene().add(mesh, new THREE.AmbientLight()), {
            overrideMaterial: inner,
          }),
        );
      });
    },
  );
  assertAlike(results);
});

test('both eyes of a headset show each instance at one level', async ({ inPage }) => {
  const counts = await inPage(
    ({ THREE, SIDE, InstanceBufferMesh, bufferOf, renderer, scene, setup, show, ground }) => {
      const eyes = [-0.032, 0.032].map((x, k) => {
        const eye = new THREE.PerspectiveCamera(120, 1);
        eye.viewport = new THREE.Vector4((k * SIDE) / 2, 0, SIDE / 2, SIDE);
        eye.translateX(x).updateMatrixWorld();
        return eye;
      });
      const headset = new THREE.ArrayCamera(eyes);
      Object.assign(headset, { fov: 130 }).updateProjectionMatrix();
      Object.assign(setup, { shadows: false, render: () => renderer.render(scene, headset) });
      ground.visible = false;
      // It is 4.98 from the right eye, and 5.02 from the left.
      const buffer = bufferOf([{ x: 3, z: -4 }]);
      const geometry = new THREE.BoxGeometry();
      const [near, far] = ['red', 'blue'].map((color) => new THREE.MeshBasicMaterial({ color }));
      return [true, false].map((autoUpdate) => {
        const lod = [{ distance: 5, geometry, material: far }];
        const mesh = new InstanceBufferMesh(buffer, geometry, near, { lod });
        Object.assign(mesh, { autoUpdate }).update(headset);
        const pixels = show(mesh);
        const seen = new Set();
        for (let k = 0; k < SIDE * SIDE; k++) {
          const color = pixels[4 * k] > 200 ? 'red' : pixels[4 * k + 2] > 200 && 'blue';
          if (color) seen.add(`${k % SIDE < SIDE / 2 ? 'left' : 'right'} ${color}`);
        }
        return [...seen].sort();
      });
    },
  );
  assert.equal(counts, Array(2).fill(['left blue', 'right blue']));
});

test('a skin with normals, tangents, two sets of uvs and colours', async ({ inPage }) => {
  const result = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, makeCreature, clonesOf, compare }) => {
      const { model, clips } = makeCreature();
      const { geometry, material } = model.getObjectByName('stalk');
      const { uv, normal } = geometry.attributes;
      geometry.morphAttributes = {};
      geometry.setAttribute('uv1', uv.clone()).setAttribute('color', normal.clone());
      geometry.computeTangents();
      const texture = (channel, ...texel) =>
        Object.assign(new THREE.DataTexture(Uint8Array.of(...texel, 255), 1, 1), {
          channel,
          needsUpdate: true,
        });
      material.setValues({
        vertexColors: true,
        normalMap: texture(0, 160, 128, 240),
        aoMap: texture(1, 200, 200, 200),
      });
      const rows = [-2, 0, 2].map((x) => ({ x, sx: 2, sy: 2, sz: 2, animation: [0, 0.5, 0] }));
      const buffer = bufferOf(rows, { attributes: { animation: 3 } });
      return compare(
        new InstanceBufferModel(buffer, { levels: [model], clips: [clips[0]] }),
        clonesOf(buffer, () => model, clips),
      );
    },
  );
  assertAlike(result);
});

test('a new lod applies at once, and with `shadow: null` a model casts none', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, clonesOf, ground, setup, compare }) => {
      const buffer = bufferOf(variedRows(), { rotation: true });
      const levels = [new THREE.BoxGeometry(), new THREE.ConeGeometry(0.7, 2, 5)].map(
        (geometry) => new THREE.Mesh(geometry, new THREE.MeshLambertMaterial()),
      );
      const model = new InstanceBufferModel(buffer, { levels, shadow: null }, { lod: [99] });
      model.castShadow = ground.receiveShadow = true;
      setup.shadows = false;
      return [99, 1].map((distance, level) => {
        model.lod = [distance];
        return compare(
          model,
          clonesOf(buffer, () => levels[level]),
        );
      });
    },
  );
  assertAlike(results);
});

test('a recolour shows without a cull, and a move culls again', async ({ inPage }) => {
  const { culls, changed } = await inPage(
    async ({ THREE, InstanceBufferMesh, bufferOf, variedRows, differences, show }) => {
      const { ListCull } = await import('/web/for-adapters.js');
      const buffer = bufferOf([...variedRows(), { x: 500 }], { rotation: true });
      const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry());
      let [count, last] = [0, show(mesh)];
      const { select } = ListCull.prototype;
      ListCull.prototype.select = function (...values) {
        count++;
        return select.apply(this, values);
      };
      const outcomes = [
        () => mesh.setColorAt(0, new THREE.Color('blue')),
        () => buffer.setColor(1, 1, 0, 0),
        () => (mesh.instanceColor.setXYZ(2, 1, 1, 0).needsUpdate = true),
        () => buffer.setTransform(0, 0, 3, 0),
      ].map((edit) => {
        const [before, earlier] = [count, last];
        last = show(mesh, edit);
        return [count - before, differences(last, earlier) > 20];
      });
      ListCull.prototype.select = select;
      return { culls: outcomes.map(([each]) => each), changed: outcomes.map(([, each]) => each) };
    },
  );
  // One for the camera, and one for the sun.
  assert.equal([culls, changed], [[0, 0, 0, 2], Array(4).fill(true)]);
});

test('while thousands move in full view all are drawn, and hiding them or turning away still culls', async ({
  inPage,
}) => {
  const counts = await inPage(({ THREE, InstanceBufferMesh, camera, setup, show, watchDraws }) => {
    const source = new THREE.InstancedMesh(new THREE.CircleGeometry(0.01, 3), undefined, 10_000);
    const [mesh, matrix, watch] = [
      InstanceBufferMesh.from(source),
      new THREE.Matrix4(),
      watchDraws(),
    ];
    setup.shadows = false;
    const drawnAfterMoving = (xOf) => {
      for (let i = 0; i < mesh.count; i++)
        mesh.setMatrixAt(i, matrix.makeTranslation(xOf(i), 1, 0));
      show(mesh);
      return watch.take().reduce((sum, { instances }) => sum + instances, 0);
    };
    const counts = [1, 2, 3].map((step) => drawnAfterMoving((i) => (step * i) / 10_000));
    mesh.instances.setLayers(7, 0);
    counts.push(drawnAfterMoving(() => 0));
    mesh.instances.setLayers(7, 1);
    counts.push(
      drawnAfterMoving(() => 0),
      drawnAfterMoving((i) => (i % 2) * 500),
    );
    camera.rotateY(Math.PI);
    return [...counts, drawnAfterMoving(() => 0)];
  });
  assert.equal(counts, [10_000, 10_000, 10_000, 9999, 10_000, 5000, 0]);
});

test('one edit of a transparent mesh does not measure every instance', async ({ inPage }) => {
  const reaches = await inPage(({ THREE, InstanceBufferMesh, bufferOf, show }) => {
    const buffer = bufferOf(Array.from({ length: 4000 }, (_, i) => ({ x: i, y: i, z: i })));
    const material = new THREE.MeshBasicMaterial({ transparent: true });
    const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), material);
    show(mesh);
    show(mesh);
    // A write that the buffer is not told of: only measuring everything finds it.
    buffer.pack()[(1000 * buffer.drawInfo().stride) / 4] = 9000;
    return [2500, 0].map((index) => {
      show(mesh, () => buffer.setTransform(index, 5, 5, 5));
      return mesh.boundingBox.max.x;
    });
  });
  // The second edit takes away a corner of the box, and so does need all.
  assert.equal(reaches, [3999.5, 9000.5]);
});

test('a frame with edits asks the GPU process nothing', async ({ inPage }) => {
  const [asked, uploads] = await inPage(async (stage) => {
    const { THREE, InstanceBufferMesh, InstanceBufferModel, bufferOf, variedRows } = stage;
    const { renderer, camera, show, setup, spyOn, startFrame } = stage;
    const buffer = bufferOf([...variedRows(), { x: 500 }], { rotation: true });
    const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry());
    show(new THREE.Group().add(mesh, new InstanceBufferModel(buffer, stage.makeTruck())));

    const { device } = renderer.backend ?? {};
    const waits = /^(get|is[A-Z]|check|read|finish|clientWait|popErrorScope|onSubmitted)/;
    const spies = (device ? [device, device.queue] : [renderer.getContext()]).flatMap((object) =>
      Object.keys(Object.getPrototypeOf(object))
        .filter((name) => waits.test(name) && typeof object[name] === 'function')
        .map((name) => [name, spyOn(object, name)]),
    );
    const records = stage.watchRecordUploads();
    for (let frame = 0; frame < 3; frame++) {
      mesh.setMatrixAt(frame, new THREE.Matrix4().makeRotationY(frame));
      mesh.setColorAt(frame, new THREE.Color('red'));
      buffer.resize(buffer.count * 8);
      camera.rotateY(0.1);
      startFrame();
      setup.render();
    }
    const called = spies.filter(([, calls]) => calls.length).map(([name]) => name);
    return [spies.length ? called : ['nothing was watched'], records.take().length];
  });
  assert.equal(asked, []);
  assert.ok(uploads >= 3);
});

test.run();
