import { DynamicDrawUsage, InstancedInterleavedBuffer, InterleavedBufferAttribute } from 'three';
import {
  NegativeScaleTracker,
  setDistanceUnits,
  uploadRanges,
  viewWithSpareRoom,
} from '../instances/for-adapters.js';
import { ATTRIBUTE_NAMES } from './shader.js';

/** @import { DrawList } from '../index.js' */

/** Lets three.js upload a DrawList straight from wasm memory. There is one for each view. */
export class ListAttributes {
  #list;
  #layout;
  #negativeScales;
  /** three.js takes an attribute's type from its buffer, so integers need a second one. */
  #buffers;
  /** In floats. */
  #capacity = 0;
  /** The list's version when three.js last uploaded it, and when it was last told to. */
  #uploaded = 0;
  #announced = 0;
  /** @type {[string, InterleavedBufferAttribute][][]} */
  #levels = [];

  /** @param {DrawList} list */
  constructor(list) {
    this.#list = list;
    this.#layout = list.drawInfo();
    this.#negativeScales = new NegativeScaleTracker(list);
    this.#buffers = this.#makeBuffers();
  }

  /** three.js lets no buffer change its size, so each capacity has its own. */
  #makeBuffers() {
    const types = new Set(this.#layout.attributes.map(({ type }) => type));
    return new Map(Array.from(types, (type) => [type, this.#makeBuffer(type === 'uint32')]));
  }

  /** @param {boolean} integers */
  #makeBuffer(integers) {
    const list = this.#list;
    const buffer = new InstancedInterleavedBuffer(new Float32Array(0), this.#layout.stride / 4);
    // The heap may grow between update() and render(), so the view is made when it is read.
    Object.defineProperty(buffer, 'array', {
      get() {
        const floats = viewWithSpareRoom(list);
        return integers ? new Uint32Array(floats.buffer, floats.byteOffset, floats.length) : floats;
      },
    });
    // Else a geometry would remember this as the most instances that it can draw.
    buffer.count = Infinity;
    buffer.setUsage(DynamicDrawUsage).onUpload(() => (this.#uploaded = list.version));
    return buffer;
  }

  get mirrored() {
    return this.#negativeScales.mirrored;
  }

  /**
   * Returns whether there is a new buffer, so that the old one's GL memory should be freed.
   * @param {ArrayLike<number>} viewProjection
   * @param {{eye: number[], units: number[]}} measure where distances start, and in what units
   * @param {boolean} shared whether several renderers, each at its own version, upload it
   */
  update(viewProjection, { eye, units }, shared) {
    const list = this.#list;
    setDistanceUnits(list, units);
    list.update(viewProjection, eye);
    const { version } = list;
    if (version === this.#announced) return false;
    this.#announced = version;
    this.#levels = [];
    const capacity = viewWithSpareRoom(list).length;
    if (capacity !== this.#capacity) {
      this.#capacity = capacity;
      this.#buffers = this.#makeBuffers();
      return true;
    }
    const ranges = uploadRanges(list, shared ? 0 : this.#uploaded, this.#layout.stride / 4);
    if (!ranges.length) return false;
    for (const buffer of this.#buffers.values()) {
      buffer.clearUpdateRanges();
      for (let i = 0; i < ranges.length; i += 2) buffer.addUpdateRange(ranges[i], ranges[i + 1]);
      buffer.needsUpdate = true;
    }
    return false;
  }

  /**
   * The named attributes of one level. They are new when it may have moved, because three.js binds
   * an attribute again only if it is another object.
   * @param {number} level
   */
  attributes(level) {
    return (this.#levels[level] ??= this.#makeAttributes(level));
  }

  /**
   * @param {number} level
   * @returns {[string, InterleavedBufferAttribute][]}
   */
  #makeAttributes(level) {
    const { attributes, stride } = this.#layout;
    const start = this.#list.level(level).first * stride;
    return attributes.map(({ name, size, offset, type }) => [
      ATTRIBUTE_NAMES[name] ?? name,
      new InterleavedBufferAttribute(
        /** @type {InstancedInterleavedBuffer} */ (this.#buffers.get(type)),
        size,
        (start + offset) / 4,
      ),
    ]);
  }

  /** @param {number} level */
  count(level) {
    return this.#list.level(level).count;
  }

  dispose() {
    this.#list.dispose();
  }
}
