import { core, exchange, heap, readDoubles } from '../core/core.js';
import { MEASURED_BOUNDS, MESH_BOUNDS } from '../generated/boundary.js';
import { freeing, lendMeshes, sameMeshes } from './mesh-bounds.js';

/** @import { Store } from '../core/store.js' */
/** @import { Meshes } from './mesh-bounds.js' */

/** Measures one buffer again and again, each time starting from the last answer. */
export class BoundsTracker {
  /**
   * With the core's `measured_bounds`.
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
      const at = exchange + MESH_BOUNDS.bytes;
      heap.u8.set(last?.state ?? new Uint8Array(MEASURED_BOUNDS.bytes), at);
      const found = freeing(
        lendMeshes(method, store, meshes, 0),
        core.ib_buffer_bounds(store.open(method), exchange, layerMask, end, at),
      );
      const state = heap.u8.slice(at, at + MEASURED_BOUNDS.bytes);
      const box = found ? readDoubles(at + MEASURED_BOUNDS.box, 6) : null;
      last = this.#last = { meshes, layerMask, end, placementVersion, state, box };
    }
    return last.box;
  }
}
