/** A geometry's instanced attributes as a source of records, so that any can be read by index. */
import { IntType } from 'three';

/** @import { AttributeInfo } from '../instances/for-adapters.js' */

/** @param {any} attribute */
export const isInstanced = (attribute) =>
  Boolean((attribute.data ?? attribute).meshPerAttribute && attribute.array);

/**
 * Whether three.js gives it to a shader as integers.
 * @param {any} attribute
 */
export const holdsIntegers = ({ array, gpuType }) =>
  gpuType === IntType || array instanceof Uint32Array || array instanceof Int32Array;

/**
 * Copies an attribute's values for each of `count` instances.
 * @template {Float32Array | Uint32Array} T
 * @param {any} attribute
 * @param {number} count
 * @param {T} into
 */
export function readInstanced(attribute, count, into, offset = 0, stride = attribute.itemSize) {
  const repeats = (attribute.data ?? attribute).meshPerAttribute ?? 1;
  const end = Math.min(count, attribute.count * repeats);
  for (let i = 0; i < end; i++) {
    const row = Math.floor(i / repeats);
    for (let k = 0; k < attribute.itemSize; k++)
      into[i * stride + offset + k] = attribute.getComponent(row, k);
  }
  return into;
}

/** A source of records that are replaced as a whole, or never. */
export class WholeSource {
  #attributes;
  #stride;

  /** @param {Pick<AttributeInfo, 'name' | 'size' | 'type'>[]} fields */
  constructor(fields, floats = new Float32Array(0)) {
    let stride = 0;
    this.#attributes = fields.map((field) => {
      stride += 4 * field.size;
      return {
        ...field,
        offset: stride - 4 * field.size,
        normalized: /** @type {const} */ (false),
      };
    });
    this.#stride = stride;
    this.floats = floats;
  }

  get version() {
    return 0;
  }

  get count() {
    return this.pack().byteLength / this.#stride;
  }

  pack() {
    return this.floats;
  }

  drawInfo() {
    const { count } = this;
    const offsets = { positionOffset: -1, scaleOffset: -1, colorOffset: -1 };
    return {
      stride: this.#stride,
      count,
      totalBytes: count * this.#stride,
      ...offsets,
      attributes: this.#attributes,
    };
  }

  /** @param {number} version */
  changesSince(version) {
    return version === this.version ? new Uint32Array(0) : Uint32Array.of(0, this.count);
  }
}

export class AttributeTable extends WholeSource {
  #attributes;
  #packedVersion = -1;

  /** @param {[string, any][]} named */
  constructor(named) {
    super(
      named.map(([name, each]) => ({
        name,
        size: each.itemSize,
        type: holdsIntegers(each) ? 'uint32' : 'float32',
      })),
    );
    this.#attributes = named.map(([, each]) => each);
  }

  get version() {
    let sum = 0;
    for (const each of this.#attributes) sum += (each.data ?? each).version;
    return sum;
  }

  pack() {
    if (this.version === this.#packedVersion) return this.floats;
    this.#packedVersion = this.version;
    const attributes = this.#attributes;
    const count = Math.max(
      ...attributes.map((each) => each.count * (each.data ?? each).meshPerAttribute),
    );
    const stride = attributes.reduce((sum, { itemSize }) => sum + itemSize, 0);
    if (this.floats.length !== count * stride) this.floats = new Float32Array(count * stride);
    let offset = 0;
    for (const each of attributes) {
      readInstanced(
        each,
        count,
        holdsIntegers(each) ? new Uint32Array(this.floats.buffer) : this.floats,
        offset,
        stride,
      );
      offset += each.itemSize;
    }
    return this.floats;
  }
}
