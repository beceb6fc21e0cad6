/** Random calls on a model, and the same changes to plain meshes, must leave the same picture. */
import * as assert from 'uvu/assert';
import { SOAK } from '../support/checks.js';
import { pageSuite } from '../support/page.js';
import { seeded } from '../support/random.js';

const test = pageSuite('three-stage.js');

for (let seed = 1; seed <= 2 * SOAK; seed++) {
  test(`trees come and go, are edited, cloned, disposed of and exported: seed ${seed}`, async ({
    inPage,
  }) => {
    const wrong = await inPage(
      ({ THREE, InstanceBufferModel, lambert, setup, compare }, draws) => {
        const between = (low, high) => low + (high - low) * draws.pop();
        const below = (count) => Math.floor(between(0, count));
        const random = { between, below, pick: (items) => items[below(items.length)] };
        const glass = (color, side) =>
          Object.assign(lambert(color), { transparent: true, opacity: 0.6, side });
        const materials = [
          lambert('white'),
          lambert('pink'),
          glass('red', THREE.FrontSide),
          glass('blue', THREE.DoubleSide),
        ];
        const shapes = [
          new THREE.BoxGeometry(),
          new THREE.PlaneGeometry(2, 2),
          new THREE.SphereGeometry(0.7, 10, 8),
        ];
        const makeTree = () => {
          const tree = new THREE.Group();
          for (let left = 1 + below(9); left--;) {
            const mesh = new THREE.Mesh(random.pick(shapes), random.pick(materials));
            mesh.position.set(random.between(-3, 3), random.between(1, 3), random.between(-3, 3));
            tree.add(Object.assign(mesh.rotateY(random.between(0, 7)), { frustumCulled: false }));
          }
          return tree;
        };
        const plain = new THREE.Group().add(makeTree());
        let model = InstanceBufferModel.from(plain);
        const anyMesh = () => random.pick(random.pick(plain.children).children);
        const CALLS = {
          addScene: () => model.addScene(plain.add(makeTree()).children.at(-1)),
          removeScene: () =>
            plain.children.length > 1 &&
            model.removeScene(random.pick(plain.children).removeFromParent()),
          editGeometry: () =>
            random
              .pick(shapes)
              .translate(between(-0.3, 0.3), 0, between(-0.3, 0.3))
              .computeBoundingSphere(),
          replaceVertices: () =>
            random.pick(shapes).copy(new THREE.ConeGeometry(0.7, 1.5, random.pick([3, 5, 24]))),
          hideOrShow() {
            const mesh = anyMesh();
            mesh.visible = !mesh.visible;
            model.instances.setLayers(model.indexOfSource(mesh), mesh.visible ? 255 : 0);
          },
          mirror() {
            const mesh = anyMesh();
            mesh.scale.x *= -1;
            mesh.updateMatrix();
            model.setMatrixAt(model.indexOfSource(mesh), mesh.matrix);
          },
          turnToGlass: () =>
            Object.assign(materials[1], {
              transparent: !materials[1].transparent,
              opacity: 0.7,
              needsUpdate: true,
            }),
          dispose: () => model.dispose(),
          clone: () => ([model] = [model.clone(), model.dispose()]),
        };
        setup.shadows = false;
        const [made, wrong] = [[], []];
        for (let step = 0; step < 24; step++) {
          made.push(step < 3 ? 'addScene' : random.pick(Object.keys(CALLS)));
          CALLS[made.at(-1)]();
          // Under WebGPURenderer, a plain mesh needs this to notice new attributes.
          if (made.at(-1) === 'replaceVertices') plain.traverse((mesh) => mesh.geometry?.dispose());
          if (random.below(3) === 0) continue;
          const result = compare(step % 8 === 7 ? model.toScene() : model, plain);
          if (result.covered < 50 || result.wrong > 10)
            wrong.push(`${JSON.stringify(result)} after ${made}`);
        }
        return wrong;
      },
      Array.from({ length: 2000 }, seeded(seed).next),
    );
    assert.equal(wrong, []);
  });
}

test.run();
