/**
 * An InstancedMesh's ways of setting instances: `setMatrixAt`, `instanceMatrix` and their likes. An
 * InstancedMesh may have room beyond its count. Such spare instances are kept in the arrays here, and
 * enter the buffer when the count is raised.
 */
import { Matrix4 } from 'three';
import { checkFloat, checkIndex, checkVector, wrongType, wrongValue } from '../../base/check.js';
import { DirectWriter, storeOf } from '../../for-adapters.js';
import { LinkedAttribute } from '../internals/linked-attribute.js';
import { AttributeLink, REFUSED } from './attribute-link.js';
import { isFiniteMatrix, tidyMatrix } from './tidy-matrix.js';

/** @import { InstanceBuffer } from '../../index.js' */
/** @import { ColumnAccess, Values } from './attribute-link.js' */

const [IDENTITY, HIDDEN] = [new Matrix4().elements, Array(16).fill(0)];
const [row, scratch] = [{}, new Float64Array(16)];

export class InstanceArrays {
  #name;
  #instances;
  #writer;
  /** How many instances there is room for, if that is more than the buffer has. */
  #room = 0;
  /** @type {Record<'instanceMatrix' | 'instanceColor', {column: ColumnAccess, link: AttributeLink, own?: LinkedAttribute}>} */
  #builtIn;
  /** @type {AttributeLink[]} */
  #links;
  #matrices;
  #colors;
  /** @type {[name: string, link: AttributeLink][]} the attributes that have moved from a geometry */
  #moved = [];
  /** @type {Record<string, any>} that geometry's, in which the caller may replace them */
  #geometryAttributes = {};
  /** @type {Map<number, number>} by index, since `instanceColor` has no place for them */
  #spareAlphas = new Map();

