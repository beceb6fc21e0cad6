/** What a mesh or a model shows: the instances of a buffer. */
import { Box3 } from 'three';
import {
  BoundsTracker,
  checkBuffer,
  EVERY_INSTANCE,
  NegativeScaleTracker,
  remember,
  statusOf,
} from '../../for-adapters.js';
import { seesNearlyAllOf } from '../culling/cameras.js';
import { levelRulesOf } from '../culling/level-rules.js';
import { ListSelection } from '../culling/list-selection.js';
import { intersectInstances } from '../picking/raycast.js';

/** @import { Camera, Intersection, Matrix4, Raycaster } from 'three' */
/** @import { CheckedSettings, KindLevels, Meshes, RangeTable, Source } from '../../for-adapters.js' */
/** @import { DrawList, InstanceBuffer } from '../../index.js' */
/** @import { PerInstance } from '../shading/language.js' */
/** @import { Batch } from './batch.js' */
/** @import { Drawing, Pass } from './drawing.js' */
/** @import { Part } from './part.js' */

/**
 * What is drawn at each instance: a mesh's levels, or a model's kinds.
 * @typedef {object} PartSet
 * @property {Batch[]} batches replaced, never changed
 * @property {(pass: Pass | undefined, asker: object) => number} follow catches up with the caller's
 *   geometries and materials, and returns a number that rises when culls must be made afresh
 * @property {(margin: number) => Meshes} meshesWith the same object while it holds
 * @property {(kind: number) => Part[]} partsOf
 * @property {(KindLevels | undefined)[]} [ownLevels] by kind, where a model has its own thresholds
 * @property {boolean} [byKind]
 * @property {Source & {frames?: Source}} [poses]
 * @property {boolean} [hasLinesOrPoints]
 * @property {(method: string, list: DrawList, table?: RangeTable) => RangeTable} [listRanges]
 * @property {() => void} dispose
 */

/** @typedef {{settings: CheckedSettings, meshes: Meshes, limit: number, interleaved: boolean}} Rules */

/** Measuring may read the whole buffer, so it waits until so many passes have found it unchanged. */
const SETTLED_PASSES = 16;

/** @type {WeakMap<InstanceBuffer, NegativeScaleTracker>} */
const negativeScales = new WeakMap();

/**
 * The six numbers of a box around some parts, with a margin.
 * @param {Part[]} parts
 * @param {number} margin
 */
export function boxNumbersOf(parts, margin) {
  const box =
    parts.length === 1
      ? parts[0].box
      : parts.reduce((all, part) => all.union(part.box), new Box3());
  const { min, max } = box.isEmpty() ? new Box3().setFromArray([0, 0, 0]) : box;
  return [
    min.x - margin,
    min.y - margin,
    min.z - margin,
    max.x + margin,
    max.y + margin,
    max.z + margin,
  ];
}

export class BufferContent {
  indexed = true;
  mirrored = false;
  pixelError = 1;
  // These five follow from the settings and the kinds.
  /** @type {import('../culling/level-rules.js').LevelRules} */
  levels = { count: 1, fades: false, byError: false };
  interleaved = false;
  farFirst = false;
  dependsOnEye = false;
  cullsOnlyByFrustum = true;
  /** @type {{followAssigned(): void} | undefined} attributes whose changes belong in the buffer */
  arrays;
  /** @type {(() => void) | undefined} warns of mistakes that show only once it is drawn */
  checkFrame;

  #status;
  #negativeScales;
  #bounds = new BoundsTracker();
  #margin;
  #limit = Infinity;
  /** @type {number | undefined} */
  #fade;
  #partsRevision = -1;
  /** @type {[camera: Rules, shadow: Rules] | undefined} nothing once they are out of date */
  #rules;
  /** @type {Box3 | undefined} */
  #box;
  #seenVersion = -1;
  #mirroredVersion = -1;
  #unchangedPasses = SETTLED_PASSES;

  /**
   * @param {string} name of the class
   * @param {PartSet} parts
   * @param {{instances: InstanceBuffer, settings: CheckedSettings, margin: number, perInstance: PerInstance, fade?: number}} options
   */
  constructor(name, parts, { instances, settings, margin, perInstance, fade }) {
    const { stride, attributes } = instances.drawInfo();
    this.name = name;
    this.parts = parts;
    this.instances = instances;
    this.settings = settings;
    this.perInstance = perInstance;
    this.records = { stride, attributes };
    this.#margin = margin;
    this.#fade = fade;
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
    const { maxDistance, minSize, sort } = (this.settings = settings);
    this.levels = this.#levelsUnder(settings);
    this.farFirst = sort === 'back-to-front';
    this.interleaved = this.farFirst && Boolean(this.parts.listRanges);
    this.dependsOnEye = this.levels.count > 1 || maxDistance < Infinity || minSize > 0;
    this.cullsOnlyByFrustum = !this.dependsOnEye && (sort === 'none' || sort === 'any');
    this.#rules = undefined;
  }

