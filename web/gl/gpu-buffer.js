import { checkChoice, checkInteger, checkRecord, wrongType } from '../core/check.js';
import { DynamicFloatArray } from '../instances/dynamic-float-array.js';
import { BUILT_IN_FIELDS } from '../core/layout.js';
import { Lifetime, lifetimes } from '../core/lifetime.js';
import { isSource } from '../core/source.js';
import { uploadRanges } from './upload-ranges.js';
import { pointAtInstances } from './attributes.js';
import { checkContext, GlObject } from './gl-object.js';

/** @import { Source } from '../core/source.js' */

/** What every WebGL2 context has at least. */
const FEWEST_LOCATIONS = 16;

/** A copy of a source or a DynamicFloatArray on the GPU, for use with your own shaders. */
export class GpuBuffer {
  #gl;
  #source;
  #lifetime;
  /** @type {GlObject<WebGLBuffer>} */
  #buffer;
  /** In bytes. */
  #stride;
  /** @type {WebGLBuffer | null} */
  #filled = null;
  #capacityBytes = 0;
  #version = -1;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source | DynamicFloatArray} source
   */
  constructor(gl, source) {
    const method = 'new GpuBuffer';
    this.#gl = checkContext(method, gl);
    lifetimes.get(source)?.check(method);
    if (source instanceof DynamicFloatArray) this.#stride = source.stride * 4;
    else if (isSource(source)) this.#stride = source.drawInfo().stride;
    else throw wrongType(method, 'source', 'a source or a DynamicFloatArray', source);
    this.#source = source;
    this.#buffer = new GlObject(gl, 'Buffer');
    this.#lifetime = new Lifetime(this, 'GpuBuffer', GlObject.deleteAll, [this.#buffer]);
  }

  /** The same through growth. It is new after a restore, and attributes then need binding again. */
  get buffer() {
    this.#lifetime.check('GpuBuffer.buffer');
    return this.#buffer.in(this.#gl);
  }

  /** Sends what has changed, and returns the number of bytes. It may bind `ARRAY_BUFFER`. */
  upload() {
    const method = 'GpuBuffer.upload';
    const gl = this.#gl;
    const source = this.#source;
    this.#lifetime.check(method);
    lifetimes.get(source)?.check(method);
    if (gl.isContextLost()) return 0;

    const buffer = this.#buffer.in(gl);
    if (buffer !== this.#filled) {
      this.#filled = buffer;
      this.#capacityBytes = 0;
      this.#version = -1;
    }
    const tracked = !(source instanceof DynamicFloatArray);
    if (tracked && source.version === this.#version) return 0;

    const floats = source.pack();
    let ranges = [0, floats.length];
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    if (floats.byteLength > this.#capacityBytes) {
      // Exact at first, since most buffers never grow; then with room, but within what GL takes.
      const roomy = Math.min(this.#capacityBytes * 1.5, 2 ** 30);
      this.#capacityBytes = Math.max(floats.byteLength, Math.floor(roomy / 4) * 4);
      gl.bufferData(gl.ARRAY_BUFFER, this.#capacityBytes, gl.DYNAMIC_DRAW);
    } else if (tracked && this.#version >= 0) {
      ranges = uploadRanges(source, this.#version, this.#stride / 4);
    }
    if (tracked) this.#version = source.version;

    let sent = 0;
    for (let i = 0; i < ranges.length; i += 2) {
      const [start, length] = [ranges[i], ranges[i + 1]];
      // GL takes a length of 0 to mean the rest of the view.
      if (length) gl.bufferSubData(gl.ARRAY_BUFFER, start * 4, floats, start, length);
      sent += length * 4;
    }
    return sent;
  }

  /**
   * Sets pointers and divisors on the bound vertex array.
   * @param {Record<string, number>} locations by `drawInfo()` name; -1 is skipped
   */
  bindAttributes(locations, firstInstance = 0) {
    const method = 'GpuBuffer.bindAttributes';
    const gl = this.#gl;
    const source = this.#source;
    this.#lifetime.check(method);
    lifetimes.get(source)?.check(method);
    if (source instanceof DynamicFloatArray) {
      throw new TypeError(
        `${method}: a DynamicFloatArray has no named fields; bind .buffer and set the pointers yourself`,
      );
    }
    const { attributes, count } = source.drawInfo();
    checkInteger(method, 'firstInstance', firstInstance, 0, count);
    const names = attributes.map(({ name }) => name);
    const wanted = Object.entries(checkRecord(method, 'locations', locations))
      .filter(([name, location]) => location !== -1 || !BUILT_IN_FIELDS.includes(name))
      .map(([name, location]) => {
        const attribute = attributes[checkChoice(method, 'each key of locations', name, names)];
        const span = Math.ceil(attribute.size / 4);
        // Asking GL is slow, and needed only past the usual limit.
        const usual = typeof location !== 'number' || location + span <= FEWEST_LOCATIONS;
        const limit = usual ? FEWEST_LOCATIONS : (gl.getParameter(gl.MAX_VERTEX_ATTRIBS) ?? 64);
        checkInteger(method, `locations.${name}`, location, -1, limit - span);
        return { attribute, location };
      });
    if (gl.isContextLost()) return;

    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer.in(gl));
    for (const { attribute, location } of wanted) {
      if (location >= 0) pointAtInstances(gl, location, attribute, this.#stride, firstInstance);
    }
  }

  /** Deletes the GL buffer at once. The source is not affected. */
  dispose() {
    this.#lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
