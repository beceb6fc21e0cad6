/** All that it takes to draw one of our objects, whatever the renderer. */
import { Box3, Sphere } from 'three';
import {
  checkMeshes,
  NegativeScaleTracker,
  remember,
  sameNumbers,
  statusOf,
} from '../instances/for-adapters.js';
import { Views } from './views.js';

/** @import { Camera, Material, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings } from '../instances/for-adapters.js' */
/** @import { Draw } from './draw.js' */
/** @import { Part } from './part.js' */

/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS = Symbol('draw class');

/** @typedef {new (drawing: Drawing, part: Part, slot: number) => Draw} DrawClass */

/** Measuring a buffer reads all of it, so that waits until so many passes have found it unchanged. */
const SETTLED_PASSES = 16;

/** @type {WeakMap<InstanceBuffer, NegativeScaleTracker>} */
const negativeScales = new WeakMap();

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

export class Drawing {
  autoUpdate = true;
  /** In seconds, for animated parts. */
  time = 0;
  disposed = false;
  /** Around all instances, or infinite while they are changing. three.js culls and orders by it. */
  sphere = new Sphere();
  /** Whether any instance is mirrored. */
  mirrored = false;
  /**
   * The scene's, for this pass.
   * @type {Material | null}
   */
  overrideMaterial = null;
  /**
   * Around the parts: one box, or one for each kind.
   * @type {Box3 | (Box3 | null)[]}
   */
  meshBounds = new Box3();
  meshes = { numbers: [NaN], byKind: false };

  #DrawClass;
  #status;
  #negativeScales;
  #margin;
  #reshaped = true;
  /** @type {Draw[]} */
  #draws = [];
  /**
   * How many materials each part has draws for; empty if they must be made again.
   * @type {number[]}
   */
  #slots = [];
  #seenVersion = -1;
  #measuredVersion = -1;
  #unchangedPasses = SETTLED_PASSES;

  /**
   * @param {Mesh} owner
   * @param {{name: string, DrawClass: DrawClass, instances: InstanceBuffer, settings: CheckedSettings,
   *   margin: number, occluders: Occluders | null, parts: Part[]}} description
   */
  constructor(owner, { name, DrawClass, instances, settings, margin, occluders, parts }) {
    this.owner = owner;
    this.name = name;
    this.instances = instances;
    this.settings = settings;
    /** @type {CheckedSettings} */
    this.shadowSettings = settings;
    this.occluders = occluders;
    this.parts = parts;
    this.views = new Views(this);
    this.#DrawClass = DrawClass;
    this.#margin = margin;
    this.#status = statusOf(instances);
    this.#negativeScales = remember(
      negativeScales,
      instances,
      () => new NegativeScaleTracker(instances),
    );
    this.configure(settings);
  }

  /** @param {CheckedSettings} settings */
  configure(settings) {
    if (settings.sort !== this.settings.sort) this.#slots = [];
    this.settings = settings;
    this.shadowSettings = { ...settings, sort: 'any' };
  }

  /** Whether neither it nor its buffer has been disposed of. */
  get alive() {
    return !this.disposed && this.#status.lifetime.alive;
  }

  get margin() {
    return this.#margin;
  }

  set margin(margin) {
    this.#margin = margin;
    this.#reshaped = true;
  }

  /** Catches up with the caller's geometries. */
  followShapes() {
    for (const part of this.parts) if (part.follow()) this.#reshaped = true;
    if (!this.#reshaped) return this;
    /** @type {Box3[]} */
    const boxes = [];
    for (const part of this.parts) (boxes[part.kind ?? 0] ??= new Box3()).union(part.box);
    const widened = Array.from(boxes, (box) => {
      if (box?.isEmpty()) box.set(box.min.setScalar(0), box.max.setScalar(0));
      return box?.expandByScalar(this.#margin) ?? null;
    });
    const oneForAll = this.parts.length > 0 && this.parts[0].kind === undefined;
    const bounds = (oneForAll && widened[0]) || widened;
    const meshes = checkMeshes(`${this.name}.update`, bounds);
    if (!sameNumbers(this.meshes.numbers, meshes.numbers)) {
      [this.meshBounds, this.meshes] = [bounds, meshes];
      this.#seenVersion = this.#measuredVersion = -1;
    }
    this.#reshaped = false;
    return this;
  }

  /** Around all instances, in the owner's space. */
  measure() {
    if (!this.alive) return new Box3();
    const bounds = this.instances.bounds(this.followShapes().meshBounds);
    return bounds ? new Box3().setFromArray([...bounds.min, ...bounds.max]) : new Box3();
  }

  /**
   * The draws for one pass of a renderer.
   * @param {boolean} compiling
   */
  prepare(compiling) {
    if (!this.#status.lifetime.alive) this.dispose();
    if (this.disposed) return NO_DRAWS;
    this.followShapes();
    const { version } = this.#status;
    if (version !== this.#seenVersion) this.mirrored = this.#negativeScales.mirrored;
    this.overrideMaterial = overrideMaterialOver(this.owner);

    const { parts } = this;
    for (let k = 0; k < parts.length; k++)
      if (!(slotsOf(parts[k]) <= this.#slots[k])) this.#makeDraws();
    let transparent = false;
    for (const draw of this.#draws) transparent = draw.prepare(compiling) || transparent;
    if (version !== this.#measuredVersion) this.#updateSphere(version, transparent);
    return compiling ? this.#draws.filter((draw) => draw.material.visible) : this.#draws;
  }

  /** three.js draws what is equally deep in the order in which it was made. */
  #makeDraws() {
    const direction = this.settings.sort === 'back-to-front' ? -1 : 1;
    const old = this.#draws;
    this.#slots = this.parts.map((part, k) => Math.max(slotsOf(part), this.#slots[k] ?? 1));
    const lengths = new Map(this.parts.map((part, k) => [part, this.#slots[k]]));
    this.#draws = [...this.parts]
      .sort((a, b) => direction * (a.level - b.level))
      .flatMap((part) =>
        Array.from(
          { length: lengths.get(part) ?? 1 },
          (_, slot) => new this.#DrawClass(this, part, slot),
        ),
      );
    for (const draw of old) draw.dispose();
  }

  /**
   * @param {number} version of the buffer
   * @param {boolean} transparent whether the order of drawing depends on it
   */
  #updateSphere(version, transparent) {
    const firstTime = this.#seenVersion < 0 && this.#unchangedPasses >= SETTLED_PASSES;
    this.#unchangedPasses = version === this.#seenVersion ? this.#unchangedPasses + 1 : 0;
    this.#seenVersion = version;
    this.sphere.radius = Infinity;
    if (!firstTime && !transparent && this.#unchangedPasses < SETTLED_PASSES) return;
    this.measure().getBoundingSphere(this.sphere);
    this.#measuredVersion = version;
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
