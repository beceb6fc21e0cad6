import { checkIndex, checkInteger, checkShare, wrongType } from '../../base/check.js';
import { storeOf, withSetting } from '../../for-adapters.js';
import { InstanceArrays } from '../compat/instance-arrays.js';
import { BufferDrawing } from '../drawing/buffer-drawing.js';
import { endWalk } from '../internals/render-walk.js';
import { intersectInstances } from '../picking/raycast.js';
import { boundsInWorld, selectInRectangle } from '../picking/select.js';
import { checkCamera, drawingOf, SceneObject } from './scene-object.js';

/** @import { Box3, BufferGeometry, Camera, Color, InstancedBufferAttribute, Intersection, Material, Matrix4, Mesh, Object3D, Raycaster, Vector4 } from 'three' */
/** @import { ListSettings } from '../../for-adapters.js' */
/** @import { PartSet } from '../drawing/buffer-drawing.js' */
/** @import { checkObjectOptions } from './arguments.js' */

const row = {};

/** @param {Object3D} object a mesh or a model */
export const bufferDrawingOf = (object) => /** @type {BufferDrawing} */ (drawingOf(object));

/** @param {BufferDrawing} drawing */
export const arraysOf = (drawing) =>
  (drawing.arrays ??= new InstanceArrays(drawing.name, drawing.instances));

/**
 * @param {Object3D} object
 * @param {keyof ListSettings} name
 * @param {unknown} value
 */
export function changeSetting(object, name, value) {
  const drawing = bufferDrawingOf(object);
  drawing.change({ settings: withSetting(drawing.name, drawing.settings, name, value) });
}

/**
 * What InstanceBufferMesh and InstanceBufferModel have in common.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {SceneObject<TGeometry, TMaterial>}
 */
export class InstancedObject extends SceneObject {
  #drawing = bufferDrawingOf(this);
  #store = storeOf(this.#drawing.instances);
  /** @type {InstanceArrays | undefined} the drawing's, at hand for the calls that run for each instance */
  #arrays;

  /**
   * @internal
   * @param {TGeometry | undefined} geometry
   * @param {TMaterial | undefined} material
   * @param {string} name of the class
   * @param {ReturnType<typeof checkObjectOptions>} options
   * @param {(owner: Mesh) => PartSet} makeParts
   */
  constructor(geometry, material, name, options, makeParts) {
    super(
      geometry,
      material,
      name,
      options.occluders,
      (basics) => new BufferDrawing(basics, makeParts(basics.owner), options),
    );
  }

  #makeArrays() {
    return (this.#arrays = arraysOf(this.#drawing));
  }

