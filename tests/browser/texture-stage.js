/** Runs in the page: reads a GpuTexture back through its own GLSL. */
import { InstanceBuffer } from '../../web/index.js';
import { withContext } from './pixels.js';
import { stageOn } from './stage.js';

export * from './stage.js';

/** Every float differs from its neighbours, and uses all its bits. */
export function noiseBuffer(count, options) {
  const buffer = new InstanceBuffer(options);
  const length = (count * buffer.drawInfo().stride) / 4;
  buffer.addInstances(Float32Array.from({ length }, (_, i) => Math.tan(i + 1)));
  return buffer;
}

/** Has a vertex shader read each record, and hand back its words by transform feedback. */
function readField(stage, gpu, { name, size, type }, count) {
  const { gl } = stage;
  const part = (k) => (size === 16 ? `[${k >> 2}][${k % 4}]` : size > 1 ? `[${k}]` : '');
  const outputs = Array.from({ length: size }, (_, k) => `word${k}`);
  const bits = type === 'uint32' ? 'uint' : 'floatBitsToUint';
  const program = stage.useProgram(
    `${gpu.glsl} flat out uint ${outputs};
    void main() {
      Instance instance = readInstance(uint(gl_VertexID));
      ${outputs.map((word, k) => `${word} = ${bits}(instance.${name}${part(k)});`).join('')}
      paint = gl_Position = vec4(0);
    }`,
    outputs,
  );
  gl.activeTexture(gl.TEXTURE5);
  gl.bindTexture(gl.TEXTURE_2D, gpu.texture);
  gl.uniform1i(gl.getUniformLocation(program, 'instanceRecords'), 5);
  const words = new Uint32Array(count * size);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, words.byteLength, gl.STREAM_COPY);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, count);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, words);
  return words;
}

function differsOnGpu(stage, gpu, source) {
  const { attributes, stride, count } = source.drawInfo();
  const expected = new Uint32Array(source.pack().slice().buffer);
  return attributes.some((attribute) => {
    const { offset, size } = attribute;
    const placeOf = (i) => (Math.floor(i / size) * stride + offset) / 4 + (i % size);
    return readField(stage, gpu, attribute, count).some((word, i) => word !== expected[placeOf(i)]);
  });
}

export const withStage = (action) =>
  withContext((gl) => {
    const stage = stageOn(gl);
    return action({ ...stage, differsOnGpu: (gpu, source) => differsOnGpu(stage, gpu, source) });
  });
