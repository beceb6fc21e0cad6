import { CHECKED_BYTES } from './device.js';
import { GpuCopy, tooLarge } from './gpu-copy.js';
import { BUFFER_CALL_COST } from './upload-ranges.js';

/** @import { GlDevice } from './device.js' */
/** @import { Uploadable } from './gpu-copy.js' */

/** A buffer this small is cheaper to copy whole than to write to through another. */
const SMALL_BYTES = 32 * 1024;
/** The most that is staged at a time. */
const BATCH_WORDS = 2 ** 18;

/** Where ranges are put side by side before they are sent. All buffers share it. */
let gathered = new Uint32Array(0);

/** @param {Uploadable} source */
function holdsIndices(source) {
  const attributes = 'drawInfo' in source ? source.drawInfo().attributes : [];
  return attributes.length === 1 && attributes[0].name === 'index';
}

/**
 * Records in a GL buffer. On Apple's GPUs, each `bufferSubData` on a buffer that is in use copies
 * the whole of it. So small or scattered ranges go in one call to a staging buffer, and the GPU
 * copies them from there. That ends Metal's render pass, so a list of indices, which is uploaded in
 * the middle of one, goes as a single span instead.
 */
export class BufferCopy extends GpuCopy {
  #device;
  #holdsIndices;
  /** Direct3D copies a dynamic buffer for every draw, so a buffer is static until it is rewritten whole. */
  #isDynamic = false;
  #isFilled = false;
  /** @type {WebGLBuffer | undefined} */
  #staging;
  #stagingBytes = 0;

  /**
   * @param {GlDevice} device
   * @param {Uploadable} source
   */
  constructor(device, source) {
    const ofIndices = holdsIndices(source);
    super(device, source, 'buffer', ofIndices ? Infinity : BUFFER_CALL_COST);
    this.#device = device;
    this.#holdsIndices = ofIndices;
    this.buffer = device.gl.createBuffer();
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const { gl } = this.#device;
    this.#isFilled = false;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, this.#isDynamic ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    return hasSize(this.#device, gl.ARRAY_BUFFER, bytes) ? bytes : 0;
  }

  /**
   * @param {Float32Array} floats
   * @param {number[]} ranges
   */
  write(floats, ranges) {
    const { gl } = this.#device;
    let total = 0;
    for (let i = 1; i < ranges.length; i += 2) total += ranges[i];
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    if (this.#isFilled && total === floats.length && !this.#isDynamic && !this.#holdsIndices) {
      this.#isDynamic = true;
      gl.bufferData(gl.ARRAY_BUFFER, this.capacityBytes, gl.DYNAMIC_DRAW);
    }
    this.#isFilled = true;

    const cheapToCopy = this.capacityBytes <= Math.max(SMALL_BYTES, 4 * total * 4);
    if (this.#holdsIndices || (ranges.length === 2 && cheapToCopy)) {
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
    const { gl } = this.#device;
    const roomy = 2 ** Math.ceil(Math.log2(words));
    if (gathered.length < words) gathered = new Uint32Array(roomy);
    gl.bindBuffer(gl.COPY_READ_BUFFER, (this.#staging ??= gl.createBuffer()));
    if (words * 4 <= this.#stagingBytes) return;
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
    const { gl } = this.#device;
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

  dispose() {
    this.#device.deleteBuffer(this.buffer);
    if (this.#staging) this.#device.deleteBuffer(this.#staging);
  }
}

/**
 * Whether the bound buffer got its size. `bufferData` throws nothing when it fails.
 * @type {(device: GlDevice, target: number, bytes: number) => boolean}
 */
function hasSize({ gl, checksAllocations }, target, bytes) {
  if (!checksAllocations || bytes < CHECKED_BYTES) return true;
  if (gl.getBufferParameter(target, gl.BUFFER_SIZE) === bytes) return true;
  // The error is ours to report, and would puzzle whoever asked GL next.
  if (!gl.isContextLost()) gl.getError();
  return false;
}

/**
 * `bufferData` on the bound buffer, with an error if GL refuses.
 * @type {(method: string, device: GlDevice, target: number, contents: ArrayBufferView, usage: number) => void}
 */
export function sendWhole(method, device, target, contents, usage) {
  device.gl.bufferData(target, contents, usage);
  if (hasSize(device, target, contents.byteLength) || device.gl.isContextLost()) return;
  throw tooLarge(method, contents.byteLength, 'buffer');
}
