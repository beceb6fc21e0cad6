/** What all our three.js objects have in common. */
import { Object3D, Sphere } from 'three';
import {
  checkArray,
  checkBoolean,
  checkOccluders,
  checkVector,
  wrongType,
  DISPOSE,
} from '../instances/for-adapters.js';
import { checkMargin } from './arguments.js';
import { shadowViewsOf, viewProjectionOf } from './cameras.js';
import { DRAW_CLASS } from './drawing.js';
import { EnclosingCamera } from './enclosing-camera.js';
import { notRendering, SceneObject, setDrawable } from './scene-object.js';

/** @import { Box3, BufferGeometry, Camera, Intersection, Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { DrawClass, Drawing } from './drawing.js' */

/** @type {<D extends Drawing>(object: DrawnObject<D>) => D} */
export let drawingOf;

/** @template {Drawing} D */
export class DrawnObject extends SceneObject {
  /** @readonly */
  isInstancedMesh = true;

  /** @type {D} */
  #drawing;

  static {
    drawingOf = (object) => object.#drawing;
  }

  /**
   * @param {BufferGeometry | undefined} geometry
   * @param {Material | Material[] | undefined} material
   * @param {(owner: any, DrawClass: DrawClass) => D} makeDrawing
   */
  constructor(geometry, material, makeDrawing) {
    super(geometry, material);
    this.#drawing = makeDrawing(this, Reflect.get(new.target, DRAW_CLASS));
    setDrawable(this, this.#drawing);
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

  /** Widens each mesh's box, for shaders that move vertices: in its own units, or a grid's. */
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
   * Around all that it draws. It is always up to date, so writing it and computing it do nothing.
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
      /** @type {Camera[]} */
      const eyes = Reflect.get(camera, 'cameras') ?? [];
      if (eyes.length && drawing.DrawClass.drawsEyesTogether) {
        others.push([EnclosingCamera.around(/** @type {any} */ (camera)), undefined, eyes[0]]);
      } else {
        for (const eye of eyes) others.push([eye, undefined, eye]);
      }
      for (const [view, matrix] of casting.flatMap((light) => shadowViewsOf(light, camera))) {
        check(matrix, 'light');
        others.push([view, matrix, camera]);
      }
    }
    drawing.followShapes().views.choose(camera, others);
  }

  /**
   * For Raycaster, to the triangle.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    notRendering(this);
    checkAlive(this, 'raycast').followShapes().intersect(raycaster, intersects);
  }

  /**
   * As Object3D's, and from another of its kind also the settings. It keeps its own content and looks.
   * @param {Object3D} source
   */
  copy(source, recursive = true) {
    Object3D.prototype.copy.call(this, source, recursive);
    if (#drawing in source) {
      this.#drawing.occluders = source.occluders;
      Object.assign(this, { margin: source.margin, autoUpdate: source.autoUpdate });
    }
    return this;
  }

  /** Frees its lists, GL objects and programs. The buffer or grid, geometry and materials are the caller's. */
  dispose() {
    this.#drawing.dispose();
    this.dispatchEvent({ type: /** @type {any} */ ('dispose') });
  }

  [DISPOSE]() {
    this.dispose();
  }
}

/**
 * Throws unless it and what it draws are alive.
 * @template {Drawing} D
 * @param {DrawnObject<D>} object
 * @param {string} member
 */
export function checkAlive(object, member) {
  const drawing = drawingOf(object);
  const method = `${drawing.name}.${member}`;
  drawing.checkSubject(method);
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
