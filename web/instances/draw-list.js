import {
  checkBox,
  checkChoice,
  checkDistance,
  checkIndex,
  checkLayers,
  checkVector,
  wrongValue,
} from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles } from '../core/core.js';
import { INDEX_LAYOUT } from '../core/layout.js';
import { Lifetime } from '../core/lifetime.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { lend, Store } from '../core/store.js';
import { CAMERA } from '../generated/boundary.js';
import { checkBuffer } from './instance-buffer.js';
import { Level } from './level.js';
import { checkListSettings, checkLod, checkSort, ORDERS, SETTING_NAMES } from './list-settings.js';

/** @import { Box, Matrix, Vector } from '../core/check.js' */
/** @import { InstanceBuffer } from './instance-buffer.js' */
/** @import { CheckedSettings, ListSettings, Sort } from './list-settings.js' */

/** @typedef {'records' | 'indices'} Output */
/** @typedef {ListSettings & {output?: Output}} ListOptions */

/**
 * All that an update depends on, but for the buffer.
 * @typedef {{settings: CheckedSettings, matrix: number[], eye: number[], units: number[]}} View
 */

const OUTPUTS = ['records', 'indices'];
const OPTION_NAMES = [...SETTING_NAMES, 'output'];
const NO_EYE = [0, 0, 0];

/**
 * For a list whose buffer lies under a scaled parent: what a unit along each axis counts for.
 * @type {(list: DrawList, units: number[]) => void}
 */
export let setDistanceUnits;

/**
 * If the buffer has changed since the list's last update, repeats that update.
 * @type {(method: string, list: DrawList) => void}
 */
export let catchUpWithBuffer;

/** @type {(a: number[], b: number[]) => boolean} */
function sameNumbers(a, b) {
  for (let k = 0; k < a.length; k++) if (a[k] !== b[k]) return false;
  return true;
}

/** @type {(a: View, b: View) => boolean} */
function sameView(a, b) {
  return (
    a.settings === b.settings &&
    sameNumbers(a.matrix, b.matrix) &&
    sameNumbers(a.eye, b.eye) &&
    sameNumbers(a.units, b.units)
  );
}

/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
export class DrawList extends StoreSource {
  #store = internalsOf(this).store;
  #address;
  #instances;
  #output;
  #levels;
  /** Replaced, never changed, so that an update can tell by identity. */
  #settings;
  #units = [1, 1, 1];
  /** @type {View | undefined} */
  #lastView;
  #lastBufferVersion = -1;

  static {
    setDistanceUnits = (list, units) => void (list.#units = units);
    catchUpWithBuffer = (method, list) => list.#lastView && list.#select(method, list.#lastView);
  }

  /**
   * @param {InstanceBuffer} instances
   * @param {Box} meshBounds
   * @param {ListOptions} [options]
   */
  constructor(instances, meshBounds, options = {}) {
    const method = 'new DrawList';
    const { layout } = internalsOf(checkBuffer(method, instances));
    const settings = checkListSettings(method, options, OPTION_NAMES);
    const { output = 'records' } = options;
    checkChoice(method, 'output', output, OUTPUTS);
    const mesh = checkBox(method, 'meshBounds', meshBounds);
    const levelCount = settings.lod.length + 1;
    const packedStride = output === 'records' ? layout.stride : 0;
    const address = allocated(
      method,
      core.ib_list_new(packedStride, passDoubles(mesh), levelCount),
    );
    super('DrawList', output === 'records' ? layout : INDEX_LAYOUT, (self) => {
      const lifetime = new Lifetime(self, 'DrawList', core.ib_list_free, address);
      return new Store(core.ib_list_output(address), lifetime);
    });
    this.#address = address;
    this.#instances = instances;
    this.#output = output;
    this.#settings = settings;
    this.#levels = Array.from(
      { length: levelCount },
      (_, level) => new Level(this, core.ib_list_level(address, level)),
    );
  }

