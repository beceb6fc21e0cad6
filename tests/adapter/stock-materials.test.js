/** What a stock material takes from its object or its uniforms, an instance gives it. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('perInstance gives emissive, roughness and metalness, on meshes and models', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferMesh, InstanceBufferModel, bufferOf, variedRows, ...stage }) => {
      stage.setup.shadows = false;
      const rows = variedRows().map((row, i) => ({
        ...row,
        glow: [0, (i % 2) / 4, i / 12],
        rough: 0.3 + i / 9,
        metal: (i % 3) / 2,
      }));
      const attributes = { glow: 3, rough: 1, metal: 1 };
      const buffer = bufferOf(rows, { rotation: true, attributes });
      const perInstance = { emissive: 'glow', roughness: 'rough', metalness: 'metal' };
      const geometry = new THREE.SphereGeometry(0.9, 12, 8);
      const material = new THREE.MeshStandardMaterial({ emissive: 'red', emissiveIntensity: 2 });
      const plain = stage.plainMeshes(buffer, geometry, material);
      plain.children.forEach((mesh, i) => {
        mesh.material.emissive.fromArray(rows[i].glow);
        Object.assign(mesh.material, { roughness: rows[i].rough, metalness: rows[i].metal });
      });
      return [
        new InstanceBufferMesh(buffer, geometry, material, { perInstance }).clone(),
        new InstanceBufferModel(buffer, new THREE.Mesh(geometry, material), { perInstance }),
      ].map((ours) => stage.compare(ours, plain));
    },
  );
  assertAlike(results);
});

test('uvRect picks a tile of an atlas, for cut-out shadows too', async ({ inPage }) => {
  const result = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, variedRows, lambert, plainMeshes, compare }) => {
      const texels = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0];
      const map = new THREE.DataTexture(Uint8Array.from(texels), 2, 2);
      map.needsUpdate = true;
      const rows = variedRows().map((row, i) => ({
        ...row,
        tile: i < 4 ? [0.1 + (i % 2) / 2, 0.1 + (i >> 1) / 2, 0.3, 0.3] : [0.1, 0.6, 0.8, 0.3],
      }));
      const buffer = bufferOf(rows, { rotation: true, attributes: { tile: 4 } });
      const geometry = new THREE.BoxGeometry(1.3, 1.3, 1.3);
      const options = { perInstance: { uvRect: 'tile' }, margin: 0.3 };
      return [{ map }, { alphaMap: map, displacementMap: map, displacementScale: 0.3 }].map(
        (maps) => {
          const material = lambert('white', { ...maps, alphaTest: 0.5 });
          const plain = plainMeshes(buffer, geometry, material);
          plain.children.forEach((mesh, i) => {
            const [x, y, width, height] = rows[i].tile;
            const matrix = new THREE.Matrix3().setUvTransform(x, y, width, height, 0, 0, 0);
            (mesh.geometry = geometry.clone()).attributes.uv.applyMatrix3(matrix);
          });
          return compare(new InstanceBufferMesh(buffer, geometry, material, options), plain);
        },
      );
    },
  );
  assertAlike(result);
});

test('tint colours only the named materials and nodes, even within one draw', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ InstanceBufferModel, bufferOf, variedRows, makeTruck, clonesOf, setup, compare }) => {
      setup.shadows = false;
      const buffer = bufferOf(variedRows(), { rotation: true });
      const truck = makeTruck();
      const [body, cab, wheel] = ['body', 'cab', 'wheel0'].map((n) => truck.getObjectByName(n));
      body.material.name = 'paint';
      cab.material = wheel.material;
      return [
        { tint: ['paint'], tinted: /body/ },
        { tint: ['cab'], tinted: /cab/ },
        { tint: ['body'], tinted: /./ },
        { tint: [], tinted: /^$/ },
      ].map(({ tint, tinted }) => {
        const clones = clonesOf(buffer, () => truck);
        clones.traverse((node) => {
          if (node.isMesh && !tinted.test(node.name))
            node.material = truck.getObjectByName(node.name).material;
        });
        return compare(new InstanceBufferModel(buffer, { levels: [truck], tint }), clones);
      });
    },
  );
  assertAlike(results);
});

test('glass takes the scale of its thickness from its node and its instance', async ({
  inPage,
}) => {
  const { result, thicknessShows } = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, clonesOf, compare, ...stage }) => {
      stage.setup.shadows = false;
      const glass = new THREE.MeshPhysicalMaterial({
        transmission: 1,
        roughness: 0,
        thickness: 100,
        attenuationColor: 0x40c080,
        attenuationDistance: 1,
      });
      const ball = new THREE.Mesh(new THREE.SphereGeometry(80, 12, 8), glass);
      ball.scale.setScalar(0.01);
      const buffer = bufferOf(variedRows(), { rotation: true });
      const model = new InstanceBufferModel(buffer, ball);
      const result = compare(
        model,
        clonesOf(buffer, () => ball),
      );
      const before = stage.show(model);
      glass.thickness = 10_000;
      return { result, thicknessShows: stage.differences(before, stage.show(model)) > 100 };
    },
  );
  assertAlike([result]);
  assert.ok(thicknessShows);
});

test('an object-space normal map turns with its instance', async ({ inPage }) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, lambert, clonesOf, setup, compare }) => {
      setup.shadows = false;
      const normalMap = new THREE.DataTexture(Uint8Array.of(160, 245, 165, 255), 1, 1);
      normalMap.needsUpdate = true;
      const material = lambert('white', { normalMap, normalMapType: THREE.ObjectSpaceNormalMap });
      const box = new THREE.Mesh(new THREE.BoxGeometry(1.2, 1.2, 1.2), material).rotateX(0.4);
      return [false, true].map((mirrored) => {
        const buffer = bufferOf(variedRows(mirrored), { rotation: true });
        return compare(
          new InstanceBufferModel(buffer, box),
          clonesOf(buffer, () => box),
        );
      });
    },
  );
  assertAlike(results);
});

test.run();
