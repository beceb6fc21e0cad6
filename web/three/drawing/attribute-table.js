/** A geometry's instanced attributes as a source of records, so that any can be read by index. */
import { IntType } from 'three';
import { StaticSource } from './static-source.js';

/** @param {any} attribute */
export const isInstanced = (attribute) =>
  Boolean((attribute.data ?? attribute).meshPerAttribute && attribute.array);

/**
 * Whether three.js gives it to a shader as integers.
 * @param {any} attribute
 */
export const holdsIntegers = ({ array, gpuType }) =>
  gpuType === IntType || array instanceof Uint32Array || array instanceof Int32Array;

/** @param {any} attribute */
export const holdsSignedIntegers = (attribute) =>
  holdsIntegers(attribute) && attribute.array.constructor.name.startsWith('Int');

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
    for (let k = 0; k < Math.min(attribute.itemSize, stride); k++)
      into[i * stride + offset + k] = attribute.getComponent(row, k);
  }
  return into;
}

export class AttributeTable extends StaticSource {
  #attributes;
  #packedVersion = -1;

  /** @param {[string, any][]} named */
  constructor(named) {
    super(
      named.map(([name, each]) => ({
        name,
        size: each.itemSize,
        type: holdsIntegers(each) ? 'uint32' : 'float32',
        signed: holdsSignedIntegers(each),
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
