/** Questions about where a buffer's instances are. */
import { checkBox, checkDistance, checkLayers, checkRay, checkRecord } from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles, readDoubles } from '../core/core.js';
import { ALL_LAYERS, BOX3, PICK_MISSED, PICK_QUERY, VECTOR } from '../generated/boundary.js';

/** @import { Store } from '../core/store.js' */

/** @typedef {{maxDistance?: number, layerMask?: number}} RayOptions */

/** The box around a buffer's instances, measured again only after a change. */
export class BoundsCache {
  #version = -1;
  /** @type {number[]} */
  #mesh = [];
  /** @type {number[] | null} */
  #bounds = null;

  /**
   * @param {string} method
   * @param {Store} store
   * @param {number[]} mesh
   */
  get(method, store, mesh) {
    const address = store.open(method);
    if (store.version !== this.#version || mesh.some((value, k) => value !== this.#mesh[k])) {
      const out = exchange + BOX3.bytes;
      this.#bounds = core.ib_bounds(address, passDoubles(mesh), out) ? readDoubles(out, 6) : null;
      this.#version = store.version;
      this.#mesh = mesh;
    }
    return this.#bounds && { min: this.#bounds.slice(0, 3), max: this.#bounds.slice(3) };
  }
}

/** @typedef {{ray: number[], mesh: number[], maxDistance: number, layerMask: number}} PickQuery */

/** @param {PickQuery} query */
function passPickQuery({ ray, mesh, maxDistance }) {
  passDoubles(ray, PICK_QUERY.ray);
  passDoubles(mesh, PICK_QUERY.mesh);
  heap.f64[(exchange + PICK_QUERY.distance) / 8] = maxDistance;
  return exchange;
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
  const { maxDistance = Infinity, layerMask = ALL_LAYERS } = checkRecord(
    method,
    'options',
    options,
    keys,
  );
  const query = {
    ray: checkRay(method, origin, direction),
    mesh: checkBox(method, 'meshBounds', meshBounds),
    maxDistance: checkDistance(method, 'maxDistance', maxDistance),
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
  const index = core.ib_pick(store.open(method), passPickQuery(query), layerMask);
  if (index === PICK_MISSED) return null;
  return { index, distance: heap.f64[(exchange + PICK_QUERY.distance) / 8] };
}

/**
 * The indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {Store} store
 * @param {PickQuery} query checked already
 */
export function pickAll(method, store, query) {
  const out = exchange + PICK_QUERY.bytes;
  allocated(
    method,
    core.ib_pick_all(store.open(method), passPickQuery(query), query.layerMask, out),
  );
  const address = heap.u32[(out + VECTOR.items) / 4];
  const count = heap.u32[(out + VECTOR.count) / 4];
  const indices = heap.u32.slice(address / 4, address / 4 + count);
  core.ib_heap_free(address);
  return indices;
}
