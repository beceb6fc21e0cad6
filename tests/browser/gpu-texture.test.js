import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('texture-stage.js');

test('a shader reads every bit of every field, whatever the stride', async ({ inPage }) => {
  const wrong = await inPage(({ gl, GpuTexture, noiseBuffer, differsOnGpu }) => {
    const widest = Object.fromEntries([...'abcdefghijkl'].map((name) => [`${name}_`, 4]));
    return [
      {},
      { attributes: { index: 1 } },
      { attributes: { first: { size: 2, type: 'uint32' } } },
      { attributes: { word: 3 } },
      { rotation: true },
      { rotation: true, attributes: { ...widest, last: 1 } },
    ].flatMap((options) =>
      [1, 7, 4001].filter((count) => {
        const buffer = noiseBuffer(count, options);
        const gpu = new GpuTexture(gl, buffer);
        return gpu.upload() !== buffer.drawInfo().totalBytes || differsOnGpu(gpu, buffer);
      }),
    );
  });
  assert.equal(wrong, []);
});

test('it takes any source: a level, indices, or a group of matrices', async ({ inPage }) => {
  const wrong = await inPage((stage) => {
    const { gl, CellGrid, DrawList, GpuTexture, InstancedRenderContext, FRONT, cube } = stage;
    const buffer = stage.bufferOf([0, 1, 2, 3, -3].map((x) => ({ x })));
    const sources = ['records', 'indices'].map((output) => {
      const list = new DrawList(buffer, cube.bounds, { output, lod: [0.5] });
      list.update(FRONT, [0, 0, 0]);
      return list.level(1);
    });
    const grid = new CellGrid();
    grid.fill([0, 0, 0], [3, 1, 1], 1);
    const context = new InstancedRenderContext({
      getMeshesAndMaterial: () => [[1, 1]],
      getTransform() {},
    });
    context.renderInstanced(grid, { drawMeshInstanced: (_, group) => sources.push(group) });
    return sources.map((source) => {
      const gpu = new GpuTexture(gl, source);
      return !gpu.upload() || stage.differsOnGpu(gpu, source);
    });
  });
  assert.equal(wrong, [false, false, false]);
});

test('only what changed is sent, and the texture and GLSL last through growth', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, GpuTexture, noiseBuffer, differsOnGpu }) => {
    const buffer = noiseBuffer(0, { attributes: { phase: 1 } });
    const gpu = new GpuTexture(gl, buffer);
    const { texture, glsl } = gpu;
    const bytes = [
      () => {},
      () => buffer.addInstance(1, 2, 3),
      () => buffer.addInstances(noiseBuffer(19_999, { attributes: { phase: 1 } }).pack()),
      () => {},
      () => [5, 2979, 19_999].forEach((i) => buffer.setColor(i, i, 0, 0)),
      () => buffer.swapRemove(700),
      () => buffer.addInstance(4, 5, 6),
    ].map((edit) => {
      edit();
      const sent = gpu.upload();
      return buffer.count && differsOnGpu(gpu, buffer) ? 'wrong' : sent;
    });
    return [bytes, gpu.texture === texture && gpu.glsl === glsl];
  });
  assert.equal(result, [[0, 44, 880_000, 0, 3 * 1408, 1408, 1408], true]);
});

test('it is right whatever the unpack state, and puts back all but the unpack offsets', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, GpuTexture, noiseBuffer, differsOnGpu }) => {
    const settings = {
      UNPACK_ROW_LENGTH: 7,
      UNPACK_SKIP_ROWS: 2,
      UNPACK_SKIP_PIXELS: 3,
      UNPACK_SKIP_IMAGES: 1,
      UNPACK_IMAGE_HEIGHT: 9,
      UNPACK_ALIGNMENT: 8,
      UNPACK_FLIP_Y_WEBGL: true,
      UNPACK_PREMULTIPLY_ALPHA_WEBGL: true,
    };
    const names = [
      ...Object.keys(settings),
      'ACTIVE_TEXTURE',
      'TEXTURE_BINDING_2D',
      'PIXEL_UNPACK_BUFFER_BINDING',
    ];
    for (const name in settings) gl.pixelStorei(gl[name], settings[name]);
    gl.activeTexture(gl.TEXTURE3);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    const before = names.map((name) => gl.getParameter(gl[name]));
    const buffer = noiseBuffer(30_001);
    const gpu = new GpuTexture(gl, buffer);
    gpu.upload();
    return [
      names.filter((name, k) => gl.getParameter(gl[name]) !== before[k]),
      differsOnGpu(gpu, buffer),
    ];
  });
  assert.equal(result, [['UNPACK_ROW_LENGTH', 'UNPACK_SKIP_ROWS', 'UNPACK_SKIP_PIXELS'], false]);
});

test('it is quiet while the context is lost, and whole again afterwards', async ({ inPage }) => {
  const result = await inPage(
    async ({ gl, GpuTexture, noiseBuffer, differsOnGpu, contextSwitch }) => {
      const buffer = noiseBuffer(2);
      const gpu = new GpuTexture(gl, buffer);
      const context = contextSwitch(gl);
      gpu.upload();
      await context.lose();
      const whileLost = [gpu.upload(), gpu.texture, gpu.glsl.includes('readInstance')];
      await context.restore();
      gl.getError();
      const restored = [gpu.upload(), differsOnGpu(gpu, buffer)];
      const { texture } = gpu;
      gpu.dispose();
      return [whileLost, restored, gl.isTexture(texture)];
    },
  );
  assert.equal(result, [[0, null, true], [80, false], false]);
});

test('one that is first made while the context is lost works after the restore', async ({
  inPage,
}) => {
  const sent = await inPage(async ({ GpuTexture, noiseBuffer, contextSwitch }) => {
    const gl = document.createElement('canvas').getContext('webgl2');
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    const context = contextSwitch(gl);
    await context.lose();
    const gpu = new GpuTexture(gl, noiseBuffer(2));
    await context.restore();
    return gpu.upload();
  });
  assert.is(sent, 80);
});

test('a field that GLSL cannot name is refused, and the Renderer does without it', async ({
  inPage,
}) => {
  const result = await inPage(
    ({ gl, DrawList, GpuTexture, FRONT, bufferOf, cube, show, at, errorOf }) =>
      ['active', 'wind speed', 'gl_Size', 'vec2'].map((name) => {
        const buffer = bufferOf([{}], { attributes: { [name]: 1 } });
        const list = new DrawList(buffer, cube.bounds, { output: 'indices' });
        list.update(FRONT);
        show(list);
        return (
          errorOf(() => new GpuTexture(gl, buffer).glsl).endsWith(`accepts it, got "${name}"`) &&
          at(0)[0]
        );
      }),
  );
  assert.equal(result, [255, 255, 255, 255]);
});

test.run();
