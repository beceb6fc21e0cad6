/** All that it takes to draw one of our objects, whatever the renderer and whatever it shows. */
import { Sphere } from 'three';
import { Views } from './views.js';

/** @import { Box3, Camera, Intersection, Material, Mesh, Object3D, Raycaster } from 'three' */
/** @import { Occluders } from '../index.js' */
/** @import { Draw, RecordLayout } from './draw.js' */
/** @import { Part } from './part.js' */
/** @import { View } from './view.js' */

/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS = Symbol('draw class');

/**
 * @typedef {object} RendererHabits
 * @property {boolean} [drawsEyesTogether] whether one draw serves every view of an ArrayCamera
 * @property {(drawing: Drawing, draws: Draw[]) => Object3D[]} [startPass] returns all that the renderer is shown
 */
/** @typedef {(new (drawing: Drawing, part: Part, slot: number) => Draw) & RendererHabits} DrawClass */

/**
 * What each subclass has, for a buffer or for a grid.
 * @typedef {object} Content
 * @property {boolean} subjectAlive whether the buffer or grid has yet to be disposed of
 * @property {boolean} dependsOnEye whether a shadow's view changes with the camera that is rendering
 * @property {(method: string) => void} checkSubject throws if it has been
 * @property {() => Drawing} followShapes catches up with the caller's geometries
 * @property {(transparent: boolean) => void} updateSphere told whether the order of drawing depends on it
 * @property {() => Box3} measure around all that it draws, in the owner's space
 * @property {() => View} newView
 * @property {(raycaster: Raycaster, hits: Intersection[]) => void} intersect
 */
/** @typedef {AnyDrawing & Content} Drawing */

/** @type {Draw[]} */
const NO_DRAWS = [];

/** @param {Part} part */
function slotsOf({ appearance: { material } }) {
  return Array.isArray(material) ? material.length : 1;
}

/**
 * @param {Object3D & {overrideMaterial?: Material | null}} object
 * @returns {Material | null}
 */
function overrideMaterialOver({ parent, overrideMaterial }) {
  return (parent && overrideMaterialOver(parent)) ?? overrideMaterial ?? null;
}

export class AnyDrawing {
  autoUpdate = true;
  /** In seconds, for animated parts. */
  time = 0;
  disposed = false;
  /** Around all instances, or infinite while they are changing. three.js culls and orders by it. */
  sphere = new Sphere();
  /** Whether any instance may be mirrored. */
  mirrored = false;
  /**
   * The scene's, for this pass.
   * @type {Material | null}
   */
  overrideMaterial = null;
  /** @type {Part[]} */
  parts = [];
  /** Set when the box around the parts may have changed. */
  reshaped = true;

  #self = /** @type {Drawing} */ (/** @type {unknown} */ (this));
  #margin;
  /** @type {Draw[]} */
  #draws = [];
  /**
   * How many materials each part has draws for; empty if the draws must be listed again.
   * @type {number[]}
   */
  #slots = [];
  #farFirst = false;

  /**
   * @param {Mesh} owner
   * @param {DrawClass} DrawClass
   * @param {{name: string, margin: number, occluders: Occluders | null, records: RecordLayout, indexed: boolean}} description
   *   `indexed` if a view lists indices, and not the records themselves
   */
  constructor(owner, DrawClass, { name, margin, occluders, records, indexed }) {
    this.owner = owner;
    this.name = name;
    this.occluders = occluders;
    this.records = records;
    this.indexed = indexed;
    this.views = new Views(() => this.#self.newView());
    this.DrawClass = DrawClass;
    this.#margin = margin;
  }

  /** Whether neither it nor what it draws has been disposed of. */
  get alive() {
    return !this.disposed && this.#self.subjectAlive;
  }

  get margin() {
    return this.#margin;
  }

  set margin(margin) {
    this.#margin = margin;
    this.reshaped = true;
  }

  /**
   * Those that it already has keep their draws, and the rest of those are disposed of.
   * @param {Part[]} parts
   */
  setParts(parts) {
    const kept = new Set(parts);
    for (const draw of this.#draws) if (!kept.has(draw.part)) draw.dispose();
    for (const part of this.parts) if (!kept.has(part)) part.dispose();
    this.#draws = this.#draws.filter(({ part }) => kept.has(part));
    this.parts = parts;
    this.#slots = [];
    this.reshaped = true;
  }

  /**
   * three.js draws what is equally deep in the order in which it was made, so this remakes the draws.
   * @param {boolean} farFirst
   */
  orderLevels(farFirst) {
    if (farFirst === this.#farFirst) return;
    this.#farFirst = farFirst;
    this.#dropDraws();
  }

  #dropDraws() {
    for (const draw of this.#draws) draw.dispose();
    this.#draws = [];
    this.#slots = [];
  }

  /**
   * The draws for one pass of a renderer.
   * @param {boolean} compiling
   */
  prepare(compiling) {
    const self = this.#self;
    if (!self.subjectAlive) this.dispose();
    if (this.disposed) return NO_DRAWS;
    self.followShapes();
    this.overrideMaterial = overrideMaterialOver(this.owner);

    const { parts } = this;
    for (let k = 0; k < parts.length; k++)
      if (!(slotsOf(parts[k]) <= this.#slots[k])) this.#makeDraws();
    let transparent = false;
    for (const draw of this.#draws) transparent = draw.prepare(compiling) || transparent;
    self.updateSphere(transparent);
    if (compiling) return this.#draws.filter((draw) => draw.material.visible);
    return this.DrawClass.startPass?.(self, this.#draws) ?? this.#draws;
  }

  /** Adds those that are missing. */
  #makeDraws() {
    const slots = this.parts.map((part, k) => Math.max(slotsOf(part), this.#slots[k] ?? 1));
    // A part has gained materials, whose draws must come in their level's turn.
    if (this.#slots.length) this.#dropDraws();
    const drawn = new Map(this.#draws.map(({ part, slot }) => [part, slot + 1]));
    const direction = this.#farFirst ? -1 : 1;
    const added = [...this.parts.entries()]
      .sort(([, a], [, b]) => direction * (a.level - b.level))
      .flatMap(([k, part]) =>
        [...Array(slots[k]).keys()]
          .slice(drawn.get(part))
          .map((slot) => new this.DrawClass(this.#self, part, slot)),
      );
    this.#draws = [...this.#draws, ...added];
    this.#slots = slots;
  }

  /**
   * The view to draw, if there is one.
   * @param {number} frame
   * @param {Camera} camera
   * @param {Camera} lodCamera the camera that is rendering, if the other is a light's
   */
  viewFor(frame, camera, lodCamera) {
    if (!this.alive) return undefined;
    const view = this.autoUpdate
      ? this.views.follow(frame, camera, lodCamera)
      : this.views.chosenFor(camera);
    return view?.usable ? view : undefined;
  }

  dispose() {
    if (this.disposed) return;
    this.disposed = true;
    for (const each of [this.views, ...this.#draws, ...this.parts]) each.dispose();
  }
}
