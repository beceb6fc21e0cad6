import { Object3D } from 'three';
import { checkArray, checkBoolean, checkVector, wrongType } from '../../base/check.js';
import { DISPOSE } from '../../base/lifetime.js';
import { checkOccluders } from '../../for-adapters.js';
import { shadowViewsOf, viewProjectionOf } from '../culling/cameras.js';
import { EnclosingCamera } from '../culling/enclosing-camera.js';
import { areEyesOfOneHead } from '../culling/headset.js';
import { warnOfUntestedRelease } from '../internals/releases.js';
import { drawers, WalkedMesh } from '../internals/render-walk.js';
import { checkMargin } from './arguments.js';

/** @import { Box3, BufferGeometry, Camera, Light, Material, Matrix4, Mesh } from 'three' */
/** @import { Occluders } from '../../index.js' */
/** @import { Viewpoint } from '../culling/camera-culls.js' */
/** @import { Drawing, DrawingBasics } from '../drawing/drawing.js' */

/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS = Symbol('draw class');

/** @param {Object3D} object one of ours */
export const drawingOf = (object) => /** @type {Drawing} */ (drawers.get(object));

/** @param {string} method */
const noMorphWeights = (method) =>
  new TypeError(
    `${method}: only the instances of an InstanceBufferMesh have morph weights of their own`,
  );

/**
 * What all the objects of this library have in common.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {WalkedMesh<TGeometry, TMaterial>}
 */
export class SceneObject extends WalkedMesh {
  #drawing = drawingOf(this);

  /**
   * @internal
   * @param {TGeometry | undefined} geometry
   * @param {TMaterial | undefined} material
   * @param {string} name of the class
   * @param {Occluders | null} occluders
   * @param {(basics: DrawingBasics) => Drawing} makeDrawing
   */
  constructor(geometry, material, name, occluders, makeDrawing) {
    const DrawClass = Reflect.get(new.target, DRAW_CLASS);
    super(geometry, material, (/** @type {Mesh} */ owner) =>
      makeDrawing({ owner, name, DrawClass, occluders }),
    );
    warnOfUntestedRelease();
  }

  /** Whether it culls for whichever camera is drawing. If not, only `update` culls. */
  get autoUpdate() {
    return this.#drawing.autoUpdate;
  }

  set autoUpdate(value) {
    const drawing = this.#drawing;
    drawing.autoUpdate = checkBoolean(`${drawing.name}.autoUpdate`, 'autoUpdate', value);
  }

  /** Widens each mesh's box, for shaders that move vertices: in its own units, or a grid's. */
  get margin() {
    return this.#drawing.margin;
  }

  set margin(margin) {
    this.#drawing.change({ margin: checkMargin(`${this.#drawing.name}.margin`, margin) });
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
   * @internal InstancedMesh declares it.
   * @returns {Box3}
   */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get boundingBox() {
    return this.#drawing.measure();
  }

  set boundingBox(_) {}

  computeBoundingBox() {}

  computeBoundingSphere() {}

  /**
   * @param {number} _index
   * @param {Mesh} _object
   */
  getMorphAt(_index, _object) {
    throw noMorphWeights(`${this.#drawing.name}.getMorphAt`);
  }

  /**
   * @param {number} _index
   * @param {Mesh} _object
   * @returns {this}
   */
  setMorphAt(_index, _object) {
    throw noMorphWeights(`${this.#drawing.name}.setMorphAt`);
  }

  /**
   * Culls now. Only with `autoUpdate = false` does anything need it.
   * @param {Camera} camera
   * @param {readonly Light[]} [lights] those whose shadows off-screen instances must still cast
   */
  update(camera, lights = []) {
    const drawing = this.#drawing;
    const method = drawing.check('update');
    checkCamera(method, this, camera);
    const casting = Array.from(checkArray(method, 'lights', lights), (light, k) => {
      if (light?.isLight) return light;
      throw wrongType(method, `lights[${k}]`, 'a Light', light);
    });
    // A light's target is often left out of the scene, where nothing else updates its matrix.
    for (const light of casting) light.target?.updateWorldMatrix(true, false);

    /** @type {Viewpoint[]} */
    const others = [];
    if (!drawing.autoUpdate) {
      /** @type {Camera[]} */
      const eyes = Reflect.get(camera, 'cameras') ?? [];
      if (eyes.length && drawing.DrawClass.drawsEyesTogether) {
        others.push([EnclosingCamera.around(/** @type {any} */ (camera)), eyes[0], false]);
      } else {
        for (const eye of eyes)
          others.push([eye, areEyesOfOneHead(eyes[0], eye) ? eyes[0] : eye, false]);
      }
      for (const [shadowCamera, matrix] of casting.flatMap((each) => shadowViewsOf(each, camera))) {
        checkMatrix(method, this, matrix, 'light');
        others.push([shadowCamera, eyes[0] ?? camera, true, matrix]);
      }
    }
    drawing.follow();
    drawing.culls.choose(camera, others);
  }

  /**
   * Copies what Object3D's `copy` does, and the culling settings. It keeps its instances, geometry and material.
   * @param {Object3D} source
   */
  copy(source, recursive = true) {
    Object3D.prototype.copy.call(this, source, recursive);
    if (#drawing in source) {
      this.#drawing.occluders = source.occluders;
      if (source.margin !== this.margin) this.margin = source.margin;
      this.autoUpdate = source.autoUpdate;
    }
    return this;
  }

  /** Frees its lists, GPU objects and programs, which the next render makes again. The buffer or grid, geometry and materials are the caller's. */
  dispose() {
    this.#drawing.dispose();
    this.dispatchEvent({ type: /** @type {any} */ ('dispose') });
  }

  [DISPOSE]() {
    this.dispose();
  }
}

/** @type {(method: string, object: Object3D, matrix: Matrix4, whose: string) => unknown} */
const checkMatrix = (method, object, matrix, whose) =>
  checkVector(method, `the ${whose}’s matrix`, matrix.clone().multiply(object.matrixWorld), 16);

/**
 * Also brings both objects' world matrices up to date.
 * @param {string} method
 * @param {Object3D} object
 * @param {Camera} camera
 */
export function checkCamera(method, object, camera) {
  if (!camera?.isCamera) throw wrongType(method, 'camera', 'a Camera', camera);
  object.updateWorldMatrix(true, false);
  camera.updateWorldMatrix(true, false);
  checkMatrix(method, object, viewProjectionOf(camera), 'camera');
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
