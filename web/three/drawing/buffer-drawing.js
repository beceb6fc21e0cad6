import { Box3 } from 'three';
import { remember } from '../../base/remember.js';
import { warnOnce } from '../../base/warn.js';
import {
  BoundsTracker,
  levelRulesOf,
  ListCull,
  NegativeScaleTracker,
  storeOf,
} from '../../for-adapters.js';
import { IB_EVERY_INSTANCE } from '../../generated/boundary.js';
import { seesAllOf, seesNearlyAllOf } from '../culling/cameras.js';
import { Drawing } from './drawing.js';
import { displacementIn, mayMoveVertices } from './moved-vertices.js';

/** @import { Camera } from 'three' */
/** @import { CheckedSettings, KindLevels, ListRules, Meshes, PartList, Source } from '../../for-adapters.js' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { PerInstance } from '../shading/variant.js' */
/** @import { Batch } from './batch.js' */
/** @import { Draw } from './draw.js' */
/** @import { DrawingBasics, Pass } from './drawing.js' */
/** @import { Part } from './part.js' */

/**
 * The parts that are drawn at each instance, in their batches: a mesh's levels, or a model's kinds.
 * @typedef {object} PartSet
 * @property {Batch[]} batches replaced, never changed
 * @property {(pass: Pass | undefined, asker: Drawing) => number} follow catches up with the caller's
 *   geometries and materials, and returns a number that rises when culls must be made afresh
 * @property {(margin: number) => Meshes} meshesWith their boxes: the same object while it holds
 * @property {(kind: number) => Part[]} partsOf
 * @property {(index: number, part: Part) => unknown} [nodeOf] the caller's node that an instance's part stands for
 * @property {(KindLevels | undefined)[]} [ownLevels] by kind, where a model has its own thresholds
 * @property {boolean} [byKind]
 * @property {Source & {frames?: Source}} [poses]
 * @property {boolean} [hasLinesOrPoints]
 * @property {PartList} [partList] for range tables
 * @property {() => void} dispose frees what is on the GPU
 * @property {() => unknown} [acquire] before it is used again
 */

/** @typedef {{instances: InstanceBuffer, settings: CheckedSettings, margin: number, perInstance: PerInstance, fade?: number}} BufferOptions */

/** Measuring may read the whole buffer, so it waits until so many passes have found it unchanged. */
const SETTLED_PASSES = 16;

const NEEDS_MARGIN =
  'InstanceBufferMesh: a material has vertex code of its own, so instances that are out of view are still drawn; to have them culled, set margin to how far that code moves a vertex, or to 0';

/** @type {WeakMap<InstanceBuffer, NegativeScaleTracker>} */
const negativeScales = new WeakMap();

/** @type {(settings: CheckedSettings, levelCount: number) => boolean} */
const dependOnEye = ({ maxDistance, minSize }, levelCount) =>
  levelCount > 1 || maxDistance < Infinity || minSize > 0;

/** @type {(settings: CheckedSettings, levelCount: number) => boolean} */
const goByFrustumOnly = (settings, levelCount) =>
  !dependOnEye(settings, levelCount) && (settings.sort === 'none' || settings.sort === 'any');

/** The drawing of a mesh or a model: parts at the instances of a buffer. */
export class BufferDrawing extends Drawing {
  indexed = true;
  /** Only instances below this index are drawn and picked. */
  limit = Infinity;
  /** @type {import('../compat/instance-arrays.js').InstanceArrays | undefined} attributes whose changes belong in the buffer */
  arrays;
  /** @type {(() => void) | undefined} warns of mistakes that show only once it is drawn */
  checkFrame;

  /** Whether nobody has said how far its shaders move vertices, as for a mesh that stands in for an InstancedMesh. */
  lacksMargin = false;

  #store;
  #movesVertices = false;
  #displacement = 0;
  #negativeScales;
  #bounds = new BoundsTracker();
  #partsRevision = -1;
  #byFrustumOnly = true;
  /** Without `autoUpdate`, these may be older than `settings`. */
  #culledSettings;
  /** @type {ListRules | undefined} nothing once they are out of date */
  #rules;
  /** @type {ListRules | undefined} */
  #shadowRules;
  /** @type {Box3 | undefined} */
  #box;
  #seenVersion = -1;
  #mirroredVersion = -1;
  #unchangedPasses = SETTLED_PASSES;

