import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('stage.js');

test('an allocation that GL refuses is an error, and the next upload starts afresh', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, GpuBuffer, GpuTexture, InstanceBuffer, errorOf }) => {
    // As a GPU that is short of memory would: too large a request fails, with only a GL error.
    let room = 0;
    let error = 0;
    const { bufferData, texImage2D } = gl;
    gl.bufferData = (target, bytes, usage) =>
      bufferData.call(gl, target, bytes > room ? 0 : bytes, usage);
    gl.texImage2D = (...args) => {
      if (args[3] * args[4] * 16 > room) error = gl.OUT_OF_MEMORY;
      else texImage2D.apply(gl, args);
    };
    gl.getError = () => [error, (error = 0)][0];
    const outcomes = [GpuBuffer, GpuTexture].map((Copy) => {
      const buffer = new InstanceBuffer();
      const gpu = new Copy(gl, buffer);
      room = 5e6;
      const uploadWith = (count) => {
        buffer.batchUpdate(new Float32Array(10 * count));
        let sent;
        return errorOf(() => (sent = gpu.upload())) || sent;
      };
      const steps = [uploadWith(100_000), uploadWith(110_000), uploadWith(200_000)];
      room = Infinity;
      return [...steps, gpu.upload()];
    });
    delete gl.getError;
    return outcomes;
  });
  const refusal = (name, kind) =>
    `RangeError: ${name}.upload: this context cannot hold 8000000 bytes in one ${kind}`;
  assert.equal(result, [
    [4e6, 4.4e6, refusal('GpuBuffer', 'buffer'), 8e6],
    [4e6, 4.4e6, refusal('GpuTexture', 'texture'), 8e6],
  ]);
});

test('the Renderer notices too, for matrices and for meshes', async ({ inPage }) => {
  const result = await inPage(({ gl, Mesh, bufferOf, unlit, show, errorOf, at }) => {
    const positions = new Float32Array(9 * 30_000);
    positions.set([-1, -1, 0, 1, -1, 0, 0, 1, 0]);
    const drawMesh = show.bind(null, bufferOf([{}]), unlit, new Mesh({ positions }));
    const { bufferData } = gl;
    gl.bufferData = (target, data, usage) =>
      bufferData.call(gl, target, data.length > 1e5 ? 0 : data, usage);
    const errors = [() => show(new Float32Array(16 * 20_000)), drawMesh].map(errorOf);
    delete gl.bufferData;
    drawMesh();
    return [
      errors.map((error) => /^RangeError: Renderer.drawMeshInstanced: .* cannot hold/.test(error)),
      at(0)[0],
    ];
  });
  assert.equal(result, [[true, true], 255]);
});

test('more than the largest texture holds is a RangeError', async ({ inPage }) => {
  const result = await inPage(({ GpuTexture, InstanceBuffer, errorOf }) => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const { getParameter } = gl;
    gl.getParameter = (name) => (name === gl.MAX_TEXTURE_SIZE ? 20 : getParameter.call(gl, name));
    const buffer = new InstanceBuffer();
    const gpu = new GpuTexture(gl, buffer);
    buffer.addInstances(new Float32Array(16 * 20 * 4));
    const full = gpu.upload();
    buffer.addInstance(0, 0, 0);
    return [full, errorOf(() => gpu.upload()).split(':')[0]];
  });
  assert.equal(result, [5120, 'RangeError']);
});

test('around 2^30 bytes an upload works or throws, and the context lives', async ({ inPage }) => {
  const outcomes = await inPage(({ gl, GpuBuffer, GpuTexture, InstanceBuffer, errorOf }) =>
    [GpuBuffer, GpuTexture].flatMap((Copy) => {
      // Only the allocations are of interest, so the records are never touched.
      gl.bufferSubData = gl.texSubImage2D = () => {};
      const floats = new Float32Array(28e7);
      const info = new InstanceBuffer().drawInfo();
      const source = { version: 0, pack() {}, drawInfo: () => info, changesSince: () => [] };
      const gpu = new Copy(gl, source);
      const seen = [18e6, 19e6, Math.floor(2 ** 30 / 40), 28e6].map((count) => {
        Object.assign(source, { version: count, pack: () => floats.subarray(0, count * 10) });
        const error = errorOf(() => gpu.upload());
        if (gl.isContextLost() || gl.getError()) return 'broken';
        if (error) return /^RangeError.*cannot hold/.test(error) ? 'fine' : error;
        return Copy === GpuTexture ||
          gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE) >= count * 40
          ? 'fine'
          : 'too small';
      });
      gpu.dispose();
      return seen;
    }),
  );
  assert.equal(outcomes, Array(8).fill('fine'));
});

test.run();
