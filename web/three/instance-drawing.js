/** The drawing of an InstanceBuffer: each view is a list of indices into its records. */
import { Box3 } from 'three';
import {
  checkBuffer,
  checkMeshes,
  NegativeScaleTracker,
  remember,
  sameNumbers,
  statusOf,
} from '../instances/for-adapters.js';
import { AnyDrawing } from './drawing.js';
import { ListView } from './list-view.js';
import { intersectInstances } from './raycast.js';

/** @import { Intersection, Mesh, Raycaster } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings } from '../instances/for-adapters.js' */
/** @import { DrawClass } from './drawing.js' */
/** @import { Part } from './part.js' */
/** @import { View } from './view.js' */

/**
 * @typedef {object} Description
 * @property {string} name of the class
 * @property {InstanceBuffer} instances
 * @property {CheckedSettings} settings
 * @property {number} margin
 * @property {Occluders | null} occluders
 * @property {(owner: any) => Part[]} makeParts
 */

/** Measuring a buffer reads all of it, so that waits until so many passes have found it unchanged. */
const SETTLED_PASSES = 16;

/** @type {WeakMap<InstanceBuffer, NegativeScaleTracker>} */
const negativeScales = new WeakMap();

export class InstanceDrawing extends AnyDrawing {
  /**
   * Around the parts: one box, or one for each kind.
   * @type {Box3 | (Box3 | null)[]}
   */
  meshBounds = new Box3();
  /** These and the settings are replaced, never changed. */
  meshes = { numbers: [NaN], byKind: false };

  #status;
  #negativeScales;
  #seenVersion = -1;
  #measuredVersion = -1;
  #unchangedPasses = SETTLED_PASSES;

  /**
   * @param {Mesh} owner
   * @param {DrawClass} DrawClass
   * @param {Description} description
   */
  constructor(owner, DrawClass, { instances, settings, makeParts, ...description }) {
    const { stride, attributes } = instances.drawInfo();
    super(owner, DrawClass, { ...description, records: { stride, attributes }, indexed: true });
    this.instances = instances;
    this.settings = settings;
    /** @type {CheckedSettings} */
    this.shadowSettings = settings;
    this.#status = statusOf(instances);
    this.#negativeScales = remember(
      negativeScales,
      instances,
      () => new NegativeScaleTracker(instances),
    );
    this.setParts(makeParts(owner));
    this.configure(settings);
  }

  /** @param {CheckedSettings} settings */
  configure(settings) {
    this.settings = settings;
    this.shadowSettings = { ...settings, sort: 'any' };
    this.orderLevels(settings.sort === 'back-to-front');
  }

  get dependsOnEye() {
    const { lod, lodSizes, maxDistance, minSize } = this.settings;
    return lod.length > 0 || lodSizes.length > 0 || maxDistance < Infinity || minSize > 0;
  }

  get subjectAlive() {
    return this.#status.lifetime.alive;
  }

  /** @param {string} method */
  checkSubject(method) {
    checkBuffer(method, this.instances);
  }

  followShapes() {
    if (this.#status.version !== this.#seenVersion) this.mirrored = this.#negativeScales.mirrored;
    for (const part of this.parts) if (part.follow()) this.reshaped = true;
    if (this.reshaped) this.#measureParts();
    return this;
  }

  /** Apart, because a method with closures makes garbage on every call, used or not. */
  #measureParts() {
    /** @type {Box3[]} */
    const boxes = [];
    for (const part of this.parts) (boxes[part.kind ?? 0] ??= new Box3()).union(part.box);
    const widened = Array.from(boxes, (box) => {
      if (box?.isEmpty()) box.set(box.min.setScalar(0), box.max.setScalar(0));
      return box?.expandByScalar(this.margin) ?? null;
    });
    const oneForAll = this.parts.length > 0 && this.parts[0].kind === undefined;
    const bounds = (oneForAll && widened[0]) || widened;
    const meshes = checkMeshes(`${this.name}.update`, bounds);
    if (!sameNumbers(this.meshes.numbers, meshes.numbers)) {
      [this.meshBounds, this.meshes] = [bounds, meshes];
      this.#seenVersion = this.#measuredVersion = -1;
    }
    this.reshaped = false;
  }

  measure() {
    if (!this.alive) return new Box3();
    const bounds = this.instances.bounds(this.followShapes().meshBounds);
    return bounds ? new Box3().setFromArray([...bounds.min, ...bounds.max]) : new Box3();
  }

  /** @param {boolean} transparent */
  updateSphere(transparent) {
    const { version } = this.#status;
    if (version === this.#measuredVersion) return;
    const firstTime = this.#seenVersion < 0 && this.#unchangedPasses >= SETTLED_PASSES;
    this.#unchangedPasses = version === this.#seenVersion ? this.#unchangedPasses + 1 : 0;
    this.#seenVersion = version;
    this.sphere.radius = Infinity;
    if (!firstTime && !transparent && this.#unchangedPasses < SETTLED_PASSES) return;
    this.measure().getBoundingSphere(this.sphere);
    this.#measuredVersion = version;
  }

  /** @returns {View} */
  newView() {
    return new ListView(this);
  }

  /**
   * @param {Raycaster} raycaster
   * @param {Intersection[]} hits
   */
  intersect(raycaster, hits) {
    intersectInstances(this, raycaster, hits);
  }
}
