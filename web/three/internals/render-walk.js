/**
 * Our objects are plain meshes to all other code, but a renderer must draw their draws instead, and
 * three.js has no hook that says a renderer is asking.
 *
 * Relies on: both renderers reading these members of each object, in this order, in each pass.
 *
 *   1. `layers.test(…)`
 *   2. `isSprite`; or in WebGLRenderer's shadow passes, `castShadow`
 *   3. `frustumCulled`
 *   4. `intersectsFrustum(…)`; or before 0.188, `boundingSphere`
 *   5. `children`
 *
 * After the first three, `intersectsFrustum` returns false, so the renderer skips the object itself.
 * `children` then includes the draws.
 *
 * Also relies on: WebGLRenderer's `compile` calling `traverse`, and reading `isBatchedMesh`,
 * `morphTexture`, `isPoints` and `isSkinnedMesh` in that order as it chooses an object's program.
 */
import { InstancedMesh, Layers, Sphere } from 'three';
import { HAS_FRUSTUM_HOOK } from './releases.js';

/** @import { Box3, BufferGeometry, DataTexture, Material, Mesh, Object3D } from 'three' */

/** @typedef {'camera' | 'shadow' | 'compile'} Pass */

/**
 * What the walk asks of whatever draws an object.
 * @typedef {object} Drawer
 * @property {Layers} layers the object's, for its draws to share
 * @property {boolean} frustumCulled whether what is outside a frustum may be dropped; valid after `startPass`
 * @property {Sphere} sphere around all that it draws; valid after `startPass`
 * @property {(pass: Pass) => Pass} checkPass returns the corrected type of pass, or throws
 * @property {(flag: 'castShadow' | 'receiveShadow') => boolean} anyPartHas
 * @property {(pass: Pass) => boolean} startPass false if there is nothing to draw
 * @property {(pass: Pass) => (Object3D & {afterCompile?(): void})[]} drawsFor
 * @property {() => Box3} measure
 */

const [IDLE, TESTED_LAYERS, ASKED_TYPE, ASKED_CULLING, IN_VIEW] = [0, 1, 2, 3, 4];
const PROGRAM_QUESTIONS = 4;

/** An object's `layers`, which also keep how far a walk has come with that object. */
class Walk extends Layers {
  /** Holds the mask. The caller may put another in its place, and share that among objects. */
  plain = new Layers();
  step = IDLE;
  /** @type {Pass} */
  pass = 'camera';
  /** Whether the caller's `traverse` is at this object, and no render has started from inside it. */
  inTraversal = false;

  // @ts-expect-error A field of Layers becomes an accessor.
  get mask() {
    return this.plain.mask;
  }

  set mask(mask) {
    if (this.plain) this.plain.mask = mask;
  }

  /** @param {Layers} layers */
  test(layers) {
    const seen = this.plain.test(layers);
    this.step = seen ? TESTED_LAYERS : IDLE;
    return seen;
  }

  /**
   * Takes the next step if the walk is at step `from`, and otherwise starts over. Returns which.
   * @param {number} from
   */
  advance(from) {
    const next = this.step === from;
    this.step = next ? from + 1 : IDLE;
    return next;
  }
}

/**
 * A Raycaster tests an object's layers too, and what is read after that must not pass for a render.
 * @param {Object3D} object
 */
export function endWalk(object) {
  /** @type {Walk} */ (object.layers).step = IDLE;
}

/** @type {WeakMap<object, Drawer>} */
export const drawers = new WeakMap();

/**
 * three.js's constructors assign to the accessors before the private fields exist.
 * @template {BufferGeometry} TGeometry
 * @template {Material | Material[]} TMaterial
 * @extends {InstancedMesh<TGeometry, TMaterial>}
 */
export class WalkedMesh extends InstancedMesh {
  #walk = new Walk();
  #drawer;
  /** @type {Object3D[]} */
  #children = [];
  #castShadow = false;
  #receiveShadow = false;
  #frustumCulled = true;
  /** @type {DataTexture | null} */
  #morphTexture = null;
  /** What a frustum is asked about. */
  #bounds;
  #programQuestions = 0;

