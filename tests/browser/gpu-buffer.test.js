import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('stage.js');

/** A unit square for each instance at `position`, in the view from -4 to 4. */
const SQUARE = `vec4 corner(vec2 position) {
  return vec4((position + vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) / 4.0, 0, 1);
}`;

test('the bare recipe draws: pack(), bufferSubData, drawArraysInstanced', async ({ inPage }) => {
  const seen = await inPage(({ gl, bufferOf, useProgram, clear, at }, square) => {
    const buffer = bufferOf([
      { x: -2, g: 0, b: 0 },
      { x: 2, r: 0 },
    ]);
    const { stride, count, totalBytes, positionOffset, colorOffset } = buffer.drawInfo();
    useProgram(`${square} layout(location=0) in vec3 position; layout(location=1) in vec4 color;
      void main() { paint = color; gl_Position = corner(position.xy); }`);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, totalBytes, gl.DYNAMIC_DRAW);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, buffer.pack());
    [positionOffset, colorOffset].forEach((offset, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 3 + location, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(location, 1);
    });
    clear();
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    return [at(-2), at(0), at(2)];
  }, SQUARE);
  assert.equal(seen, [
    [255, 0, 0, 255],
    [0, 0, 0, 255],
    [0, 255, 255, 255],
  ]);
});

test('a custom attribute reaches a custom shader, from firstInstance on', async ({ inPage }) => {
  const seen = await inPage(({ gl, GpuBuffer, bufferOf, useProgram, clear, at }, square) => {
    const rows = [-2, 0, 2].map((x) => ({ x, glow: [x > 0 ? 1 : 0, 0.2] }));
    const gpu = new GpuBuffer(gl, bufferOf(rows, { rotation: true, attributes: { glow: 2 } }));
    useProgram(`${square} layout(location=0) in vec3 position; layout(location=7) in vec2 glow;
      void main() { paint = vec4(glow, 0, 1); gl_Position = corner(position.xy); }`);
    gpu.upload();
    gpu.bindAttributes({ position: 0, glow: 7, color: -1 }, 1);
    clear();
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 2);
    return [at(-2)[1], at(0), at(2)];
  }, SQUARE);
  assert.equal(seen, [0, [0, 51, 0, 255], [255, 51, 0, 255]]);
});

test('only what changed is sent, with near ranges merged', async ({ inPage }) => {
  const uploads = await inPage(({ gl, GpuBuffer, InstanceBuffer, spyOn }) => {
    const buffer = new InstanceBuffer();
    const gpu = new GpuBuffer(gl, buffer);
    const calls = spyOn(gl, 'bufferSubData');
    const upload = (step) => {
      for (let i = 0; step && i < buffer.count; i += step) buffer.setTransform(i, step, i, 0);
      const bytes = gpu.upload();
      const back = new Float32Array(buffer.count * 10);
      if (back.length) gl.getBufferSubData(gl.ARRAY_BUFFER, 0, back);
      if (back.join() !== buffer.pack().join()) throw new Error('The copy differs');
      return [calls.splice(0).length, bytes];
    };
    const empty = upload();
    buffer.addInstances(new Float32Array(32_000));
    const filled = [upload(), upload(), upload(1), upload(2), upload(100), upload(3199)];
    buffer.clear();
    return [empty, ...filled, upload()];
  });
  const all = [1, 128_000];
  assert.equal(uploads, [[0, 0], all, [0, 0], all, all, [1, 124_160], [1, 2560], [0, 0]]);
});

test('the GL buffer is the same through growth, and a float array is packed and sent whole', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, GpuBuffer, DynamicFloatArray }) => {
    const array = new DynamicFloatArray(2);
    const gpu = new GpuBuffer(gl, array);
    const [first, empty] = [gpu.buffer, gpu.upload()];
    const elements = [1, 2, 3].map((value) => {
      const element = array.allocElement();
      array.buffer[element.offset] = value;
      gpu.upload();
      return element;
    });
    array.freeElement(elements[0]);
    const bytes = [empty, gpu.upload(), gpu.upload()];
    const back = new Float32Array(4);
    gl.getBufferSubData(gl.ARRAY_BUFFER, 0, back);
    const same = gpu.buffer === first;
    gpu.dispose();
    return [same, bytes, [...back], gl.isBuffer(first)];
  });
  assert.equal(result, [true, [0, 16, 16], [3, 0, 2, 0], false]);
});

test('it is quiet while the context is lost, and whole again afterwards', async ({ inPage }) => {
  const result = await inPage(async ({ gl, GpuBuffer, bufferOf, contextSwitch }) => {
    const buffer = bufferOf([{ x: 1 }, { x: 2 }]);
    const [gpu, unused] = [new GpuBuffer(gl, buffer), new GpuBuffer(gl, buffer)];
    const context = contextSwitch(gl);
    const old = gpu.buffer;
    gpu.upload();
    unused.upload();
    await context.lose();
    const whileLost = gpu.upload();
    gpu.bindAttributes({ position: 1 });
    await context.restore();
    gl.getError();
    unused.dispose();
    return [whileLost, gpu.upload(), gpu.upload(), gpu.buffer !== old && gl.isBuffer(gpu.buffer)];
  });
  assert.equal(result, [0, 80, 0, true]);
});

test('scattered ranges go through a staging buffer, in batches, and its binding is put back', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, GpuBuffer, InstanceBuffer, spyOn }) => {
    const buffer = new InstanceBuffer();
    buffer.addInstances(new Float32Array(2_000_000));
    const gpu = new GpuBuffer(gl, buffer);
    gpu.upload();
    const own = gl.createBuffer();
    gl.bindBuffer(gl.COPY_READ_BUFFER, own);
    const [writes, copies] = [spyOn(gl, 'bufferSubData'), spyOn(gl, 'copyBufferSubData')];
    return [200_000, 2000, 200].map((step) => {
      for (let i = 0; i < buffer.count; i += step) buffer.setTransform(i, step, i, 0);
      gpu.upload();
      const back = new Float32Array(buffer.count * 10);
      gl.getBufferSubData(gl.ARRAY_BUFFER, 0, back);
      return [
        buffer.pack().every((value, i) => value === back[i]),
        gl.getParameter(gl.COPY_READ_BUFFER_BINDING) === own,
        writes.splice(0).map(([target]) => target === gl.COPY_READ_BUFFER),
        copies.splice(0).length,
      ];
    });
  });
  assert.equal(result, [
    [true, true, [true], 1],
    [true, true, [true], 100],
    [true, true, [true, true], 1001],
  ]);
});

test('indices are bound as integers', async ({ inPage }) => {
  const seen = await inPage(
    ({ gl, DrawList, GpuBuffer, FRONT, bufferOf, cube, useProgram, clear, at }, square) => {
      const list = new DrawList(bufferOf([{ x: 9 }, {}, { x: 9 }, {}]), cube.bounds, {
        output: 'indices',
      });
      list.update(FRONT);
      const gpu = new GpuBuffer(gl, list);
      useProgram(`${square} layout(location=1) in uint index;
      void main() { paint = vec4(1); gl_Position = corner(vec2(index, 0)); }`);
      gpu.bindAttributes({ index: 1 });
      const bytes = gpu.upload();
      clear();
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, list.count);
      return [bytes, ...[0, 1, 2, 3].map((x) => at(x)[0])];
    },
    SQUARE,
  );
  assert.equal(seen, [8, 0, 255, 0, 255]);
});

test.run();