  /** @param {CheckedSettings} settings */
  #levelsUnder(settings) {
    const { ownLevels = [], byKind = false } = this.parts;
    return levelRulesOf(settings, this.#fade, ownLevels, byKind);
  }

  /**
   * The thresholds of each kind, if the settings alone will not do.
   * @param {CheckedSettings} settings perhaps older than its own, as they are without `autoUpdate`
   */
  kindLevelsUnder(settings) {
    const { lod, lodSizes } = this.settings;
    const areCurrent = settings.lod === lod && settings.lodSizes === lodSizes;
    return (areCurrent ? this.levels : this.#levelsUnder(settings)).kinds;
  }

  get alive() {
    return this.#status.lifetime.alive;
  }

  /** @param {string} method */
  check(method) {
    checkBuffer(method, this.instances);
  }

  get version() {
    return this.#status.placementVersion;
  }

  get batches() {
    return this.parts.batches;
  }

  get poses() {
    return this.parts.poses;
  }

  get margin() {
    return this.#margin;
  }

  set margin(margin) {
    if (margin !== this.#margin) this.#rules = this.#box = undefined;
    this.#margin = margin;
  }

  /** Nothing until the caller sets it, and each kind has its own default. */
  get fade() {
    return this.#fade;
  }

  set fade(fade) {
    if (fade === this.#fade) return;
    this.#fade = fade;
    this.configure(this.settings);
  }

  /** Only instances below this index are drawn and picked. */
  get limit() {
    return this.#limit;
  }

  set limit(limit) {
    if (limit === this.#limit) return;
    this.#limit = limit;
    this.#rules = this.#box = undefined;
    if (this.#seenVersion >= 0) this.#unchangedPasses = 0;
  }

  /** @param {boolean} isShadow */
  rulesFor(isShadow) {
    if (!this.#rules) {
      const { settings, interleaved } = this;
      const meshes = this.parts.meshesWith(this.#margin);
      const rules = { settings, meshes, limit: this.#limit, interleaved };
      /** @type {CheckedSettings} */
      const unsorted = { ...settings, sort: 'any' };
      this.#rules = [rules, { ...rules, settings: unsorted, interleaved: false }];
    }
    return this.#rules[+isShadow];
  }

  /** @param {Pass} [pass] */
  follow(pass) {
    this.arrays?.followAssigned();
    const { version } = this;
    if (version !== this.#mirroredVersion) this.mirrored = this.#negativeScales.mirrored;
    this.#mirroredVersion = version;
    if (pass === 'camera') this.checkFrame?.();
    const revision = this.parts.follow(pass, this);
    if (revision !== this.#partsRevision) {
      this.configure(this.settings);
      this.#box = undefined;
    }
    this.#partsRevision = revision;
    return this;
  }

  /** @param {number} [layerMask] by default, even instances that are in no layer count */
  measure(layerMask = EVERY_INSTANCE) {
    const { meshes, limit } = this.follow().rulesFor(false);
    const box = this.#bounds.measure(
      `${this.name}.boundingBox`,
      this.#status,
      meshes,
      layerMask,
      limit,
    );
    return box ? new Box3().setFromArray(box) : new Box3();
  }

  /** @param {boolean} transparent */
  knownBox(transparent) {
    const { version } = this;
    if (version !== this.#seenVersion) {
      if (this.#seenVersion >= 0) this.#unchangedPasses = 0;
      this.#seenVersion = version;
      this.#box = undefined;
    }
    if (!this.#box && (transparent || this.#unchangedPasses++ >= SETTLED_PASSES))
      this.#box = this.measure();
    return this.#box;
  }

  /**
   * @param {Camera} camera
   * @param {Matrix4} matrixWorld
   */
  isNearlyAllSeenBy(camera, matrixWorld) {
    return seesNearlyAllOf(camera, this.instances, this.#limit, matrixWorld);
  }

  newSelection() {
    return new ListSelection(this);
  }

  /**
   * @param {Drawing} drawing
   * @param {Raycaster} raycaster
   * @param {Intersection[]} hits
   */
  intersect(drawing, raycaster, hits) {
    intersectInstances(drawing, this, raycaster, hits);
  }

  dispose() {
    this.parts.dispose();
  }
}
