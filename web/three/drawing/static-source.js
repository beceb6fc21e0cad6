/** @import { AttributeInfo } from '../../for-adapters.js' */

/** For a source whose records are plain texels. */
export const TEXEL_FIELDS = [/** @type {const} */ ({ name: 'texel', size: 4, type: 'float32' })];

/** A source of records that are replaced as a whole, or never. */
export class StaticSource {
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
