import { checkChoice, checkInteger, checkRecord, wrongType } from '../base/check.js';
import { DynamicFloatArray } from '../instances/dynamic-float-array.js';
import { BUILT_IN_FIELDS } from '../core/layout.js';
import { DISPOSE, Lifetime, lifetimes } from '../base/lifetime.js';
import { packerOf } from '../core/packer.js';
import { isSource, stores } from '../core/source.js';
import { pointAtInstances } from './attributes.js';
import { BufferCopy } from './buffer-copy.js';
import { PerDevice } from './device.js';

/** @import { Source } from '../core/source.js' */

/** What every WebGL2 context has at least. */
const FEWEST_LOCATIONS = 16;

/**
 * A source with only some of the fields of one of the library's own.
 * @type {(method: string, source: any, fields: ArrayLike<string>) => Source}
 */
function withFields(method, source, fields) {
  const store = stores.get(source);
  if (!store)
    throw wrongType(method, 'a source with fields', 'a buffer, list, level or group', source);
  const { names } = packerOf(method, store, fields).layout;
  const narrowed = {
    get count() {
      return source.count;
    },
    get version() {
      return source.version;
    },
    pack: () => source.pack(names),
    drawInfo: () => source.drawInfo(names),
    changesSince: (/** @type {number} */ version) => source.changesSince(version),
  };
  lifetimes.set(narrowed, store.lifetime);
  return narrowed;
}

/** A copy of a source or a DynamicFloatArray on the GPU, for use with your own shaders. */
export class GpuBuffer {
  #gl;
  #source;
  #lifetime = new Lifetime('GpuBuffer');
  #copy;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source | DynamicFloatArray} source
   * @param {{fields?: ArrayLike<string>}} [options] only these fields are sent, side by side
   */
  constructor(gl, source, options = {}) {
    const method = 'new GpuBuffer';
    this.#copy = new PerDevice(method, gl, (device) => new BufferCopy(device, this.#source));
    this.#gl = gl;
    lifetimes.get(source)?.check(method);
    if (!(source instanceof DynamicFloatArray || isSource(source))) {
      throw wrongType(method, 'source', 'a source or a DynamicFloatArray', source);
    }
    const { fields } = checkRecord(method, 'options', options, ['fields']);
    this.#source = fields === undefined ? source : withFields(method, source, fields);
  }

  /** The same through growth. It is new after a restore, and attributes then need binding again. */
  get buffer() {
    this.#lifetime.check('GpuBuffer.buffer');
    return this.#copy.get()?.buffer ?? null;
  }

  /** Sends what has changed, and returns the number of bytes. It may bind `ARRAY_BUFFER`. */
  upload() {
    const method = 'GpuBuffer.upload';
    this.#lifetime.check(method);
    lifetimes.get(this.#source)?.check(method);
    return this.#copy.get()?.upload(method) ?? 0;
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
    const { attributes, count, stride } = source.drawInfo();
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

    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (const { attribute, location } of wanted) {
      if (location >= 0) pointAtInstances(gl, location, attribute, stride, firstInstance);
    }
  }

  /** Deletes the GL buffer, which otherwise lives for as long as anyone holds it. The source is not affected. */
  dispose() {
    this.#lifetime.end();
    this.#copy.dispose();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
