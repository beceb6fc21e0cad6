/** What web/three/internals/ relies on, under WebGPURenderer. Each test names the file to look at if it fails. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('three-stage.js');

test('backend-draw.js: the back end’s last step gives the object, and all that is bound', async ({
  inPage,
}) => {
  const found = await inPage(async ({ THREE, renderer, show, setup }) => {
    const { wrapBackendDraw } = await import('/web/three/internals/backend-draw.js');
    setup.shadows = false;
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    const found = [];
    wrapBackendDraw(renderer.backend, {
      rangesOf: (object) => (object === mesh ? 'ranges' : undefined),
      onWebgpu: (ranges, { pass, indexed }) =>
        found.push(ranges, pass instanceof GPURenderPassEncoder, indexed),
      onWebgl: (ranges, { program, mode, indexType }, _, { gl }) =>
        found.push(
          ranges,
          program instanceof WebGLProgram,
          mode === gl.TRIANGLES && indexType === gl.UNSIGNED_SHORT,
        ),
    });
    show(mesh);
    return found;
  });
  assert.equal(found, ['ranges', true, true]);
});

test('node-builder.js: the builder has the members that are patched, and alphaTest is stored as expected', async ({
  inPage,
}) => {
  const found = await inPage(async ({ THREE, show, setup }) => {
    const { MeshBasicNodeMaterial } = await import('three/webgpu');
    const { Fn, positionLocal } = await import('three/tsl');
    const { namesInShaderKey } = await import('/web/three/internals/node-builder.js');
    setup.shadows = false;
    let members;
    const positionNode = Fn(({ getFrontFacing, setHashNode, bufferAttributes }) => {
      members = [typeof getFrontFacing, typeof setHashNode, Array.isArray(bufferAttributes)];
      return positionLocal;
    })();
    const material = new MeshBasicNodeMaterial({ positionNode });
    show(new THREE.Mesh(new THREE.BoxGeometry(), material));
    return [...members, namesInShaderKey(material).includes('_alphaTest')];
  });
  assert.equal(found, ['function', 'function', true, true]);
});

test('renderer-state.js: the renderer knows its viewport, its clipping and whether its device is lost', async ({
  inPage,
}) => {
  const [found, side] = await inPage(async ({ THREE, renderer, show, setup, SIDE }) => {
    const state = await import('/web/three/internals/renderer-state.js');
    setup.shadows = false;
    let found;
    const onBeforeRender = () =>
      (found = [
        state.currentViewportHeight(renderer),
        Array.isArray(
          state.clippingContextOf(renderer, null, {
            isClippingGroup: true,
            enabled: true,
            clippingPlanes: [],
          }).unionPlanes,
        ),
        state.isDeviceLost(renderer),
      ]);
    show(Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { onBeforeRender }));
    return [found, SIDE];
  });
  assert.equal(found, [side, true, false]);
});

test.run();
