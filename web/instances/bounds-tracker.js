import { checkStatus, core, exchange, heap, readDoubles } from '../core/core.js';
import { IB_KEPT_BOUNDS } from '../generated/boundary.js';
import { sameMeshes, withQueryMeshes } from './mesh-bounds.js';

/** @import { Store } from '../core/store.js' */
/** @import { Meshes } from './mesh-bounds.js' */

/** Measures one buffer again and again, each time starting from the last answer. */
export class BoundsTracker {
  /**
   * `state` is the core's `ib_kept_bounds`.
   * @type {{meshes: Meshes, layerMask: number, end: number, placementVersion: number, state: Uint8Array, box: number[] | null} | undefined}
   */
  #last;

  /**
   * Six numbers, which the caller must not change; or null if no instance counts.
   * @param {string} method
   * @param {Store} store
   * @param {Meshes} meshes
   * @param {number} layerMask
   * @param {number} [limit] only instances below this index count
   */
  measure(method, store, meshes, layerMask, limit = Infinity) {
    const { placementVersion } = store;
    const end = Math.min(limit, 2 ** 32 - 1);
    let last = this.#last;
    if (last?.layerMask !== layerMask || last.end !== end || !sameMeshes(last.meshes, meshes))
      last = undefined;
    if (last?.placementVersion !== placementVersion) {
      heap.u8.set(last?.state ?? new Uint8Array(IB_KEPT_BOUNDS.bytes), exchange);
      const status = withQueryMeshes(method, store, meshes, (boxes) =>
        core.ib_bounds_update(store.open(method), boxes, layerMask, end, exchange),
      );
      const box = checkStatus(method, status)
        ? readDoubles(exchange + IB_KEPT_BOUNDS.box, 6)
        : null;
      const state = heap.u8.slice(exchange, exchange + IB_KEPT_BOUNDS.bytes);
      last = this.#last = { meshes, layerMask, end, placementVersion, state, box };
    }
    return last.box;
  }
}
