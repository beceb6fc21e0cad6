import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('stage.js');

test('indices give the same pixels as records, in every layout, sort and level', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { DrawList, Material, renderer, cube, bufferOf, lookAt, clear, picture, gl } = stage;
    const wave = (i, k) => Math.sin(i * k);
    const rows = Array.from({ length: 900 }, (_, i) => ({
      ...{ x: 12 * wave(i, 1.1), y: 12 * wave(i, 2.3), z: 12 * wave(i, 3.7) },
      ...{
        sx: wave(i, 5),
        sy: 1.5,
        r: wave(i, 7) ** 2,
        b: i / 900,
        a: 0.7,
        qx: wave(i, 9),
        index: 3,
      },
    }));
    const eye = [3, 4, 18];
    renderer.setCamera(lookAt(eye));
    const layouts = [
      {},
      { rotation: true },
      { attributes: { index: 1 } },
      { rotation: true, attributes: { wind: 2 } },
    ];
    return layouts.flatMap((layout) =>
      ['none', 'any', 'back-to-front'].map((sort) => {
        const buffer = bufferOf(rows, layout);
        const material = new Material({ transparent: sort === 'back-to-front' });
        const [records, indices] = ['records', 'indices'].map((output) => {
          const list = new DrawList(buffer, cube.bounds, { output, sort, lod: [18] });
          list.update(lookAt(eye), eye);
          clear();
          for (const k of [1, 0]) renderer.drawMeshInstanced(cube, list.level(k), material);
          return picture(gl);
        });
        return stage.litPixels(records) > 2000 && stage.differences(records, indices) < 3;
      }),
    );
  });
  assert.equal(results, Array(12).fill(true));
});

test('lists share the records, and a moving camera uploads only indices', async ({ inPage }) => {
  const frames = await inPage(({ DrawList, FRONT, mat4, bufferOf, renderer, cube, show }) => {
    const buffer = bufferOf(Array.from({ length: 1000 }, (_, i) => ({ x: (i - 500) / 10 })));
    const lists = [0, 1].map(() => new DrawList(buffer, cube.bounds, { output: 'indices' }));
    const frame = (list, x) => {
      renderer.resetStats();
      list.update(mat4.translate([], FRONT, [x, 0, 0]));
      show(list);
      return renderer.stats.uploadedBytes;
    };
    const bytes = [frame(lists[0], 0), frame(lists[1], 0), frame(lists[0], 1), frame(lists[0], 1)];
    buffer.setColor(500, 1, 0, 0);
    return [lists[0].count, ...bytes, frame(lists[0], 1), frame(lists[1], 0)];
  });
  assert.equal(frames, [97, 40_000 + 4 * 97, 4 * 97, 4 * 97, 0, 1280, 0]);
});

test('a list of indices whose buffer has changed is updated again, with the same view', async ({
  inPage,
}) => {
  const result = await inPage(({ DrawList, FRONT, bufferOf, cube, unlit, show, at, errorOf }) => {
    const buffer = bufferOf([{ x: -2 }, { x: 0 }, { x: 50 }]);
    const list = new DrawList(buffer, cube.bounds, { output: 'indices' });
    const seen = (...args) => (show(...args), [-2, 0, 2].map((x) => at(x)[0]));
    const steps = [seen(list)];
    list.update(FRONT);
    list.layerMask = 0;
    buffer.setTransform(2, 2, 0, 0);
    steps.push(seen(list.level(0)));
    buffer.swapRemove(0);
    steps.push(seen(list, unlit, cube, list.count));
    buffer.dispose();
    return [...steps, errorOf(() => show(list))];
  });
  assert.equal(result, [
    [0, 0, 0],
    [255, 255, 255],
    [0, 255, 255],
    'Error: Renderer.drawMeshInstanced: the InstanceBuffer has been disposed',
  ]);
});

test('the caller’s texture and sampler stay bound, and a lost context is recovered from', async ({
  inPage,
}) => {
  const result = await inPage(
    async ({ gl, DrawList, FRONT, bufferOf, cube, show, at, contextSwitch }) => {
      const list = new DrawList(bufferOf([{ r: 0 }]), cube.bounds, { output: 'indices' });
      list.update(FRONT);
      const [texture, sampler] = [gl.createTexture(), gl.createSampler()];
      gl.activeTexture(gl.TEXTURE2);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindSampler(2, sampler);
      show(list);
      const kept =
        gl.getParameter(gl.TEXTURE_BINDING_2D) === texture &&
        gl.getParameter(gl.SAMPLER_BINDING) === sampler;
      const before = at(0);
      const context = contextSwitch(gl);
      await context.lose();
      show(list);
      await context.restore();
      gl.getError();
      show(list);
      return [kept, before, at(0)];
    },
  );
  assert.equal(result, [true, [0, 255, 255, 255], [0, 255, 255, 255]]);
});

test('indices that have lost their list are refused', async ({ inPage }) => {
  const error = await inPage(({ DrawList, FRONT, bufferOf, cube, show, errorOf }) => {
    const list = new DrawList(bufferOf([{}]), cube.bounds, { output: 'indices' });
    list.update(FRONT);
    const methods = ['pack', 'drawInfo', 'changesSince'].map((name) => [
      name,
      list[name].bind(list),
    ]);
    return errorOf(() => show({ count: 1, version: 1, ...Object.fromEntries(methods) }));
  });
  assert.match(error, /^TypeError.*indices must be a DrawList or its level/);
});

test.run();
