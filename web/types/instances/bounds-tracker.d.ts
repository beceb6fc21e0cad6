/** @import { Store } from '../core/store.js' */
/** @import { Meshes } from './mesh-bounds.js' */
/** Measures one buffer again and again, each time starting from the last answer. */
export class BoundsTracker {
    /**
     * Six numbers, which the caller must not change; or null if no instance counts.
     * @param {string} method
     * @param {Store} store
     * @param {Meshes} meshes
     * @param {number} layerMask
     * @param {number} [limit] only instances below this index count
     */
    measure(method: string, store: Store, meshes: Meshes, layerMask: number, limit?: number): number[] | null;
    #private;
}
import type { Store } from '../core/store.js';
import type { Meshes } from './mesh-bounds.js';