  /**
   * @param {DrawingBasics} basics
   * @param {PartSet} parts
   * @param {BufferOptions} options
   */
  constructor(basics, parts, { instances, settings, margin, perInstance, fade }) {
    super(basics, instances.drawInfo(), margin);
    this.parts = parts;
    this.instances = instances;
    this.settings = this.#culledSettings = settings;
    this.perInstance = perInstance;
    /** Nothing until the caller sets it, and each kind has its own default. */
    this.fade = fade;
    this.#store = storeOf(instances);
    this.#negativeScales = remember(
      negativeScales,
      instances,
      () => new NegativeScaleTracker(instances),
    );
    this.#derive();
  }

  /**
   * The only way to change any of these.
   * @param {Partial<Pick<BufferDrawing, 'settings' | 'fade' | 'margin' | 'limit'>>} changes
   */
  change(changes) {
    const { settings, fade, margin, limit } = this;
    Object.assign(this, changes);
    if ('margin' in changes) this.lacksMargin = false;
    if (settings !== this.settings || fade !== this.fade) this.#derive();
    if (margin !== this.margin || limit !== this.limit) this.#rules = this.#box = undefined;
    if (limit !== this.limit && this.#seenVersion >= 0) this.#unchangedPasses = 0;
  }

  /** Works out all that follows from the settings and the parts. */
  #derive() {
    const { settings, parts } = this;
    this.batches = parts.batches;
    this.levels = levelRulesOf(settings, this.fade, parts.ownLevels, parts.byKind);
    this.farFirst = settings.sort === 'back-to-front';
    this.ordersGlass = this.farFirst && parts.partList !== undefined;
    this.dependsOnEye = dependOnEye(settings, this.levels.count);
    this.#byFrustumOnly = goByFrustumOnly(settings, this.levels.count);
    this.#rules = undefined;
  }

  contentLifetime() {
    return this.#store.lifetime;
  }

  /** The box of each kind, with the margin. */
  meshes() {
    return this.parts.meshesWith(this.margin + this.#displacement);
  }

  get frustumCulled() {
    return super.frustumCulled && !this.#movesVertices;
  }

  /** @param {Pass} [pass] */
  followParts(pass) {
    const { parts } = this;
    this.arrays?.follow(pass === 'camera' || pass === 'shadow');
    const version = this.#store.placementVersion;
    if (version !== this.#mirroredVersion) this.mirrored = this.#negativeScales.anyMirrored();
    this.#mirroredVersion = version;
    if (pass === 'camera') this.checkFrame?.();
    const revision = parts.follow(pass, this);
    this.batches = parts.batches;
    this.poses = parts.poses;
    this.instanceCount = this.#store.count;
    if (this.glass?.follow()) this.#rules = undefined;
    this.#movesVertices = this.lacksMargin && mayMoveVertices(this.owner);
    if (this.#movesVertices && pass && this.owner.frustumCulled) warnOnce(NEEDS_MARGIN);
    const displacement = displacementIn(this.batches);
    if (revision === this.#partsRevision && displacement === this.#displacement) return;
    this.#displacement = displacement;
    this.#partsRevision = revision;
    this.#derive();
    if (this.#box) this.#unchangedPasses = 0;
    this.#box = undefined;
  }

  /** @param {number} [layerMask] by default, even instances that are in no layer count */
  measureContent(layerMask = IB_EVERY_INSTANCE) {
    this.follow();
    const method = `${this.name}.boundingBox`;
    const box = this.#bounds.measure(method, this.#store, this.meshes(), layerMask, this.limit);
    return box ? new Box3().setFromArray(box) : new Box3();
  }

  /** @param {boolean} isNeeded */
  knownBox(isNeeded) {
    const version = this.#store.placementVersion;
    if (version !== this.#seenVersion) {
      if (this.#seenVersion >= 0) this.#unchangedPasses = 0;
      this.#seenVersion = version;
      this.#box = undefined;
    }
    if (!this.#box && (isNeeded || this.#unchangedPasses++ >= SETTLED_PASSES))
      this.#box = this.measureContent();
    return this.#box;
  }

  /** @type {(camera: Camera, isShadow: boolean) => boolean} */
  needsNoCull(camera, isShadow) {
    const { owner, box } = this;
    if (!this.#byFrustumOnly) return false;
    if (!this.frustumCulled) return true;
    if (this.occluders && !isShadow) return false;
    // While instances are moving, their box is not known.
    return box
      ? seesAllOf(camera, box, owner.matrixWorld)
      : seesNearlyAllOf(camera, this.instances, this.limit, owner.matrixWorld);
  }

  /**
   * @param {CheckedSettings} settings
   * @returns {ListRules}
   */
  rulesUnder(settings) {
    const { parts, limit } = this;
    const levels =
      settings === this.settings
        ? this.levels
        : levelRulesOf(settings, this.fade, parts.ownLevels, parts.byKind);
    const byFrustumOnly = goByFrustumOnly(settings, levels.count);
    return {
      settings,
      levels,
      meshes: this.meshes(),
      limit,
      blended: this.glass?.blended,
      byFrustumOnly,
      parts: parts.partList,
    };
  }

  /** @type {(isShadow: boolean, frozen: boolean) => ListRules} */
  rulesFor(isShadow, frozen) {
    const settings = frozen ? this.#culledSettings : this.settings;
    if (!this.#rules || settings !== this.#culledSettings) {
      this.#rules = this.rulesUnder(settings);
      this.#shadowRules = undefined;
      this.#culledSettings = settings;
    }
    if (!isShadow) return this.#rules;
    // The order in a shadow map does not matter.
    return (this.#shadowRules ??= {
      ...this.#rules,
      settings: { ...settings, sort: 'any' },
      blended: undefined,
    });
  }

  /** @type {(rules: ListRules, cull?: ListCull) => ListCull} */
  cullFor(rules, cull) {
    if (cull?.levelCount === rules.levels.count) return cull;
    const fresh = new ListCull(`${this.name}.update`, this.instances, rules);
    cull?.dispose();
    return fresh;
  }

  /** @type {(cull: ListCull, draw: Draw) => import('./draw.js').Span} */
  spanOf(cull, { batch: { part, number }, variant: { indexing, fading } }) {
    const ranges = indexing === 'ranges' ? cull.ranges : undefined;
    const { first, count } =
      ranges?.rangeOf(number, fading) ?? cull.rangeOf(part.level, part.kind, fading);
    const fades = fading ? cull.fades : undefined;
    // A list of all instances in their own order need not be sent or read.
    const isAll = cull.isComplete && !this.parts.partList && !fading;
    return {
      records: this.instances,
      indices: isAll ? undefined : cull.output,
      ranges,
      fades,
      first,
      count,
    };
  }

  disposeParts() {
    this.parts.dispose();
  }

  restoreParts() {
    this.parts.acquire?.();
    this.#partsRevision = -1;
  }
}