  /**
   * Returns the index of an instance, or throws an error that names this class's member.
   * @param {string} member
   * @param {number} index
   */
  #checkIndex(member, index) {
    const store = this.#store;
    if (index >>> 0 === index && store.lifetime.alive && index < store.count) return index;
    const method = `${this.#drawing.name}.${member}`;
    return checkIndex(method, 'index', index, store.checked(method).count);
  }

  /** The buffer that it draws. */
  get instances() {
    this.#drawing.arrays?.writeDeferred();
    return this.#drawing.instances;
  }

  set instances(instances) {
    if (instances !== this.instances)
      throw new TypeError(`${this.#drawing.name}.instances is read-only`);
  }

  /**
   * How many instances it draws and picks, from the first. Until it is set, all that the buffer has.
   * @internal InstancedMesh declares it.
   * @returns {number}
   */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get count() {
    return this.#drawing.alive ? Math.min(this.#drawing.instances.count, this.#drawing.limit) : 0;
  }

  set count(count) {
    // Mesh's constructor assigns it before the private fields exist.
    if (!(#drawing in this)) return;
    // It follows the buffer until it is given another value.
    if (count === this.count && (this.#drawing.limit === Infinity || !this.#drawing.alive)) return;
    const method = this.#drawing.check('count');
    const arrays = this.#makeArrays();
    // Pools often count in fractions, which GL rounds down.
    const whole = typeof count === 'number' ? Math.trunc(count) : count;
    arrays.grow(checkInteger(method, 'count', whole, 0, arrays.capacity));
    this.#drawing.change({ limit: whole });
  }

  get maxDistance() {
    return this.#drawing.settings.maxDistance;
  }

  set maxDistance(value) {
    changeSetting(this, 'maxDistance', value);
  }

  get minSize() {
    return this.#drawing.settings.minSize;
  }

  set minSize(value) {
    changeSetting(this, 'minSize', value);
  }

  get hysteresis() {
    return this.#drawing.settings.hysteresis;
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
    const { fade, parts } = this.#drawing;
    return fade ?? parts.ownLevels?.find((levels) => levels?.fade)?.fade ?? 0;
  }

  set fade(share) {
    this.#drawing.change({ fade: checkShare(`${this.#drawing.name}.fade`, 'fade', share) });
  }

  get sort() {
    return this.#drawing.settings.sort;
  }

  set sort(value) {
    changeSetting(this, 'sort', value);
    this.#drawing.choosesSort = false;
  }

  get layerMask() {
    return this.#drawing.settings.layerMask;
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
    const isRead =
      matrix?.isMatrix4 && (this.#arrays ?? this.#makeArrays()).getMatrix(index, matrix);
    return isRead ? matrix : this.#getAnyMatrix(index, matrix);
  }

  /** @type {(index: number, matrix: Matrix4) => Matrix4} */
  #getAnyMatrix(index, matrix) {
    const values = matrix?.isMatrix4 && this.#drawing.arrays?.arrayWith('instanceMatrix', index);
    if (values) return matrix.fromArray(values, 16 * index);
    return this.#drawing.instances.getMatrix(this.#checkIndex('getMatrixAt', index), matrix);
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
      throw wrongType(`${this.#drawing.name}.getColorAt`, 'color', 'a Color', color);
    const values = this.#drawing.arrays?.arrayWith('instanceColor', index);
    if (values) return color.fromArray(values, 3 * index);
    const { r, g, b } = this.#drawing.instances.getInstance(
      this.#checkIndex('getColorAt', index),
      row,
    );
    return color.setRGB(r, g, b);
  }

  /**
   * @internal InstancedMesh declares it.
   * @returns {InstancedBufferAttribute}
   */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get instanceMatrix() {
    return arraysOf(this.#drawing).attribute('instanceMatrix');
  }

  set instanceMatrix(attribute) {
    if (#drawing in this) arraysOf(this.#drawing).assign('instanceMatrix', attribute);
  }

  /**
   * @internal InstancedMesh declares it.
   * @returns {InstancedBufferAttribute}
   */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get instanceColor() {
    return arraysOf(this.#drawing).attribute('instanceColor');
  }

  /** @param {InstancedBufferAttribute | null} attribute null makes every instance white */
  set instanceColor(attribute) {
    if (#drawing in this) arraysOf(this.#drawing).assign('instanceColor', attribute);
  }

  /**
   * The ascending indices of the instances whose boxes touch a rectangle, among those that a camera
   * would draw. A rectangle of no size is a click.
   * @param {Camera} camera
   * @param {ArrayLike<number>} rectangle x and y of two opposite corners, in normalised device coordinates
   */
  select(camera, rectangle) {
    checkCamera(this.#drawing.check('select'), this, camera);
    return selectInRectangle(this.#drawing, camera, rectangle);
  }

  /**
   * Fills a box, in world space, around some instances; by default around all that `layerMask` sees.
   * @param {Box3} target
   * @param {ArrayLike<number>} [indices]
   */
  getBounds(target, indices) {
    const method = this.#drawing.check('getBounds');
    if (!target?.isBox3) throw wrongType(method, 'target', 'a Box3', target);
    return boundsInWorld(this.#drawing, target, indices);
  }

  /**
   * For Raycaster, to the triangle.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    endWalk(this);
    this.#drawing.check('raycast');
    this.#drawing.follow();
    intersectInstances(this.#drawing, raycaster, intersects);
  }

  /** @param {Object3D} source */
  copy(source, recursive = true) {
    super.copy(source, recursive);
    if (#drawing in source) {
      const { maxDistance, minSize, hysteresis, sort, layerMask } = source;
      Object.assign(this, { maxDistance, minSize, hysteresis, sort, layerMask });
      const { limit, fade, pixelError, lacksMargin, choosesSort } = source.#drawing;
      this.#drawing.change({ limit, fade });
      Object.assign(this.#drawing, { pixelError, lacksMargin, choosesSort });
      // With the buffer go its spare instances, and the attributes that are written to it.
      if (source.instances === this.instances && !this.#drawing.arrays)
        this.#drawing.arrays = arraysOf(source.#drawing);
    }
    return this;
  }
}
