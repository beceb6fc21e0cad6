/**
 * An attribute whose array is kept in step with a column of a buffer.
 *
 * Relies on: three.js reading an attribute's `array`, `count` and `version` as plain properties, and
 * only as it draws.
 */
import { InstancedBufferAttribute } from 'three';

/** @import { AttributeLink, ColumnAccess } from '../compat/attribute-link.js' */

/** It costs nothing until its `array` is read. */
export class LinkedAttribute extends InstancedBufferAttribute {
  #link;
  #column;
  #capacity;
  #updates = 0;

  /**
   * @param {AttributeLink} link
   * @param {ColumnAccess} column
   * @param {() => number} capacity
   */
  constructor(link, column, capacity) {
    super(new Float32Array(0), column.size);
    this.#link = link;
    this.#column = column;
    this.#capacity = capacity;
  }

  // @ts-expect-error A field of BufferAttribute becomes an accessor.
  get count() {
    return this.#capacity();
  }

  set count(_) {}

  // @ts-expect-error A field of BufferAttribute becomes an accessor.
  get array() {
    return this.#link.array(this.#capacity());
  }

  set array(values) {
    if (!(#link in this)) return;
    const own = this.array;
    if (values instanceof Float32Array && values.length === own.length) this.#link.adopt(values);
    else own.set(values);
  }

  /** It also rises with edits to the buffer, so that a mesh which shares this attribute follows those. */
  // @ts-expect-error A field of BufferAttribute becomes an accessor.
  get version() {
    return this.#updates + this.#column.version();
  }

  set version(version) {
    if (#link in this) this.#updates += version - this.version;
  }

  /** @param {boolean} needed */
  set needsUpdate(needed) {
    if (!needed) return;
    this.#updates++;
    this.#link.update(this.updateRanges.splice(0));
  }

  /** Becomes a plain attribute with the values that it has now, since another is taking its place. */
  unlink() {
    const { array, count, version } = this;
    Object.setPrototypeOf(this, InstancedBufferAttribute.prototype);
    Object.assign(this, { array, count, version });
  }

  /** @returns {any} */
  clone() {
    return new InstancedBufferAttribute(this.array.slice(), this.itemSize);
  }
}
