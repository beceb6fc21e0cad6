import {
  checkArray,
  checkBox,
  checkChoice,
  checkDistance,
  checkFinite,
  checkIndex,
  checkLayers,
  checkRecord,
  checkVector,
  wrongType,
  wrongValue,
} from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles, withCopy } from '../core/core.js';
import { InstanceBuffer } from './instance-buffer.js';
import { Level } from './level.js';
import { Lifetime } from '../core/lifetime.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { lend, Store } from '../core/store.js';
import { BACK_TO_FRONT, CAMERA, FRONT_TO_BACK, UNSORTED } from '../generated/boundary.js';

/** @import { Box } from '../core/check.js' */

/**
 * @typedef {object} ListOptions
 * @property {ArrayLike<number>} [lod] ascending distances; level k starts at `lod[k - 1]`
 * @property {number} [maxDistance]
 * @property {'none' | 'front-to-back' | 'back-to-front'} [sort]
 * @property {number} [layerMask]
 */

const ORDERS = { none: UNSORTED, 'front-to-back': FRONT_TO_BACK, 'back-to-front': BACK_TO_FRONT };
/** Each level is a draw call, and a comparison for every instance tested. */
const MAX_LEVELS = 1024;

/**
 * For lists whose buffer lies under a scaled parent: what a unit along each axis counts for.
 * @type {WeakMap<DrawList, number[]>}
 */
const distanceUnits = new WeakMap();

/**
 * @param {DrawList} list
 * @param {number[]} units
 */
export function setDistanceUnits(list, units) {
  distanceUnits.set(list, units);
}

/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {ListOptions} options
 */
export function checkListArguments(method, instances, options) {
  if (!(instances instanceof InstanceBuffer)) {
    throw wrongType(method, 'instances', 'an InstanceBuffer', instances);
  }
  internalsOf(instances).store.checked(method);
  checkRecord(method, 'options', options, ['lod', 'maxDistance', 'sort', 'layerMask']);
  const { lod = [], maxDistance = Infinity, sort = 'none', layerMask = 255 } = options;
  const { length } = checkArray(method, 'lod', lod);
  if (length >= MAX_LEVELS) throw wrongValue(method, 'lod.length', `below ${MAX_LEVELS}`, length);
  const starts = checkVector(method, 'lod', lod, length, checkDistance);
  starts.forEach((distance, k) => {
    checkFinite(method, `lod[${k}]`, distance);
    if (distance <= starts[k - 1]) {
      throw wrongValue(method, `lod[${k}]`, `ascending, so above ${starts[k - 1]}`, distance);
    }
  });
  return {
    levelEnds: [...starts, checkDistance(method, 'maxDistance', maxDistance)],
    order: Object.values(ORDERS)[checkChoice(method, 'sort', sort, Object.keys(ORDERS))],
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
}

/** What one view sees of one InstanceBuffer: culled, split by level of detail, sorted and packed. */
export class DrawList extends StoreSource {
  #store = internalsOf(this).store;
  #instances;
  #levels;
  #needsEye;
  /** The core's `camera`, and the buffer's version, at the last update. */
  #seen = { camera: [0], version: -1 };

  /**
   * @param {InstanceBuffer} instances
   * @param {Box} meshBounds
   * @param {ListOptions} [options]
   */
  constructor(instances, meshBounds, options = {}) {
    const method = 'new DrawList';
    const { levelEnds, order, layerMask } = checkListArguments(method, instances, options);
    const mesh = checkBox(method, 'meshBounds', meshBounds);
    const { layout } = internalsOf(instances);
    super('DrawList', layout, (self) => {
      const address = withCopy(method, new Float64Array(levelEnds), (ends) =>
        core.ib_list_new(
          layout.stride,
          passDoubles(mesh),
          ends,
          levelEnds.length,
          layerMask,
          order,
        ),
      );
      allocated(method, address);
      return new Store(address, new Lifetime(self, 'DrawList', core.ib_list_free, address));
    });
    this.#instances = instances;
    this.#levels = levelEnds.map((_, level) => new Level(this, level));
    this.#needsEye = levelEnds[0] < Infinity;
  }

  /**
   * Does no work if neither the arguments nor the buffer have changed.
   * @param {ArrayLike<number>} viewProjection
   * @param {ArrayLike<number>} [eye] needed with `lod` or `maxDistance`
   */
  update(viewProjection, eye) {
    const method = 'DrawList.update';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    const from =
      eye === undefined && !this.#needsEye ? [0, 0, 0] : checkVector(method, 'eye', eye, 3);
    const units = distanceUnits.get(this) ?? [1, 1, 1];
    const camera = matrix.concat(from, units);
    const list = this.#store.open(method);
    const buffer = internalsOf(this.#instances).store;
    const { version } = buffer.checked(method);

    const seen = this.#seen;
    if (version === seen.version && camera.every((value, k) => value === seen.camera[k])) return;
    passDoubles(matrix, CAMERA.view_projection);
    passDoubles(from, CAMERA.eye);
    passDoubles(units, CAMERA.units);
    allocated(method, core.ib_list_update(list, buffer.open(method), exchange));
    this.#seen = { camera, version };
  }

  /** A view of the buffer index of each kept record. */
  indices() {
    const start = core.ib_list_indices(this.#store.open('DrawList.indices')) / 4;
    return lend(heap.u32.subarray(start, start + this.#store.count), this);
  }

  /**
   * One level of detail, as a source. It is the same object every time.
   * @param {number} level
   */
  level(level) {
    const method = 'DrawList.level';
    this.#store.open(method);
    return this.#levels[checkIndex(method, 'level', level, this.#levels.length)];
  }

  /** Frees the memory at once. The buffer is not affected. */
  dispose() {
    this.#store.lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
