/** What InstanceBufferMesh and InstanceBufferModel have in common. */
import { withSetting, wrongType } from '../instances/for-adapters.js';
import { COLORS, ColumnAttribute, MATRICES, setRgb } from './column-attribute.js';
import { drawingOf, DrawnObject } from './drawn-object.js';
import { InstanceDrawing } from './instance-drawing.js';

/** @import { BufferGeometry, Color, InstancedBufferAttribute, Material, Matrix4, Object3D } from 'three' */
/** @import { ListSettings } from '../instances/for-adapters.js' */
/** @import { Description } from './instance-drawing.js' */

const row = {};

// three.js's constructors assign to some accessors before the private fields exist.
/** @extends {DrawnObject<InstanceDrawing>} */
export class InstancedObject extends DrawnObject {
  /** @type {InstanceDrawing} */
  #drawing = drawingOf(this);
  /** @type {{matrix?: ColumnAttribute, color?: ColumnAttribute}} */
  #attributes = {};

  /**
   * @param {BufferGeometry | undefined} geometry
   * @param {Material | Material[] | undefined} material
   * @param {Description} description
   */
  constructor(geometry, material, description) {
    super(
      geometry,
      material,
      (owner, DrawClass) => new InstanceDrawing(owner, DrawClass, description),
    );
  }

  /** The buffer that it draws. */
  get instances() {
    return this.#drawing.instances;
  }

  set instances(instances) {
    if (instances !== this.instances)
      throw new TypeError(`${this.#drawing.name}.instances is read-only`);
  }

  /** How many instances the buffer has. */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get count() {
    return this.#drawing.alive ? this.instances.count : 0;
  }

  set count(count) {
    if (!(#drawing in this) || count === this.count) return;
    throw new TypeError(`${this.#drawing.name}.count is read-only; call instances.resize(count)`);
  }

  /**
   * @param {keyof ListSettings} name
   * @param {unknown} value
   */
  #set(name, value) {
    const drawing = this.#drawing;
    const settings = withSetting(drawing.name, drawing.settings, name, value);
    if (settings !== drawing.settings) drawing.configure(settings);
  }

  get maxDistance() {
    return this.#drawing.settings.maxDistance;
  }

  set maxDistance(value) {
    this.#set('maxDistance', value);
  }

  get minSize() {
    return this.#drawing.settings.minSize;
  }

  set minSize(value) {
    this.#set('minSize', value);
  }

  get hysteresis() {
    return this.#drawing.settings.hysteresis;
  }

  set hysteresis(value) {
    this.#set('hysteresis', value);
  }

  get sort() {
    return this.#drawing.settings.sort;
  }

  set sort(value) {
    this.#set('sort', value);
  }

  get layerMask() {
    return this.#drawing.settings.layerMask;
  }

  set layerMask(value) {
    this.#set('layerMask', value);
  }

  /**
   * @param {number} index
   * @param {Matrix4} matrix
   */
  setMatrixAt(index, matrix) {
    this.instances.setMatrix(index, matrix);
    this.#attributes.matrix?.reread(index);
    return this;
  }

  /**
   * @param {number} index
   * @param {Matrix4} matrix
   */
  getMatrixAt(index, matrix) {
    return this.instances.getMatrix(index, matrix);
  }

  /**
   * Keeps the instance's alpha.
   * @param {number} index
   * @param {Color} color
   */
  setColorAt(index, color) {
    setRgb(this.instances, index, color?.r, color?.g, color?.b);
    this.#attributes.color?.reread(index);
    return this;
  }

  /**
   * @param {number} index
   * @param {Color} color
   */
  getColorAt(index, color) {
    if (!color?.isColor)
      throw wrongType(`${this.#drawing.name}.getColorAt`, 'color', 'a Color', color);
    const { r, g, b } = this.instances.getInstance(index, row);
    return color.setRGB(r, g, b);
  }

  /** @returns {InstancedBufferAttribute} */
  get instanceMatrix() {
    return (this.#attributes.matrix ??= new ColumnAttribute(this.instances, MATRICES));
  }

  set instanceMatrix(attribute) {
    this.#refuse('instanceMatrix', attribute);
  }

  /** @returns {InstancedBufferAttribute} */
  get instanceColor() {
    return (this.#attributes.color ??= new ColumnAttribute(this.instances, COLORS));
  }

  set instanceColor(attribute) {
    this.#refuse('instanceColor', attribute);
  }

  /**
   * @param {'instanceMatrix' | 'instanceColor'} name
   * @param {unknown} attribute
   */
  #refuse(name, attribute) {
    if (attribute === this[name]) return;
    throw new TypeError(
      `${this.#drawing.name}.${name} cannot be replaced; write to its array, or call instances.setColumn`,
    );
  }

  /** @param {Object3D} source */
  copy(source, recursive = true) {
    super.copy(source, recursive);
    if (#drawing in source) {
      const { maxDistance, minSize, hysteresis, sort, layerMask } = source;
      Object.assign(this, { maxDistance, minSize, hysteresis, sort, layerMask });
    }
    return this;
  }
}
