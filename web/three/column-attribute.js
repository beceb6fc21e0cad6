/** `instanceMatrix` and `instanceColor`, for code that was written for an InstancedMesh. */
import { InstancedBufferAttribute } from 'three';

/** @import { InstanceBuffer } from '../index.js' */

/**
 * @typedef {object} ColumnAccess
 * @property {number} size
 * @property {(instances: InstanceBuffer, first: number, count: number) => ArrayLike<number>} read
 * @property {(instances: InstanceBuffer, index: number, values: Float32Array) => void} write
 */

const row = {};

/** @type {(instances: InstanceBuffer, index: number, r: number, g: number, b: number) => void} */
export function setRgb(instances, index, r, g, b) {
  instances.setColor(index, r, g, b, instances.getInstance(index, row).a);
}

/** @type {ColumnAccess} */
export const MATRICES = {
  size: 16,
  read: (instances, first, count) => instances.getColumn('matrix', first, count),
  write: (instances, index, values) => instances.setMatrix(index, values),
};

/** @type {ColumnAccess} */
export const COLORS = {
  size: 3,
  read: (instances, first, count) =>
    instances.getColumn('color', first, count).filter((_, k) => k % 4 < 3),
  write: (instances, index, [r, g, b]) => setRgb(instances, index, r, g, b),
};

/**
 * It costs nothing until its `array` is read. That is then a copy, and `needsUpdate` writes back
 * whatever the caller has changed in it.
 */
export class ColumnAttribute extends InstancedBufferAttribute {
  #instances;
  #access;
  #values = new Float32Array(0);
  /** What the buffer had, which tells the caller's writes apart. */
  #known = new Float32Array(0);
  #version = 0;

  /**
   * @param {InstanceBuffer} instances
   * @param {ColumnAccess} access
   */
  constructor(instances, access) {
    super(new Float32Array(0), access.size);
    this.#instances = instances;
    this.#access = access;
  }

  // @ts-expect-error A field of BufferAttribute becomes an accessor.
  get count() {
    return this.#instances.count;
  }

  set count(_) {}

  // @ts-expect-error A field of BufferAttribute becomes an accessor.
  get array() {
    const instances = this.#instances;
    const { size, read } = this.#access;
    if (instances.version === this.#version) return this.#values;
    const length = instances.count * size;
    if (length !== this.#values.length) {
      [this.#values, this.#known] = [this.#values, this.#known].map((old) => {
        const resized = new Float32Array(length);
        resized.set(old.subarray(0, length));
        return resized;
      });
    }
    const [values, known, changes] = [
      this.#values,
      this.#known,
      instances.changesSince(this.#version),
    ];
    for (let i = 0; i < changes.length; i += 2) {
      const fresh = read(instances, changes[i], changes[i + 1]);
      for (let k = 0, at = changes[i] * size; k < fresh.length; k++, at++) {
        if (Object.is(values[at], known[at])) values[at] = fresh[k];
        known[at] = fresh[k];
      }
    }
    this.#version = instances.version;
    return values;
  }

  set array(values) {
    if (#values in this) this.array.set(values);
  }

  /**
   * Takes one instance from the buffer, over whatever the caller has written there.
   * @param {number} index
   */
  reread(index) {
    const { size, read } = this.#access;
    if (index * size >= this.#values.length) return;
    const values = read(this.#instances, index, 1);
    this.#values.set(values, index * size);
    this.#known.set(values, index * size);
  }

  /** @param {boolean} needed */
  set needsUpdate(needed) {
    const { size, write } = this.#access;
    const [values, known] = [this.#values, this.#known];
    const end = needed ? Math.min(values.length, this.count * size) : 0;
    for (let at = 0; at < end; at++) {
      if (Object.is(values[at], known[at])) continue;
      const index = Math.floor(at / size);
      const own = values.subarray(index * size, (index + 1) * size);
      write(this.#instances, index, own);
      known.set(own, index * size);
    }
  }

  /** @returns {any} */
  clone() {
    return new InstancedBufferAttribute(this.array.slice(), this.itemSize);
  }
}
