/** What InstanceBufferMesh and InstanceBufferModel have in common. */
import {
  checkIndex,
  checkInteger,
  checkShare,
  statusOf,
  withSetting,
  wrongType,
} from '../../for-adapters.js';
import { InstanceArrays } from '../compat/instance-arrays.js';
import { BufferContent } from '../drawing/buffer-content.js';
import { boundsInWorld, selectInRectangle } from '../picking/select.js';
import { checkAlive, checkCamera, drawingOf, SceneObject } from './scene-object.js';

/** @import { Box3, BufferGeometry, Camera, Color, InstancedBufferAttribute, Material, Matrix4, Object3D, Vector4 } from 'three' */
/** @import { ListSettings } from '../../for-adapters.js' */
/** @import { PartSet } from '../drawing/buffer-content.js' */
/** @import { checkObjectOptions } from './arguments.js' */

const row = {};

/** @type {(object: InstancedObject) => BufferContent} */
export let contentOf;

/** @type {(object: InstancedObject) => InstanceArrays} */
export let arraysOf;

/**
 * @param {InstancedObject} object
 * @param {keyof ListSettings} name
 * @param {unknown} value
 */
export function changeSetting(object, name, value) {
  const content = contentOf(object);
  const settings = withSetting(content.name, content.settings, name, value);
  if (settings !== content.settings) content.configure(settings);
}

// three.js's constructors assign to some accessors before the private fields exist.
export class InstancedObject extends SceneObject {
  #content = /** @type {BufferContent} */ (drawingOf(this).content);
  #status = statusOf(this.#content.instances);
  /** @type {InstanceArrays | undefined} */
  #arrays;

  static {
    contentOf = (object) => object.#content;
    arraysOf = (object) => object.#arrays ?? object.#makeArrays();
  }

  /**
   * @param {BufferGeometry | undefined} geometry
   * @param {Material | Material[] | undefined} material
   * @param {ReturnType<typeof checkObjectOptions> & {name: string, makeParts: (owner: any) => PartSet}} description
   */
  constructor(geometry, material, { name, occluders, makeParts, ...options }) {
    const makeContent = (/** @type {unknown} */ owner) =>
      new BufferContent(name, makeParts(owner), options);
    super(geometry, material, { name, occluders, makeContent });
  }

  #makeArrays() {
    const content = this.#content;
    return (content.arrays = this.#arrays = new InstanceArrays(content.name, content.instances));
  }