  /** @param {string} method */
  #checked(method) {
    this.#store.checked(method);
    return this;
  }

  /** The buffer that it selects from. */
  get instances() {
    return this.#checked('DrawList.instances').#instances;
  }

  /** Whether its records are copies of the buffer's, or their indices. */
  get output() {
    return this.#checked('DrawList.output').#output;
  }

  /**
   * Where each level but the first starts. A new one must be as long.
   * @returns {readonly number[]}
   */
  get lod() {
    return this.#checked('DrawList.lod').#settings.lod;
  }

  /** @param {ArrayLike<number>} distances */
  set lod(distances) {
    const method = 'DrawList.lod';
    const { length } = this.lod;
    const lod = checkLod(method, distances);
    if (lod.length !== length) throw wrongValue(method, 'lod.length', `${length}`, lod.length);
    this.#settings = { ...this.#settings, lod };
  }

  get maxDistance() {
    return this.#checked('DrawList.maxDistance').#settings.maxDistance;
  }

  set maxDistance(maxDistance) {
    if (maxDistance === this.maxDistance) return;
    checkDistance('DrawList.maxDistance', 'maxDistance', maxDistance);
    this.#settings = { ...this.#settings, maxDistance };
  }

  /** @returns {Sort} */
  get sort() {
    return this.#checked('DrawList.sort').#settings.sort;
  }

  set sort(sort) {
    if (sort === this.sort) return;
    this.#settings = { ...this.#settings, sort: checkSort('DrawList.sort', sort) };
  }

  get layerMask() {
    return this.#checked('DrawList.layerMask').#settings.layerMask;
  }

  set layerMask(mask) {
    if (mask === this.layerMask) return;
    const layerMask = checkLayers('DrawList.layerMask', 'layerMask', mask);
    this.#settings = { ...this.#settings, layerMask };
  }

  /**
   * Does no work if the arguments, the settings and the buffer are as they were.
   * @param {Matrix} viewProjection
   * @param {Vector} [eye] needed with `lod` or `maxDistance`
   */
  update(viewProjection, eye) {
    const method = 'DrawList.update';
    const settings = this.#settings;
    const needsEye = settings.lod.length > 0 || settings.maxDistance < Infinity;
    this.#select(method, {
      settings,
      matrix: checkVector(method, 'viewProjection', viewProjection, 16),
      eye: eye === undefined && !needsEye ? NO_EYE : checkVector(method, 'eye', eye, 3),
      units: this.#units,
    });
  }

  /**
   * @param {string} method
   * @param {View} view
   */
  #select(method, view) {
    const list = this.#checked(method).#address;
    const buffer = internalsOf(this.#instances).store.checked(method);
    const { version } = buffer;
    const last = this.#lastView;
    if (last && version === this.#lastBufferVersion && sameView(view, last)) return;

    const { lod, maxDistance, layerMask, sort } = view.settings;
    heap.f64.set(lod, core.ib_list_level_starts(list) / 8);
    core.ib_list_configure(list, maxDistance, layerMask, ORDERS[sort]);
    passDoubles(view.matrix, CAMERA.view_projection);
    passDoubles(view.eye, CAMERA.eye);
    passDoubles(view.units, CAMERA.units);
    allocated(method, core.ib_list_update(list, buffer.open(method), exchange));
    this.#lastView = view;
    this.#lastBufferVersion = version;
  }

  /** A view of each kept instance's index in the buffer. */
  indices() {
    const start = core.ib_list_indices(this.#checked('DrawList.indices').#address) / 4;
    return lend(heap.u32.subarray(start, start + this.#store.count), this);
  }

  /**
   * One level of detail, as a source. It is the same object every time.
   * @param {number} level
   */
  level(level) {
    const method = 'DrawList.level';
    return this.#checked(method).#levels[checkIndex(method, 'level', level, this.#levels.length)];
  }

  /** Frees the memory at once. The buffer is not affected. */
  dispose() {
    this.#store.lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
