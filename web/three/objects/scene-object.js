/** What all our three.js objects have in common. */
import { Box3, Mesh, Object3D, Sphere } from 'three';
import {
  checkArray,
  checkBoolean,
  checkOccluders,
  checkVector,
  DISPOSE,
  wrongType,
} from '../../for-adapters.js';
import { HAS_FRUSTUM_HOOK, sphereOutsideAll, warnOfUntestedRelease } from '../compat/releases.js';
import { shadowViewsOf, viewProjectionOf } from '../culling/cameras.js';
import { EnclosingCamera } from '../culling/enclosing-camera.js';
import { areEyesOfOneHead } from '../culling/headset.js';
import { Drawing } from '../drawing/drawing.js';
import { checkMargin } from './arguments.js';
import {
  ASKED_CULLING,
  ASKED_TYPE,
  IDLE,
  IN_VIEW,
  RenderWalk,
  TESTED_LAYERS,
} from './render-walk.js';

/** @import { BufferGeometry, Camera, Intersection, Layers, Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { Occluders } from '../../index.js' */
/** @import { Viewpoint } from '../culling/cull-cache.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { Content } from '../drawing/drawing.js' */

/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS = Symbol('draw class');

/** @type {(object: SceneObject) => Drawing} */
export let drawingOf;

// three.js's constructors assign to the accessors before the private fields exist.
export class SceneObject extends Mesh {
  /** @readonly */
  isInstancedMesh = true;

  #walk = new RenderWalk();
  #drawing;
  /** @type {Object3D[]} */
  #children = [];
  #castShadow = false;
  #receiveShadow = false;
  #frustumCulled = true;
  /** What a frustum is asked about. */
  #bounds;
  #programQuestions = 0;

  static {
    drawingOf = (object) => object.#drawing;
  }

  /**
   * @param {BufferGeometry | undefined} geometry
   * @param {Material | Material[] | undefined} material
   * @param {{name: string, occluders: Occluders | null, makeContent: (owner: any) => Content}} description
   */
  constructor(geometry, material, { name, occluders, makeContent }) {
    super(geometry, material);
    warnOfUntestedRelease();
    const description = { name, occluders, content: makeContent(this) };
    const DrawClass = Reflect.get(new.target, DRAW_CLASS);
    this.#drawing = new Drawing(this, this.#walk.plain, DrawClass, description);
    this.#bounds = { boundingSphere: this.#drawing.sphere, matrixWorld: this.matrixWorld };
  }

  // The questions that a renderer asks, as render-walk.js lists them.

  /** @returns {Layers} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get layers() {
    this.#walk.step = IDLE;
    return this.#walk;
  }

  set layers(layers) {
    if (!(#drawing in this)) return;
    this.#drawing.layers = this.#walk.plain = layers instanceof RenderWalk ? layers.plain : layers;
  }

  /** @returns {undefined} */
  get isSprite() {
    if (this.#walk.advance(TESTED_LAYERS)) this.#walk.pass = 'camera';
    return undefined;
  }

  /** @returns {boolean} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get castShadow() {
    if (!this.#walk.advance(TESTED_LAYERS)) return this.#castShadow;
    this.#walk.pass = 'shadow';
    return this.#castShadow || this.#drawing.anyPartHas('castShadow');
  }

  set castShadow(casts) {
    if (#drawing in this) this.#castShadow = casts;
  }

  /**
   * A shadow pass asks this too, since under VSM whatever receives shadows also casts them.
   * @returns {boolean}
   */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get receiveShadow() {
    const inPass = this.#walk.step === ASKED_TYPE;
    return this.#receiveShadow || (inPass && this.#drawing.anyPartHas('receiveShadow'));
  }

  set receiveShadow(receives) {
    if (#drawing in this) this.#receiveShadow = receives;
  }

  /** @returns {boolean} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get frustumCulled() {
    const walk = this.#walk;
    if (!walk.advance(ASKED_TYPE)) return this.#frustumCulled;
    walk.pass = this.#drawing.DrawClass.checkPass?.(this.#drawing, walk.pass) ?? walk.pass;
    // Otherwise a renderer would not go on to the next question.
    return true;
  }

  set frustumCulled(culled) {
    if (#drawing in this) this.#frustumCulled = culled;
  }

  /** @param {{intersectsObject(object: any): boolean}} frustum */
  intersectsFrustum(frustum) {
    const walk = this.#walk;
    if (!walk.advance(ASKED_CULLING)) return frustum.intersectsObject(this);
    this.#bounds.matrixWorld = this.matrixWorld;
    const drawn =
      this.#drawing.follow(walk.pass) &&
      (!this.#frustumCulled || frustum.intersectsObject(this.#bounds));
    walk.step = drawn ? IN_VIEW : IDLE;
    return false;
  }

  /** @returns {Object3D[]} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get children() {
    const walk = this.#walk;
    const inView = walk.step === IN_VIEW;
    walk.step = IDLE;
    if (!inView) return this.#children;
    const draws = this.#drawing.drawsFor(walk.pass);
    return this.#children.length ? draws.concat(this.#children) : draws;
  }

  set children(children) {
    if (#drawing in this) this.#children = children;
  }

  // WebGLRenderer's `compile` asks these two in a traversal, as it chooses a program.

  /** Always null. */
  get morphTexture() {
    this.#programQuestions |= 1;
    return null;
  }

  get isBatchedMesh() {
    this.#programQuestions |= 2;
    return false;
  }

  /** @param {(object: Object3D) => unknown} callback */
  traverse(callback) {
    this.#programQuestions = 0;
    callback(this);
    if (this.#programQuestions === 3 && this.#drawing.follow('compile'))
      for (const draw of /** @type {Draw[]} */ (this.#drawing.drawsFor('compile'))) {
        callback(draw);
        draw.afterCompile();
      }
    for (const child of this.children) child.traverse(callback);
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
    return this.#drawing.content.margin;
  }

  set margin(margin) {
    this.#drawing.content.margin = checkMargin(`${this.#drawing.name}.margin`, margin);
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
    return this.#drawing.alive ? this.#drawing.content.measure() : new Box3();
  }

  set boundingBox(_) {}

  /** @returns {Sphere} */
  get boundingSphere() {
    const walk = this.#walk;
    // An older frustum reads it more than once.
    if (HAS_FRUSTUM_HOOK || walk.step < ASKED_CULLING)
      return this.boundingBox.getBoundingSphere(new Sphere());
    if (walk.step === ASKED_CULLING) this.#drawing.follow(walk.pass);
    walk.step = IN_VIEW;
    return sphereOutsideAll();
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
    checkCamera(method, this, camera);
    const casting = Array.from(checkArray(method, 'lights', lights), (light, k) => {
      if (light?.isLight) return light;
      throw wrongType(method, `lights[${k}]`, 'a Light', light);
    });
    // Programs count on this for a target that is not in the scene.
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
    drawing.content.follow();
    drawing.culls.choose(camera, others);
  }

  /**
   * For Raycaster, to the triangle.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    this.#walk.step = IDLE;
    const drawing = checkAlive(this, 'raycast');
    drawing.content.follow();
    drawing.content.intersect(drawing, raycaster, intersects);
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

  /** Frees its lists, GPU objects and programs. The buffer or grid, geometry and materials are the caller's. */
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
 * Throws unless it and what it draws are alive.
 * @param {SceneObject} object
 * @param {string} member
 */
export function checkAlive(object, member) {
  const drawing = drawingOf(object);
  const method = `${drawing.name}.${member}`;
  drawing.content.check(method);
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
