/** What is sent to GL is right by the specifications, and avoids what real drivers do badly. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('driver-stage.js');

test('our shaders discard last, index no vector by a variable, and have no flat varying', async ({
  inPage,
}) => {
  const { shaders, isGlsl } = await inPage(({ shadersOfForest }) => shadersOfForest());
  const ours = shaders.filter((code) => /discard/.test(code) && /Fade|Impostor0/.test(code));
  assert.ok(ours.length >= 4, `${ours.length} shaders discard`);
  // In WGSL a discarded fragment goes on as a helper, so derivatives stay defined.
  for (const code of isGlsl ? ours : []) {
    const main = code.slice(code.lastIndexOf('void main'));
    const after = main.slice(main.indexOf('discard'));
    assert.not.match(after, /ibMainOfMaterial|dFd|fwidth|texture\w*\(/);
  }
  for (const code of shaders) {
    assert.not.match(code, /\[[^\]]*& 3u[^\]]*\]/);
    assert.not.match(code, /^\s*flat |@interpolate\( ?flat/m);
  }
});

test('a speck writes no depth, and a larger impostor promises that its depth only recedes', async ({
  inPage,
}) => {
  const { shaders, hasConservativeDepth } = await inPage(({ shadersOfForest }) =>
    shadersOfForest(),
  );
  const impostors = shaders.filter((code) => /[iv]b?Impostor0/.test(code) && /discard/.test(code));
  const writing = impostors.filter((code) => /gl_FragDepth = (0\.5|node|\()|frag_depth/.test(code));
  assert.ok(
    writing.length > 0 && writing.length < impostors.length,
    `${writing.length} of ${impostors.length}`,
  );
  for (const code of writing)
    assert.is(code.includes('layout(depth_greater)'), hasConservativeDepth);
});

test('500 scattered edits take few calls under WebGL, and no list is in a vertex buffer', async ({
  inPage,
}) => {
  const { calls, bytes, isGl } = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      bufferOf,
      watchGeometryBytes,
      renderer,
      camera,
      show,
      ...stage
    }) => {
      const buffer = bufferOf([{}]);
      buffer.addColumns({ x: Float32Array.from({ length: 300_000 }, (_, k) => k + 1) });
      const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry());
      show(mesh);
      const [uploads, bytes] = [stage.watchRecordUploads(), watchGeometryBytes(renderer)];
      for (let k = 0; k < 500; k++) buffer.setColor((k * k * 7919) % 300_000, 1, 0, 0, 1);
      show(mesh);
      const calls = uploads.take().length;
      show(mesh, () => camera.translateX(30));
      return { calls, bytes: bytes.written(), isGl: stage.backend !== 'webgpu' };
    },
  );
  assert.ok(calls > 0 && calls <= (isGl ? 16 : 500), `${calls} calls`);
  assert.is(bytes, 0);
});

test('pools and packed copies of quantised vertices have strides of whole words', async ({
  inPage,
}) => {
  const strides = await inPage(
    async ({ THREE, InstanceBufferMesh, makePooled, quantized, bufferOf, show }) => {
      const { drawingOf } = await import('/web/three/objects/scene-object.js');
      const mesh = new InstanceBufferMesh(bufferOf([{}, {}]), quantized(new THREE.BoxGeometry()));
      return [mesh, makePooled(9, quantized).model].flatMap((object) => {
        show(object);
        const [{ geometry }] = drawingOf(object).drawsFor('camera');
        const { position, normal } = geometry.attributes;
        return [position, normal].map(({ data, array }) => data.stride * array.BYTES_PER_ELEMENT);
      });
    },
  );
  assert.equal(strides, [8, 4, 8, 4]);
});

test.run();
