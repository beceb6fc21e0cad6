/** Questions about where a buffer's instances are. */
import { checkBox, checkDistance, checkLayers, checkRay, checkRecord } from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles, readDoubles } from '../core/core.js';

/** @import { Store } from '../core/store.js' */

/** @typedef {{maxDistance?: number, layerMask?: number}} RayOptions */

/** The core's `pick_query` is a ray, a box and a distance. */
const PICK_QUERY_BYTES = 13 * 8;
const PICK_OUT_OF_MEMORY = -2;

/** The box around a buffer's instances, measured again only after a change. */
export class BoundsCache {
  #version = -1;
  /** @type {number[]} */
  #mesh = [];
  /** @type {number[] | null} */
  #bounds = null;

  /**
   * @param {Store} store
   * @param {number[]} mesh
   */
  get(store, mesh) {
    if (store.version !== this.#version || mesh.some((value, k) => value !== this.#mesh[k])) {
      const found = core.ib_bounds(store.address, passDoubles(mesh), exchange + 48);
      this.#bounds = found ? readDoubles(exchange + 48, 6) : null;
      this.#version = store.version;
      this.#mesh = mesh;
    }
    return this.#bounds && { min: this.#bounds.slice(0, 3), max: this.#bounds.slice(3) };
  }
}

/**
 * @param {string} method
 * @param {Store} store
 * @param {unknown} origin
 * @param {unknown} direction
 * @param {unknown} meshBounds
 * @param {RayOptions} options
 */
export function pickNearest(method, store, origin, direction, meshBounds, options) {
  const keys = ['maxDistance', 'layerMask'];
  const { maxDistance = Infinity, layerMask = 255 } = checkRecord(method, 'options', options, keys);
  const query = checkRay(method, origin, direction).concat(
    checkBox(method, 'meshBounds', meshBounds),
    checkDistance(method, 'maxDistance', maxDistance),
  );
  checkLayers(method, 'layerMask', layerMask);
  const index = core.ib_pick(store.open(method).address, passDoubles(query), layerMask);
  allocated(method, index - PICK_OUT_OF_MEMORY);
  return index < 0 ? null : { index, distance: heap.f64[(exchange + PICK_QUERY_BYTES) / 8 - 1] };
}

/**
 * The indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {Store} store
 * @param {number[]} query a checked ray, box and distance
 * @param {number} layerMask
 */
export function pickAll(method, store, query, layerMask) {
  const out = exchange + PICK_QUERY_BYTES;
  allocated(
    method,
    core.ib_pick_all(store.open(method).address, passDoubles(query), layerMask, out),
  );
  const [address, count] = heap.u32.subarray(out / 4, out / 4 + 2);
  const indices = heap.u32.slice(address / 4, address / 4 + count);
  core.ib_heap_free(address);
  return indices;
}