  /**
   * @internal
   * @param {TGeometry | undefined} geometry
   * @param {TMaterial | undefined} material
   * @param {(owner: Mesh) => Drawer} makeDrawer
   */
  constructor(geometry, material, makeDrawer) {
    super(geometry, material, 0);
    const drawer = (this.#drawer = makeDrawer(this));
    drawer.layers = this.#walk.plain;
    drawers.set(this, drawer);
    this.#bounds = { boundingSphere: drawer.sphere, matrixWorld: this.matrixWorld };
  }

  /** @internal */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get layers() {
    this.#walk.step = IDLE;
    return this.#walk;
  }

  set layers(/** @type {Layers} */ layers) {
    if (!(#drawer in this)) return;
    this.#drawer.layers = this.#walk.plain = layers instanceof Walk ? layers.plain : layers;
  }

  /** @internal */
  get isSprite() {
    const walk = this.#walk;
    if (!walk.advance(TESTED_LAYERS)) return undefined;
    walk.pass = 'camera';
    walk.inTraversal = false;
    return undefined;
  }

  /** @internal */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get castShadow() {
    const walk = this.#walk;
    // A shadow pass always comes after the camera's, so the caller's own tests are not taken for one.
    if (walk.inTraversal) walk.step = IDLE;
    if (!walk.advance(TESTED_LAYERS)) return this.#castShadow;
    walk.pass = 'shadow';
    return this.#castShadow || this.#drawer.anyPartHas('castShadow');
  }

  set castShadow(casts) {
    if (#drawer in this) this.#castShadow = casts;
  }

  /** @internal */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get receiveShadow() {
    // A shadow pass reads this too, since under VSM whatever receives shadows also casts them.
    const inPass = this.#walk.step === ASKED_TYPE;
    return this.#receiveShadow || (inPass && this.#drawer.anyPartHas('receiveShadow'));
  }

  set receiveShadow(receives) {
    if (#drawer in this) this.#receiveShadow = receives;
  }

  /** @internal */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get frustumCulled() {
    const walk = this.#walk;
    if (!walk.advance(ASKED_TYPE)) return this.#frustumCulled;
    walk.pass = this.#drawer.checkPass(walk.pass);
    // Otherwise a renderer would not go on to the next step.
    return true;
  }

  set frustumCulled(culled) {
    if (#drawer in this) this.#frustumCulled = culled;
  }

  /**
   * @internal
   * @param {{intersectsObject(object: any): boolean}} frustum
   */
  intersectsFrustum(frustum) {
    const walk = this.#walk;
    if (!walk.advance(ASKED_CULLING)) return frustum.intersectsObject(this);
    this.#bounds.matrixWorld = this.matrixWorld;
    const drawn =
      this.#drawer.startPass(walk.pass) &&
      (!this.#drawer.frustumCulled || frustum.intersectsObject(this.#bounds));
    walk.step = drawn ? IN_VIEW : IDLE;
    return false;
  }

  /**
   * @internal InstancedMesh declares it.
   * @returns {Sphere}
   */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get boundingSphere() {
    const walk = this.#walk;
    if (HAS_FRUSTUM_HOOK || walk.step < ASKED_CULLING)
      return this.#drawer.measure().getBoundingSphere(new Sphere());
    // An older frustum reads it more than once, and finds this sphere outside all its planes.
    if (walk.step === ASKED_CULLING) this.#drawer.startPass(walk.pass);
    walk.step = IN_VIEW;
    return new Sphere(undefined, -Infinity);
  }

  set boundingSphere(_) {}

  /** @internal */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get children() {
    const walk = this.#walk;
    const inView = walk.step === IN_VIEW;
    walk.step = IDLE;
    if (!inView) return this.#children;
    const draws = this.#drawer.drawsFor(walk.pass);
    return this.#children.length ? draws.concat(this.#children) : draws;
  }

  set children(children) {
    if (#drawer in this) this.#children = children;
  }

  /** @param {number} number of the question, among those that choose a program */
  #noteQuestion(number) {
    const asked = this.#programQuestions;
    if (asked < PROGRAM_QUESTIONS)
      this.#programQuestions = asked === number ? asked + 1 : Number(!number);
    return undefined;
  }

  /** @internal */
  get isBatchedMesh() {
    return this.#noteQuestion(0);
  }

  /** @internal */
  // @ts-expect-error A field of InstancedMesh becomes an accessor.
  get morphTexture() {
    return this.#noteQuestion(1) ?? this.#morphTexture;
  }

  set morphTexture(texture) {
    if (#drawer in this) this.#morphTexture = texture;
  }

  /** @internal */
  get isPoints() {
    return this.#noteQuestion(2);
  }

  /** @internal */
  get isSkinnedMesh() {
    return this.#noteQuestion(3);
  }

  /** @param {(object: Object3D) => unknown} callback */
  #visit(callback) {
    const walk = this.#walk;
    this.#programQuestions = 0;
    walk.inTraversal = true;
    try {
      callback(this);
    } finally {
      walk.inTraversal = false;
      walk.step = IDLE;
    }
  }

  /** @param {(object: Object3D) => unknown} callback */
  traverse(callback) {
    this.#visit(callback);
    if (this.#programQuestions === PROGRAM_QUESTIONS && this.#drawer.startPass('compile')) {
      for (const draw of this.#drawer.drawsFor('compile')) {
        callback(draw);
        draw.afterCompile?.();
      }
    }
    for (const child of this.#children) child.traverse(callback);
  }

  /** @param {(object: Object3D) => unknown} callback */
  traverseVisible(callback) {
    if (!this.visible) return;
    this.#visit(callback);
    for (const child of this.#children) child.traverseVisible(callback);
  }
}
