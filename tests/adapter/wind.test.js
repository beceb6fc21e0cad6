/** The manual's recipe for wind bends a model of several parts as one tree. */
import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/browser.js';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');
const PAGE = readFileSync(`${ROOT}docs/models.md`, 'utf8');
const RECIPE = {
  swayCode: PAGE.match(/^function sway\(.*?^\}$/ms)[0],
  heightCode: PAGE.match(/the height is\s+`(.*?)`/)[1],
};

test('a trunk and its raised, turned crown sway together, and so do their shadows', async ({
  inPage,
}) => {
  const { result, swayed } = await inPage(
    async (
      { THREE, InstanceBufferModel, backend, bufferOf, lambert, at, compare },
      { swayCode, heightCode },
    ) => {
      const trunk = at(0, 1, 0, new THREE.Mesh(new THREE.CylinderGeometry(0.2, 0.3, 2, 6, 4)));
      const crown = at(0.4, 2.6, 0, new THREE.Mesh(new THREE.BoxGeometry())).rotateZ(0.7);
      crown.scale.set(1.5, 0.8, 1);
      const tree = new THREE.Group().add(trunk, crown);
      const rows = [-2, 1.5].map((x) => ({ x, y: 0.2, qy: Math.sin(x), qw: Math.cos(x) }));
      const buffer = bufferOf(rows, { rotation: true });
      const wood = new InstanceBufferModel(buffer, tree, { margin: 1 });

      const material = lambert('lime');
      if (backend === 'webgl') {
        const onBeforeCompile = new Function('time', `return ${swayCode}`)({ value: 0 });
        const depth = new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking });
        wood.customDepthMaterial = Object.assign(depth, { onBeforeCompile });
        Object.assign(material, { onBeforeCompile });
      } else {
        const { positionLocal, attribute, vec3 } = await import('three/tsl');
        const height = new Function('positionLocal', 'attribute', `return ${heightCode}`)(
          positionLocal,
          attribute,
        );
        const push = height.mul(height).mul(0.05).mul(attribute('instancePosition').x.sin());
        material.positionNode = positionLocal.add(vec3(push, 0, 0));
      }
      trunk.material = crown.material = material;

      /** Plain meshes, with every vertex placed and bent here. */
      const bentBy = (strength) =>
        new THREE.Group().add(
          ...rows.flatMap(({ x, y }, index) =>
            tree.children.map((part) => {
              part.updateMatrix();
              const matrix = buffer.getMatrix(index, new THREE.Matrix4()).multiply(part.matrix);
              const geometry = part.geometry.clone().applyMatrix4(matrix);
              const { position } = geometry.attributes;
              for (let i = 0; i < position.count; i++)
                position.setX(
                  i,
                  position.getX(i) + strength * (position.getY(i) - y) ** 2 * Math.sin(x),
                );
              return new THREE.Mesh(geometry, lambert('lime'));
            }),
          ),
        );
      return { result: compare(wood, bentBy(0.05)), swayed: compare(wood, bentBy(0)).wrong };
    },
    RECIPE,
  );
  assertAlike(result);
  assert.ok(swayed > 150, `only ${swayed} pixels moved`);
});

test.run();
