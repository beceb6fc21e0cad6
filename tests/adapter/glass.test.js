/** A model's glass blends as plain meshes do. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('panes of three tints, with one side or two, from either end, with or without depth', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, InstanceBufferModel, camera, setup, compare }) => {
    setup.shadows = false;
    const pane = new THREE.PlaneGeometry(4, 3);
    const ball = new THREE.SphereGeometry(1.2, 12, 8);
    return [THREE.FrontSide, THREE.DoubleSide].flatMap((side) =>
      [true, false].flatMap((depthWrite) => {
        const tints = ['red', 'lime', 'blue'].map(
          (color) =>
            new THREE.MeshLambertMaterial({
              color,
              side,
              depthWrite,
              transparent: true,
              opacity: 0.6,
            }),
        );
        const panes = new THREE.Group();
        [0, 0, 1, 2, 0, 1, 1].forEach((tint, k) => {
          const mesh = new THREE.Mesh(k === 3 ? ball : pane, tints[tint]);
          panes.add(
            mesh
              .translateZ(3 - k)
              .translateY(2)
              .translateX(k / 5)
              .rotateY(k * Math.PI),
          );
        });
        const model = InstanceBufferModel.from(panes);
        return [9, -9].map((z) => {
          camera.position.set(2, 4, z);
          camera.lookAt(0, 2, 0);
          return compare(model, panes);
        });
      }),
    );
  });
  assertAlike(results);
});

test('the windows within turned models go by their own places, with no option given, and cast their shadows', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, clonesOf, lambert, compare }) => {
      const cabin = new THREE.Group().add(
        new THREE.Mesh(new THREE.BoxGeometry(0.3, 1, 0.3), lambert('white')),
      );
      ['orange', 'cyan', 'orange'].forEach((color, k) => {
        const glass = { color, transparent: true, opacity: 0.5, side: THREE.DoubleSide };
        const material = cabin.children[k - 1]?.material.transparent
          ? cabin.children[k - 1].material
          : new THREE.MeshLambertMaterial(glass);
        cabin.add(
          new THREE.Mesh(new THREE.BoxGeometry(1.6, 1.4, 0.1), material).translateZ(k / 2 - 0.4),
        );
      });
      return [false, true].map((mirrored) => {
        const buffer = bufferOf(variedRows(mirrored), { rotation: true });
        return compare(
          new InstanceBufferModel(buffer, cabin),
          clonesOf(buffer, () => cabin),
        );
      });
    },
  );
  assertAlike(results, 30);
});

test('renderOrder and layers still go first, hooks are called for each turn, and a material may become glass', async ({
  inPage,
}) => {
  const { results, calls } = await inPage(({ THREE, InstanceBufferModel, setup, compare }) => {
    setup.shadows = false;
    const tints = ['red', 'lime', 'blue', 'white'].map(
      (color) =>
        new THREE.MeshBasicMaterial({
          color,
          transparent: color !== 'blue',
          opacity: 0.5,
          depthWrite: false,
        }),
    );
    tints[2].depthWrite = true;
    const panes = new THREE.Group();
    [3, 0, 1, 0, 1, 2, 1].forEach((tint, k) =>
      panes.add(
        new THREE.Mesh(new THREE.PlaneGeometry(4, 3), tints[tint])
          .translateZ(2 - k / 2)
          .translateY(2),
      ),
    );
    panes.children[0].layers.set(1);
    panes.children[6].renderOrder = 1;
    const model = InstanceBufferModel.from(panes);
    const calls = [0, 0];
    model.onBeforeRender = () => calls[0]++;
    model.onAfterRender = () => calls[1]++;
    const results = [compare(model, panes)];
    const firstCalls = [...calls];
    Object.assign(tints[2], { transparent: true, needsUpdate: true });
    return { results: [...results, compare(model, panes)], calls: firstCalls };
  });
  assertAlike(results);
  assert.equal(calls, [6, 6]);
});

test('a mesh with mirrored instances shows each one’s back through its front', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, bufferOf, variedRows, compareWithPlain }) => {
    const glass = new THREE.MeshLambertMaterial({
      transparent: true,
      opacity: 0.6,
      side: THREE.DoubleSide,
    });
    const buffer = bufferOf(variedRows(true), { rotation: true });
    return [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.7, 12, 8)].map((geometry) =>
      compareWithPlain(buffer, geometry, glass, { sort: 'back-to-front' }),
    );
  });
  assertAlike(results);
});

test('the order holds through renders inside renders, in wireframes, and for glass that comes later', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, renderer, scene, camera, ground, setup, compare }) => {
      setup.shadows = false;
      const tints = ['red', 'blue'].map(
        (color) => new THREE.MeshBasicMaterial({ color, opacity: 0.5, side: THREE.DoubleSide }),
      );
      const panes = new THREE.Group();
      for (let k = 0; k < 4; k++)
        panes.add(
          new THREE.Mesh(new THREE.PlaneGeometry(4, 3), tints[k % 2])
            .translateZ(1 - k / 2)
            .translateY(2),
        );
      const model = InstanceBufferModel.from(panes).clone();
      for (const tint of tints) Object.assign(tint, { transparent: true, needsUpdate: true });
      const results = [compare(model, panes)];

      const target = new THREE.WebGLRenderTarget(8, 8);
      const renderInside = (overrideMaterial) => () => {
        const outer = renderer.getRenderTarget();
        if (outer === target) return;
        renderer.setRenderTarget(target);
        renderer.render(Object.assign(scene, { overrideMaterial }), camera);
        scene.overrideMaterial = null;
        renderer.setRenderTarget(outer);
      };
      for (const [owner, override] of [
        [model, null],
        [ground, new THREE.MeshNormalMaterial()],
      ]) {
        owner.onBeforeRender = renderInside(override);
        results.push(compare(model, panes));
        delete owner.onBeforeRender;
      }
      for (const tint of tints) Object.assign(tint, { wireframe: true, needsUpdate: true });
      return [...results, compare(model, panes)];
    },
  );
  assertAlike(results, 50);
});

test.run();