  /**
   * Returns the index of an instance, or throws an error that names this class's member.
   * @param {string} member
   * @param {number} index
   */
  #checkIndex(member, index) {
    const status = this.#status;
    if (index >>> 0 === index && status.lifetime.alive && index < status.count) return index;
    const method = `${this.#content.name}.${member}`;
    return checkIndex(method, 'index', index, status.checked(method).count);
  }

  /** The buffer that it draws. */
  get instances() {
    return this.#content.instances;
  }

  set instances(instances) {
    if (instances !== this.instances)
      throw new TypeError(`${this.#content.name}.instances is read-only`);
  }

  /**
   * How many instances it draws and picks, from the first. Until it is set, all that the buffer has.
   * @returns {number}
   */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get count() {
    return drawingOf(this).alive ? Math.min(this.instances.count, this.#content.limit) : 0;
  }

  set count(count) {
    if (!(#content in this)) return;
    // Assigning what it already is has never stopped it from following the buffer.
    if (count === this.count && (this.#content.limit === Infinity || !drawingOf(this).alive))
      return;
    const { name } = checkAlive(this, 'count');
    const arrays = arraysOf(this);
    // Pools often count in fractions, which GL rounds down.
    const whole = typeof count === 'number' ? Math.trunc(count) : count;
    arrays.grow(checkInteger(`${name}.count`, 'count', whole, 0, arrays.capacity));
    this.#content.limit = whole;
  }

  get maxDistance() {
    return this.#content.settings.maxDistance;
  }

  set maxDistance(value) {
    changeSetting(this, 'maxDistance', value);
  }

  get minSize() {
    return this.#content.settings.minSize;
  }

  set minSize(value) {
    changeSetting(this, 'minSize', value);
  }

  get hysteresis() {
    return this.#content.settings.hysteresis;
  }

  set hysteresis(value) {
    changeSetting(this, 'hysteresis', value);
  }

  /**
   * The width, as a share of a threshold, over which two levels cross-fade, and over which an instance
   * fades out before `maxDistance` and `minSize`. Until it is set, built levels have 0.15 and others 0.
   * @returns {number}
   */
  get fade() {
    const { fade, parts } = this.#content;
    return fade ?? parts.ownLevels?.find((levels) => levels?.fade)?.fade ?? 0;
  }

  set fade(share) {
    this.#content.fade = checkShare(`${this.#content.name}.fade`, 'fade', share);
  }

  get sort() {
    return this.#content.settings.sort;
  }

  set sort(value) {
    changeSetting(this, 'sort', value);
  }

  get layerMask() {
    return this.#content.settings.layerMask;
  }

  set layerMask(value) {
    changeSetting(this, 'layerMask', value);
  }

  /**
   * A matrix of zeros hides the instance.
   * @param {number} index
   * @param {Matrix4} matrix
   */
  setMatrixAt(index, matrix) {
    (this.#arrays ?? this.#makeArrays()).setMatrix(index, matrix);
    return this;
  }

  /**
   * @param {number} index
   * @param {Matrix4} matrix
   */
  getMatrixAt(index, matrix) {
    const values = matrix?.isMatrix4 && this.#arrays?.arrayWith('instanceMatrix', index);
    if (values) return matrix.fromArray(values, 16 * index);
    return this.instances.getMatrix(this.#checkIndex('getMatrixAt', index), matrix);
  }

  /**
   * @param {number} index
   * @param {Color | Vector4} color a Color keeps the instance's alpha, and a Vector4 sets it
   */
  setColorAt(index, color) {
    (this.#arrays ?? this.#makeArrays()).setColor(index, color);
    return this;
  }

  /**
   * @param {number} index
   * @param {Color} color
   */
  getColorAt(index, color) {
    if (!color?.isColor)
      throw wrongType(`${this.#content.name}.getColorAt`, 'color', 'a Color', color);
    const values = this.#arrays?.arrayWith('instanceColor', index);
    if (values) return color.fromArray(values, 3 * index);
    const { r, g, b } = this.instances.getInstance(this.#checkIndex('getColorAt', index), row);
    return color.setRGB(r, g, b);
  }

  /** @returns {InstancedBufferAttribute} */
  get instanceMatrix() {
    return arraysOf(this).attribute('instanceMatrix');
  }

  set instanceMatrix(attribute) {
    arraysOf(this).assign('instanceMatrix', attribute);
  }

  /** @returns {InstancedBufferAttribute} */
  get instanceColor() {
    return arraysOf(this).attribute('instanceColor');
  }

  /** @param {InstancedBufferAttribute | null} attribute null makes every instance white */
  set instanceColor(attribute) {
    arraysOf(this).assign('instanceColor', attribute);
  }

  /**
   * The ascending indices of the instances whose boxes touch a rectangle, among those that a camera
   * would draw. A rectangle of no size is a click.
   * @param {Camera} camera
   * @param {ArrayLike<number>} rectangle x and y of two opposite corners, in normalised device coordinates
   */
  select(camera, rectangle) {
    const drawing = checkAlive(this, 'select');
    checkCamera(`${drawing.name}.select`, this, camera);
    return selectInRectangle(drawing, this.#content, camera, rectangle);
  }

  /**
   * Fills a box, in world space, around some instances; by default around all that `layerMask` sees.
   * @param {Box3} target
   * @param {ArrayLike<number>} [indices]
   */
  getBounds(target, indices) {
    const drawing = checkAlive(this, 'getBounds');
    if (!target?.isBox3) throw wrongType(`${drawing.name}.getBounds`, 'target', 'a Box3', target);
    return boundsInWorld(drawing, this.#content, target, indices);
  }

  /** @param {Object3D} source */
  copy(source, recursive = true) {
    super.copy(source, recursive);
    if (#content in source) {
      const { maxDistance, minSize, hysteresis, sort, layerMask } = source;
      Object.assign(this, { maxDistance, minSize, hysteresis, sort, layerMask });
      const { limit, fade, pixelError } = source.#content;
      Object.assign(this.#content, { limit, fade, pixelError });
      // With the buffer go its spare instances, and the attributes that are written to it.
      if (source.instances === this.instances && !this.#arrays)
        this.#content.arrays = this.#arrays = arraysOf(source);
    }
    return this;
  }
}
