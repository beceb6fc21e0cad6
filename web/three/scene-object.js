/**
 * An object with two faces. To addons, exporters and the user's own code it is a plain Mesh, with
 * the user's geometry, materials and children. To a renderer it is a group of draws, which carry
 * the patched materials. Nothing else can reach those, and so nothing can find them odd.
 *
 * A renderer gives itself away by how it walks a scene. In every pass it tests an object's layers,
 * asks whether it is a mesh, and then reads its children.
 */
import { Layers, Mesh } from 'three';

/** @import { Object3D } from 'three' */

/**
 * @typedef {object} Drawable
 * @property {(compiling: boolean) => Object3D[]} prepare returns the draws for one pass
 */

/** Tells its object when a test of it passes. */
class WatchedLayers extends Layers {
  /** Holds the mask. The user may put another in its place, and share that among objects. */
  plain = new Layers();
  #onSeen;

  /** @param {() => void} onSeen */
  constructor(onSeen) {
    super();
    this.#onSeen = onSeen;
  }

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
    if (seen) this.#onSeen();
    return seen;
  }
}

/**
 * An object's layers, for its draws to share.
 * @param {Object3D} object
 */
export const plainLayersOf = (object) => /** @type {WatchedLayers} */ (object.layers).plain;

/** @type {(object: SceneObject, drawable: Drawable) => void} */
export let setDrawable;

/**
 * For `raycast`, since a Raycaster tests layers too.
 * @type {(object: SceneObject) => void}
 */
export let notRendering;

// three.js's constructors assign to these accessors before the private fields exist.
export class SceneObject extends Mesh {
  /** @type {Drawable | undefined} */
  #drawable;
  /** @type {Object3D[]} */
  #children = [];
  #layers = new WatchedLayers(() => (this.#hidesMesh = !this.#visited));
  #hidesMesh = false;
  #showsDraws = false;
  /** While the callback of a traversal has it. No renderer draws that way. */
  #visited = false;
  #programQuestions = 0;

  static {
    setDrawable = (object, drawable) => void (object.#drawable = drawable);
    notRendering = (object) => void (object.#hidesMesh = object.#showsDraws = false);
  }

  /** @returns {Layers} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get layers() {
    return this.#layers;
  }

  set layers(layers) {
    if (#layers in this)
      this.#layers.plain = layers instanceof WatchedLayers ? layers.plain : layers;
  }

  /** @returns {true} */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get isMesh() {
    const hidden = (this.#showsDraws = this.#hidesMesh);
    this.#hidesMesh = false;
    return /** @type {true} */ (!hidden);
  }

  set isMesh(_) {}

  /** @returns {Object3D[]} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get children() {
    const rendering = this.#showsDraws;
    notRendering(this);
    if (!rendering || !this.#drawable) return this.#children;
    const draws = this.#drawable.prepare(false);
    return this.#children.length ? draws.concat(this.#children) : draws;
  }

  set children(children) {
    if (#children in this) this.#children = children;
  }

  /** @param {...Object3D} objects */
  add(...objects) {
    notRendering(this);
    return super.add(...objects);
  }

  /** @param {...Object3D} objects */
  remove(...objects) {
    notRendering(this);
    return super.remove(...objects);
  }

  /** A render that starts inside a traversal's callback comes this way first. */
  updateMatrixWorld(force = false) {
    notRendering(this);
    this.#visited = false;
    super.updateMatrixWorld(force);
  }

  /** Always null. To choose a program a renderer asks both this and the next, as `compile` does. */
  get morphTexture() {
    this.#programQuestions |= 1;
    return null;
  }

  get isBatchedMesh() {
    this.#programQuestions |= 2;
    return false;
  }

  /** @param {(object: Object3D) => unknown} callback */
  #visit(callback) {
    notRendering(this);
    this.#visited = true;
    this.#programQuestions = 0;
    try {
      callback(this);
    } finally {
      this.#visited = false;
    }
    if (this.#programQuestions === 3)
      this.#drawable?.prepare(true).forEach((draw) => callback(draw));
  }

  /** @param {(object: Object3D) => unknown} callback */
  traverse(callback) {
    this.#visit(callback);
    for (const child of this.#children) child.traverse(callback);
  }

  /** @param {(object: Object3D) => unknown} callback */
  traverseVisible(callback) {
    if (!this.visible) return;
    this.#visit(callback);
    for (const child of this.#children) child.traverseVisible(callback);
  }
}
