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
  #layers = new WatchedLayers(() => (this.#hidesMesh = this.#showsDraws = !this.#visited));
  #hidesMesh = false;
  #showsDraws = false;
  /** While the callback of a traversal has it. No renderer draws that way. */
  #visited = false;
  #askedForProgram = false;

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
    const hidden = this.#hidesMesh;
    this.#hidesMesh = false;
    return /** @type {true} */ (!hidden);
  }

  set isMesh(_) {}

  /** @returns {Object3D[]} */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get children() {
    if (!this.#showsDraws || !this.#drawable) return this.#children;
    notRendering(this);
    const draws = this.#drawable.prepare(false);
    return this.#children.length ? draws.concat(this.#children) : draws;
  }

  set children(children) {
    if (#children in this) this.#children = children;
  }

  /** Always null. A renderer reads it to choose a program, which is how `compile` shows itself. */
  get morphTexture() {
    this.#askedForProgram = true;
    return null;
  }

  /** @param {(object: Object3D) => unknown} callback */
  #visit(callback) {
    notRendering(this);
    this.#visited = true;
    this.#askedForProgram = false;
    try {
      callback(this);
    } finally {
      this.#visited = false;
    }
    if (this.#askedForProgram) this.#drawable?.prepare(true).forEach((draw) => callback(draw));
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
