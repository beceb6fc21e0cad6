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
 * @param {PickQuery} query checked already
 */
export function pickAll(method: string, store: Store, query: PickQuery): Uint32Array<ArrayBuffer>;
/** @import { Store } from '../core/store.js' */
/** @typedef {{maxDistance?: number, layerMask?: number}} RayOptions */
/** The box around a buffer's instances, measured again only after a change. */
export class BoundsCache {
    /**
     * @param {string} method
     * @param {Store} store
     * @param {number[]} mesh
     */
    get(method: string, store: Store, mesh: number[]): {
        min: number[];
        max: number[];
    } | null;
    #private;
}
export type PickQuery = {
    ray: number[];
    mesh: number[];
    maxDistance: number;
    layerMask: number;
};
export type RayOptions = {
    maxDistance?: number;
    layerMask?: number;
};
import type { Store } from '../core/store.js';
