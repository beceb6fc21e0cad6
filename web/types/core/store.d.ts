/**
 * @template {object} T
 * @param {T} view
 * @param {object} owner
 */
export function lend<T extends object>(view: T, owner: object): T;
/**
 * What each view handed out is a window on. It also keeps that from being collected.
 * @type {WeakMap<object, object>}
 */
export const viewOwners: WeakMap<object, object>;
/** Hands out one view again and again, for as long as it is right. */
export class ViewCache {
    /**
     * @param {object} owner
     * @param {number} start in floats from the start of the heap
     * @param {number} length
     */
    get(owner: object, start: number, length: number): Float32Array<ArrayBuffer>;
    #private;
}
/** Reads a `record_store` in place. */
export class Store {
    /**
     * @param {number} address
     * @param {Lifetime} lifetime
     */
    constructor(address: number, lifetime: Lifetime);
    lifetime: Lifetime;
    /** In floats. */
    stride: number;
    /**
     * Returns itself, unless its owner has been disposed.
     * @param {string} method
     */
    checked(method: string): this;
    /**
     * The address, for one call into the core. There is no other way to it, because the core may
     * read the version, after which every block needs a new stamp.
     * @param {string} method
     */
    open(method: string): number;
    get version(): number;
    /** Rises with the version, but not for colours and attributes, which no cull or query reads. */
    get placementVersion(): number;
    /**
     * Rises with `placementVersion`, but not for plain moves. While it stays, no instance has come, gone,
     * changed its layers or kind, or become invalid or mirrored.
     */
    get membershipVersion(): number;
    get count(): number;
    get capacity(): number;
    /** Where the records start in `heap.f32`. */
    get start(): number;
    /** Where the count is in `heap.u32`. */
    get countAt(): number;
    /**
     * Marks a record as changed, as `changes_mark_one` does in the core.
     * @param {number} index
     */
    touch(index: number): void;
    /**
     * The same for a change that the spatial index must follow, as `changes_mark_moved` does.
     * @param {number} index
     */
    touchMoved(index: number): void;
    /**
     * The same for a plain move: one that makes the record neither invalid nor mirrored.
     * @param {number} index
     */
    touchMovedPlainly(index: number): void;
    /**
     * The same for a change that culls and queries see, but that the index need not follow.
     * @param {number} index
     */
    touchPlaced(index: number): void;
    /**
     * Whether a record surely needs no further mark, being in a block that is all marked as moved.
     * @param {number} index
     */
    isAllMoved(index: number): boolean;
    /**
     * The changed ranges among `count` records from `first`, counted from `first`.
     * @param {number} version
     * @param {number} first
     * @param {number} count
     */
    changes(version: number, first: number, count: number): Uint32Array<ArrayBuffer>;
    #private;
}
import type { Lifetime } from './lifetime.js';
