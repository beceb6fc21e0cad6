import { GlObject } from './gl-object.js';
import { CHECKED_BYTES, losesContext, tooLarge } from './gpu-copy.js';
import { BUFFER_CALL_COST } from './upload-ranges.js';

/** A buffer this small is cheaper to copy whole than to write to through another. */
const SMALL_BYTES = 32 * 1024;
/** The most that is staged at a time. */
const BATCH_WORDS = 2 ** 18;

/** Where ranges are put side by side before they are sent. All buffers share it. */
let gathered = new Uint32Array(0);

/**
 * Records in a GL buffer. On Apple's GPUs, each `bufferSubData` on a buffer that is in use copies
 * the whole of it. So small or scattered ranges go in one call to a staging buffer, and the GPU
 * copies them from there.
 */
export class BufferStorage {
  callCost = BUFFER_CALL_COST;
  #gl;
  #capacityBytes = 0;
  /** @type {GlObject<WebGLBuffer>} */
  #staging;
  /** @type {WebGLBuffer | null} the staging buffer that `#stagingBytes` describes */
  #sizedStaging = null;
  #stagingBytes = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    /** @type {GlObject<WebGLBuffer>} */
    this.object = new GlObject(gl, 'Buffer');
    this.#staging = new GlObject(gl, 'Buffer');
    this.objects = [this.object, this.#staging];
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.object.in(gl));
    return (this.#capacityBytes = fillBuffer(gl, gl.ARRAY_BUFFER, bytes, gl.DYNAMIC_DRAW));
  }

  /**
   * @param {Float32Array} floats
   * @param {number[]} ranges
   */
  write(floats, ranges) {
    const gl = this.#gl;
    let total = 0;
    for (let i = 1; i < ranges.length; i += 2) total += ranges[i];
    // GL would take a length of 0 to mean the rest of the view.
    if (!total) return 0;

    gl.bindBuffer(gl.ARRAY_BUFFER, this.object.in(gl));
    const cheapToCopy = this.#capacityBytes <= Math.max(SMALL_BYTES, 4 * total * 4);
    if (ranges.length === 2 && cheapToCopy) {
      gl.bufferSubData(gl.ARRAY_BUFFER, ranges[0] * 4, floats, ranges[0], ranges[1]);
    } else {
      const previous = gl.getParameter(gl.COPY_READ_BUFFER_BINDING);
      this.#bindStaging(Math.min(total, BATCH_WORDS));
      this.#stage(new Uint32Array(floats.buffer, floats.byteOffset, floats.length), ranges);
      gl.bindBuffer(gl.COPY_READ_BUFFER, previous);
    }
    return total * 4;
  }

  /** @param {number} words */
  #bindStaging(words) {
    const gl = this.#gl;
    const roomy = 2 ** Math.ceil(Math.log2(words));
    if (gathered.length < words) gathered = new Uint32Array(roomy);
    const staging = this.#staging.in(gl);
    gl.bindBuffer(gl.COPY_READ_BUFFER, staging);
    if (staging === this.#sizedStaging && words * 4 <= this.#stagingBytes) return;
    this.#sizedStaging = staging;
    this.#stagingBytes = roomy * 4;
    gl.bufferData(gl.COPY_READ_BUFFER, this.#stagingBytes, gl.STREAM_DRAW);
  }

  /**
   * @param {Uint32Array} words
   * @param {number[]} ranges
   */
  #stage(words, ranges) {
    /** @type {number[]} */
    let batch = [];
    let filled = 0;
    for (let i = 0; i < ranges.length; i += 2) {
      for (let start = ranges[i], end = start + ranges[i + 1]; start < end;) {
        if (filled === BATCH_WORDS) {
          this.#send(batch, filled);
          [batch, filled] = [[], 0];
        }
        const length = Math.min(end - start, BATCH_WORDS - filled);
        gathered.set(words.subarray(start, start + length), filled);
        batch.push(start, length);
        filled += length;
        start += length;
      }
    }
    this.#send(batch, filled);
  }

  /**
   * @param {number[]} ranges where the gathered words belong
   * @param {number} total
   */
  #send(ranges, total) {
    const gl = this.#gl;
    gl.bufferSubData(gl.COPY_READ_BUFFER, 0, gathered, 0, total);
    for (let i = 0, from = 0; i < ranges.length; from += ranges[i + 1], i += 2) {
      gl.copyBufferSubData(
        gl.COPY_READ_BUFFER,
        gl.ARRAY_BUFFER,
        from * 4,
        ranges[i] * 4,
        ranges[i + 1] * 4,
      );
    }
  }
}

/**
 * `bufferData` on the bound buffer, which throws nothing when it fails. Returns the size that the
 * buffer now has, or 0 if GL refused.
 * @param {WebGL2RenderingContext} gl
 * @param {number} target
 * @param {number | ArrayBufferView} contents or a number of bytes
 * @param {number} usage
 */
function fillBuffer(gl, target, contents, usage) {
  const isSize = typeof contents === 'number';
  let bytes = isSize ? contents : contents.byteLength;
  if (isSize || losesContext(bytes)) {
    if (losesContext(bytes)) bytes = 2 ** 30 + 4;
    gl.bufferData(target, bytes, usage);
  } else {
    gl.bufferData(target, contents, usage);
  }
  if (bytes >= CHECKED_BYTES && gl.getBufferParameter(target, gl.BUFFER_SIZE) !== bytes) {
    // The error is ours to report, and would puzzle whoever asked GL next.
    if (!gl.isContextLost()) gl.getError();
    return 0;
  }
  if (!isSize && bytes > contents.byteLength) gl.bufferSubData(target, 0, contents);
  return bytes;
}

/**
 * The same for contents that are sent whole, with an error if GL refuses them.
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 * @param {number} target
 * @param {ArrayBufferView} contents not empty
 * @param {number} usage
 */
export function sendWhole(method, gl, target, contents, usage) {
  if (fillBuffer(gl, target, contents, usage) || gl.isContextLost()) return;
  throw tooLarge(method, contents.byteLength, 'buffer');
}
