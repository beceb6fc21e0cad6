/** What web/three/internals/ relies on, under every renderer. Each test names the file to look at if it fails. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('three-stage.js');

test('render-walk.js: a renderer reads five members of each object, in order', async ({
  inPage,
}) => {
  const [reads, hasHook, backend] = await inPage(({ THREE, show, noteReads, backend }) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    const hasHook = 'intersectsFrustum' in mesh;
    mesh.boundingSphere = new THREE.Sphere(undefined, 1);
    const test = hasHook ? 'intersectsFrustum' : 'boundingSphere';
    const reads = noteReads(mesh, [
      'layers',
      'isSprite',
      'castShadow',
      'frustumCulled',
      test,
      'children',
    ]);
    show(mesh, () => reads.splice(0));
    return [reads.join(' '), hasHook, backend];
  });
  const rest = hasHook
    ? 'frustumCulled intersectsFrustum children'
    : 'frustumCulled( boundingSphere)+ children';
  assert.match(reads, new RegExp(`layers isSprite ${rest}`));
  if (backend === 'webgl') assert.match(reads, new RegExp(`layers castShadow ${rest}`));
});

test('releases.js: the revision tells whether objects have intersectsFrustum', async ({
  inPage,
}) => {
  const [expected, found] = await inPage(async ({ THREE }) => {
    const { HAS_FRUSTUM_HOOK } = await import('/web/three/internals/releases.js');
    return [HAS_FRUSTUM_HOOK, 'intersectsFrustum' in new THREE.Mesh()];
  });
  assert.is(found, expected);
});

test('batched-mesh.js: a BatchedMesh keeps its live ids and its RGBA colours where they are read', async ({
  inPage,
}) => {
  const found = await inPage(async ({ THREE }) => {
    const { instancesOfBatch } = await import('/web/three/internals/batched-mesh.js');
    const batch = new THREE.BatchedMesh(4, 24, 36);
    const box = batch.addGeometry(new THREE.BoxGeometry());
    for (let k = 0; k < 3; k++) batch.addInstance(box);
    batch.setColorAt(2, new THREE.Color().setRGB(0.25, 0.5, 0.75));
    batch.deleteInstance(1);
    const { exists, colors } = instancesOfBatch(batch);
    return [exists, [...colors.subarray(8, 12)]];
  });
  assert.equal(found, [
    [true, false, true],
    [0.25, 0.5, 0.75, 1],
  ]);
});

test('linked-attribute.js: a plain InstancedMesh reads an attribute’s array and version as it draws', async ({
  inPage,
}) => {
  const { covered, wrong } = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, show, compare, instancedTwin }) => {
      const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
      const buffer = bufferOf([{ y: 1 }]);
      const sharing = Object.assign(new THREE.InstancedMesh(...look, 1), { frustumCulled: false });
      sharing.instanceMatrix = new InstanceBufferMesh(buffer, ...look).instanceMatrix;
      show(sharing);
      buffer.setTransform(0, 2, 1, 0);
      return compare(sharing, instancedTwin(buffer, ...look));
    },
  );
  assert.ok(covered > 20 && wrong === 0, `${covered} ${wrong}`);
});

test('proxy-material.js: a proxy is drawn as its original, and the renderer listens only to the proxy', async ({
  inPage,
}) => {
  const result = await inPage(async ({ THREE, compare, setup }) => {
    const { proxyMaterialOf } = await import('/web/three/internals/proxy-material.js');
    setup.shadows = false;
    const original = new THREE.MeshBasicMaterial({ color: 'red' });
    const proxy = proxyMaterialOf(original, { onBeforeRender: { value() {} } });
    const meshOf = (material) => new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), material);
    const { covered, wrong } = compare(meshOf(proxy), meshOf(original.clone()));
    return [covered > 20, wrong, proxy._listeners.dispose.length > 0, !original._listeners];
  });
  assert.equal(result, [true, 0, true, true]);
});

test.run();
