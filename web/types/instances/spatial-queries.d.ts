/**
 * @param {string} method
 * @param {Store} store
 * @param {unknown} origin
 * @param {unknown} direction
 * @param {unknown} meshBounds
 * @param {RayOptions} options
 */
export function pickNearest(method: string, store: Store, origin: unknown, direction: unknown, meshBounds: unknown, options: RayOptions): {
    index: number;
    distance: number;
} | null;
/**
 * The indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {Store} store
 * @param {number[]} query a checked ray, box and distance
 * @param {number} layerMask
 */
export function pickAll(method: string, store: Store, query: number[], layerMask: number): Uint32Array<ArrayBuffer>;
/** The box around a buffer's instances, measured again only after a change. */
export class BoundsCache {
    /**
     * @param {Store} store
     * @param {number[]} mesh
     */
    get(store: Store, mesh: number[]): {
        min: number[];
        max: number[];
    } | null;
    #private;
}
export type RayOptions = {
    maxDistance?: number;
    layerMask?: number;
};
import type { Store } from '../core/store.js';
