/** What InstanceBufferMesh and InstanceBufferModel have in common. */
import { Object3D, Sphere } from 'three';
import {
  checkArray,
  checkBoolean,
  checkBuffer,
  checkOccluders,
  checkVector,
  withSetting,
  wrongType,
} from '../instances/for-adapters.js';
import { checkMargin } from './arguments.js';
import { shadowViewsOf, viewProjectionOf } from './cameras.js';
import { COLORS, ColumnAttribute, MATRICES, setRgb } from './column-attribute.js';
import { DRAW_CLASS, Drawing } from './drawing.js';
import { intersectInstances } from './raycast.js';
import { notRendering, SceneObject, setDrawable } from './scene-object.js';

/** @import { Box3, BufferGeometry, Camera, Color, InstancedBufferAttribute, Intersection } from 'three' */
/** @import { Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings, ListSettings } from '../instances/for-adapters.js' */
/** @import { Part } from './part.js' */

/**
 * @typedef {object} Description
 * @property {string} name of the class
 * @property {InstanceBuffer} instances
 * @property {CheckedSettings} settings
 * @property {number} margin
 * @property {Occluders | null} occluders
 * @property {(owner: any) => Part[]} makeParts
 */

/** @type {(object: InstancedObject) => Drawing} */
export let drawingOf;

const row = {};

// three.js's constructors assign to some accessors before the private fields exist.
export class InstancedObject extends SceneObject {
  /** @readonly */
  isInstancedMesh = true;

  /** @type {Drawing} */
  #drawing;
  /** @type {{matrix?: ColumnAttribute, color?: ColumnAttribute}} */
  #attributes = {};

  static {
    drawingOf = (object) => object.#drawing;
  }

  /**
   * @param {BufferGeometry | undefined} geometry
   * @param {Material | Material[] | undefined} material
   * @param {Description} description
   */
  constructor(geometry, material, { makeParts, ...description }) {
    super(geometry, material);
    const DrawClass = Reflect.get(new.target, DRAW_CLASS);
    this.#drawing = new Drawing(this, { ...description, DrawClass, parts: makeParts(this) });
    setDrawable(this, this.#drawing);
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

  /** Whether it culls for whichever camera is drawing. If not, only `update` culls. */
  get autoUpdate() {
    return this.#drawing.autoUpdate;
  }

  set autoUpdate(value) {
    this.#drawing.autoUpdate = checkBoolean(
      `${this.#drawing.name}.autoUpdate`,
      'autoUpdate',
      value,
    );
  }

  /** Widens the mesh's box, in its own units, for shaders that move vertices. */
  get margin() {
    return this.#drawing.margin;
  }

  set margin(margin) {
    this.#drawing.margin = checkMargin(`${this.#drawing.name}.margin`, margin);
  }

  /** What hides instances from cameras, but not from lights. They are in world space. */
  get occluders() {
    return this.#drawing.occluders;
  }

  set occluders(occluders) {
    this.#drawing.occluders = checkOccluders(`${this.#drawing.name}.occluders`, occluders);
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

  /**
   * Around all instances. It is always up to date, so writing it and computing it do nothing.
   * @returns {Box3}
   */
  get boundingBox() {
    return this.#drawing.measure();
  }

  set boundingBox(_) {}

  /** @returns {Sphere} */
  get boundingSphere() {
    return this.boundingBox.getBoundingSphere(new Sphere());
  }

  set boundingSphere(_) {}

  computeBoundingBox() {}

  computeBoundingSphere() {}

  /**
   * Culls now. Only with `autoUpdate = false` does anything need it.
   * @param {Camera} camera
   * @param {Light[]} [lights] those whose shadows off-screen instances must still cast
   */
  update(camera, lights = []) {
    const drawing = checkAlive(this, 'update');
    const method = `${drawing.name}.update`;
    if (!camera?.isCamera) throw wrongType(method, 'camera', 'a Camera', camera);
    const casting = Array.from(checkArray(method, 'lights', lights), (light, k) => {
      if (light?.isLight) return light;
      throw wrongType(method, `lights[${k}]`, 'a Light', light);
    });
    this.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    /** @type {(matrix: Matrix4, name: string) => unknown} */
    const check = (matrix, name) =>
      checkVector(method, `the ${name}’s matrix`, matrix.clone().multiply(this.matrixWorld), 16);
    check(viewProjectionOf(camera), 'camera');

    /** @type {[Camera, Matrix4 | undefined, Camera][]} */
    const others = [];
    // Programs count on this for a target that is not in the scene.
    for (const light of casting) light.target?.updateWorldMatrix(true, false);
    if (!drawing.autoUpdate) {
      for (const eye of Reflect.get(camera, 'cameras') ?? []) others.push([eye, undefined, eye]);
      for (const [view, matrix] of casting.flatMap((light) => shadowViewsOf(light, camera))) {
        check(matrix, 'light');
        others.push([view, matrix, camera]);
      }
    }
    drawing.followShapes().views.choose(camera, others);
  }

  /**
   * For Raycaster. It tests the nearest level's triangles; `instanceId` is the buffer index.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    notRendering(this);
    intersectInstances(checkAlive(this, 'raycast').followShapes(), raycaster, intersects);
  }

  /**
   * As Object3D's, and from another of its kind also the settings. It keeps its own buffer and looks.
   * @param {Object3D} source
   */
  copy(source, recursive = true) {
    Object3D.prototype.copy.call(this, source, recursive);
    if (#drawing in source) {
      this.#drawing.occluders = source.occluders;
      const { maxDistance, minSize, hysteresis, sort, layerMask, margin, autoUpdate } = source;
      Object.assign(this, {
        maxDistance,
        minSize,
        hysteresis,
        sort,
        layerMask,
        margin,
        autoUpdate,
      });
    }
    return this;
  }

  /** Frees its lists, GL objects and programs. The buffer, geometry and materials are the caller's. */
  dispose() {
    this.#drawing.dispose();
    this.dispatchEvent({ type: /** @type {any} */ ('dispose') });
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

/**
 * Throws unless it and its buffer are alive.
 * @param {InstancedObject} object
 * @param {string} member
 */
export function checkAlive(object, member) {
  const drawing = drawingOf(object);
  const method = `${drawing.name}.${member}`;
  checkBuffer(method, drawing.instances);
  if (drawing.disposed) throw new Error(`${method}: the ${drawing.name} has been disposed`);
  return drawing;
}

/**
 * The class that an entry exports. A user's subclass of it may take other arguments.
 * @param {object} object
 * @returns {any}
 */
export function entryClassOf(object) {
  let Class = object.constructor;
  while (!Object.hasOwn(Class, DRAW_CLASS)) Class = Object.getPrototypeOf(Class);
  return Class;
}