  /**
   * @param {string} name of the class
   * @param {InstanceBuffer} instances
   */
  constructor(name, instances) {
    this.#name = name;
    this.#instances = instances;
    const writer = (this.#writer = new DirectWriter(instances));
    const store = storeOf(instances);
    const linked = (/** @type {ColumnAccess} */ column) => ({
      column,
      link: new AttributeLink(instances, column),
    });
    this.#builtIn = {
      instanceMatrix: linked({
        size: 16,
        Type: Float32Array,
        blank: IDENTITY,
        version: () => store.placementVersion,
        read: (first, count) => instances.getColumn('matrix', first, count),
        write: (index, values, at) => {
          if (writer.setMatrix(index, values, at)) return undefined;
          const isFinite = isFiniteMatrix(values, at);
          this.#setAnyMatrix(
            `instanceMatrix, at instance ${index}`,
            index,
            isFinite ? values.subarray(at, at + 16) : HIDDEN,
          );
          return isFinite || REFUSED;
        },
        translator: (values, known) => writer.translator(values, known),
      }),
      instanceColor: linked({
        size: 3,
        Type: Float32Array,
        blank: [1, 1, 1],
        version: () => store.version,
        read: (first, count) =>
          instances.getColumn('color', first, count).filter((_, k) => k % 4 < 3),
        write: (index, values, at) =>
          this.#setRgb('instanceColor', index, values[at], values[at + 1], values[at + 2]),
      }),
    };
    this.#matrices = this.#builtIn.instanceMatrix.link;
    this.#colors = this.#builtIn.instanceColor.link;
    this.#links = [this.#matrices, this.#colors];
  }

  get capacity() {
    return Math.max(this.#room, this.#instances.count);
  }

  /** @param {'instanceMatrix' | 'instanceColor'} name */
  attribute(name) {
    const { link, column } = this.#builtIn[name];
    return (
      link.assigned ??
      (this.#builtIn[name].own ??= new LinkedAttribute(link, column, () => this.capacity))
    );
  }

  /**
   * @param {'instanceMatrix' | 'instanceColor'} name
   * @param {any} attribute
   */
  assign(name, attribute) {
    if (attribute === this.attribute(name)) return;
    const { link, column, own } = this.#builtIn[name];
    const method = `${this.#name}.${name}`;
    const cleared = attribute === null && name === 'instanceColor';
    if (!cleared && !attribute?.isBufferAttribute && !attribute?.isInterleavedBufferAttribute)
      throw wrongType(method, name, 'an InstancedBufferAttribute', attribute);
    if (attribute?.itemSize < column.size)
      throw wrongValue(method, 'itemSize', `at least ${column.size}`, attribute.itemSize);

    own?.unlink();
    this.#builtIn[name].own = undefined;
    link.assign(attribute ?? undefined, false);
    for (let i = 0; cleared && i < this.#instances.count; i++) this.#setRgb(name, i, 1, 1, 1);
    if (name === 'instanceMatrix' && link.assigned) this.#room = attribute.count;
  }

  /**
   * Takes over what a source has beyond its count, and follows the attributes that have moved from its
   * geometry into the buffer.
   * @param {import('three').InstancedMesh} source
   * @param {[string, any][]} moved
   * @param {import('three').BufferGeometry} geometry the new mesh's
   */
  continueFrom(source, moved, geometry) {
    const instances = this.#instances;
    this.#geometryAttributes = geometry.attributes;
    const store = storeOf(instances);
    for (const [name, attribute] of moved) {
      const size = attribute.itemSize;
      const link = new AttributeLink(instances, {
        size,
        Type: /** @type {any} */ (instances.getColumn(name, 0, 0).constructor),
        blank: [],
        version: () => store.version,
        read: (first, count) => instances.getColumn(name, first, count),
        write: (index, values, at) =>
          instances.setAttribute(index, name, ...values.subarray(at, at + size)),
      });
      link.assign(attribute, true);
      this.#links.push(link);
      this.#moved.push([name, link]);
    }
    if (source.instanceMatrix.count <= instances.count) return;
    this.#room = source.instanceMatrix.count;
    for (let index = instances.count; index < this.#room; index++) {
      const { instanceMatrix, instanceColor } = source;
      this.#setSpare('instanceMatrix', index, instanceMatrix.array.subarray(16 * index));
      if (instanceColor && index < instanceColor.count)
        this.#setSpare(
          'instanceColor',
          index,
          [0, 1, 2].map((k) => instanceColor.getComponent(index, k)),
        );
    }
  }

  /** @param {InstanceArrays} other */
  takeSpareAlphas(other) {
    this.#spareAlphas = new Map(other.#spareAlphas);
  }

  /** The attributes that have moved from a geometry into the buffer, by name. */
  get moved() {
    return this.#moved.map(([name, link]) => /** @type {[string, any]} */ ([name, link.assigned]));
  }

  /** Lets go of the caller's arrays, before the buffer is given other instances. */
  clear() {
    for (const each of Object.values(this.#builtIn)) {
      each.own = void each.own?.unlink();
      each.link.assign(undefined, false);
    }
    this.#links.length = 2;
    this.#moved = [];
    this.#room = 0;
    this.#spareAlphas.clear();
  }

  /** Writes back the updates that were left for later. */
  writeDeferred() {
    if (this.#matrices.isDeferred || this.#colors.isDeferred) this.follow(false);
  }

  /**
   * Writes back the caller's changes to all the attributes.
   * @param {boolean} isFrame
   */
  follow(isFrame) {
    for (const [name, link] of this.#moved) {
      const attribute = this.#geometryAttributes[name];
      if (attribute && attribute !== link.assigned) link.assign(attribute, false);
    }
    const links = this.#links;
    const { instanceMatrix, instanceColor } = this.#builtIn;
    this.#matrices.follow(isFrame, instanceMatrix.own?.updateRanges);
    this.#colors.follow(isFrame, instanceColor.own?.updateRanges);
    for (let k = 2; k < links.length; k++) links[k].follow(isFrame);
  }

  /**
   * Moves spare instances into the buffer, until it has so many.
   * @param {number} count
   */
  grow(count) {
    const first = this.#instances.count;
    if (count <= first) return;
    this.follow(false);
    this.#instances.resize(count);
    try {
      for (const link of this.#links) link.writeRange(first, count);
    } catch (error) {
      this.#instances.resize(first);
      throw error;
    }
    for (const [index, alpha] of this.#spareAlphas) {
      if (index >= count || !this.#spareAlphas.delete(index) || index < first) continue;
      const { r, g, b } = this.#instances.getInstance(index, row);
      this.#instances.setColor(index, r, g, b, alpha);
    }
  }

  /**
   * @param {number} index
   * @param {Matrix4} matrix
   */
  setMatrix(index, matrix) {
    const elements = matrix?.elements;
    const plain = !this.#matrices.isShared && !this.#colors.isShared;
    if (!(plain && elements && this.#writer.setMatrix(index, elements, 0)))
      this.#setLinked('instanceMatrix', index, elements ?? matrix);
  }

  /**
   * False, having done nothing, if the arrays or an error may be involved.
   * @param {number} index
   * @param {Matrix4} matrix
   */
  getMatrix(index, matrix) {
    return !this.#matrices.isShared && this.#writer.getMatrix(index, matrix.elements);
  }

  /**
   * @param {number} index
   * @param {any} color a Color, which keeps the alpha; or a Vector4, which has one
   */
  setColor(index, color) {
    // Short, so that V8 inlines it into the caller's loop.
    if (this.#colors.isShared || !(color && this.#writer.setRgb(index, color.r, color.g, color.b)))
      this.#setAnyColor(index, color);
  }

  /** @type {(index: number, color: any) => void} */
  #setAnyColor(index, color) {
    const method = `${this.#name}.setColorAt`;
    const given =
      color?.isVector3 || color?.isVector4 ? color.toArray() : [color?.r, color?.g, color?.b];
    if (given.includes(undefined)) throw wrongType(method, 'color', 'a Color or a Vector4', color);
    const [r, g, b, a] = checkVector(method, 'color', given, given.length, checkFloat);
    this.#setLinked('instanceColor', index, given);
    if (a === undefined) return;
    if (index < this.#instances.count) this.#instances.setColor(index, r, g, b, a);
    else this.#spareAlphas.set(index, a);
  }

  /**
   * @param {'instanceMatrix' | 'instanceColor'} name
   * @param {number} index
   * @param {any} values
   */
  #setLinked(name, index, values) {
    if (index >= this.#instances.count && this.#room) {
      const method = `${this.#name}.${name === 'instanceColor' ? 'setColorAt' : 'setMatrixAt'}`;
      checkIndex(method, 'index', index, this.capacity);
      if (name === 'instanceMatrix') checkVector(method, 'matrix', values, 16);
      return this.#setSpare(name, index, values);
    }
    const [matricesCurrent, colorsCurrent] = [this.#matrices.isCurrent, this.#colors.isCurrent];
    if (name === 'instanceColor')
      this.#setRgb('setColorAt', index, values[0], values[1], values[2]);
    else if (!(values && this.#writer.setMatrix(index, values, 0)))
      this.#setAnyMatrix('setMatrixAt', index, values);
    this.#builtIn[name].link.note(index, values);
    if (matricesCurrent) this.#matrices.stayCurrent();
    if (colorsCurrent) this.#colors.stayCurrent();
  }

  /** @type {(name: 'instanceMatrix' | 'instanceColor', index: number, values: ArrayLike<number>) => void} */
  #setSpare(name, index, values) {
    const { link } = this.#builtIn[name];
    link.reserve(this.capacity);
    link.note(index, values);
  }

  /** @type {(member: string, index: number, matrix: ArrayLike<number>) => void} */
  #setAnyMatrix(member, index, matrix) {
    if (matrix?.length === 16) {
      scratch.set(matrix);
      if (tidyMatrix(scratch, 0)) matrix = scratch;
    }
    this.#writer.setAnyMatrix(`${this.#name}.${member}`, index, matrix);
  }

  /** @type {(member: string, index: number, r: number, g: number, b: number) => void} */
  #setRgb(member, index, r, g, b) {
    if (this.#writer.setRgb(index, r, g, b)) return;
    const method = `${this.#name}.${member}`;
    checkIndex(method, 'index', index, storeOf(this.#instances).checked(method).count);
    checkVector(method, 'color', [r, g, b], 3, checkFloat);
    this.#instances.setColor(index, r, g, b, this.#instances.getInstance(index, row).a);
  }

  /**
   * The array that has an instance's latest values, if the buffer may not.
   * @param {'instanceMatrix' | 'instanceColor'} name
   * @param {number} index
   * @returns {Values | undefined}
   */
  arrayWith(name, index) {
    const { link, column } = this.#builtIn[name];
    if (!(link.isShared || index >= this.#instances.count) || index >>> 0 !== index)
      return undefined;
    const values = link.isShared ? link.array(this.capacity) : link.reserve(this.capacity);
    return index * column.size < values.length ? values : undefined;
  }
}
