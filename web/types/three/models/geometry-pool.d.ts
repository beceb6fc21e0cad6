/** @import { GeometryWatcher } from '../drawing/geometry-watcher.js' */
/**
 * One geometry's place in a pool.
 * @typedef {object} PoolEntry
 * @property {GeometryWatcher} watcher
 * @property {number} revision of the watcher, when it was copied
 * @property {number} firstVertex
 * @property {number} vertices
 * @property {number} firstIndex
 * @property {number} indices
 * @property {number} users
 */
/**
 * The same for geometries that can share a pool; nothing for one that cannot be in any.
 * @param {BufferGeometry} geometry
 */
export function layoutOf({ attributes, morphAttributes, index }: BufferGeometry): string | undefined;
/**
 * A quick test that two geometries have the same `layoutOf`, of which the second has one. It may be
 * false for some that do.
 * @param {any} one
 * @param {any} other
 */
export function haveOneLayout(one: any, other: any): boolean;
export class GeometryPool {
    /** It is replaced when it grows. */
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    layoutRevision: number;
    /** Whether most of it is left over from geometries that have gone. */
    // @ts-ignore
    get isWasteful(): boolean;
    /**
     * Makes room for a geometry, or finds it. The vertices are copied by the next `flush`.
     * @param {GeometryWatcher} watcher
     */
    acquire(watcher: GeometryWatcher): PoolEntry;
    /** @param {PoolEntry} entry */
    release(entry: PoolEntry): void;
    /**
     * three.js forgets an attribute's changed ranges once any renderer has sent them, so with a second
     * one the pool is sent whole.
     * @param {object} device
     */
    noteDrawn(device: object): void;
    flush(): void;
    dispose(): void;
    #private;
}
/**
 * One geometry's place in a pool.
 */
export type PoolEntry = {
    watcher: GeometryWatcher;
    /**
     * of the watcher, when it was copied
     */
    revision: number;
    firstVertex: number;
    vertices: number;
    firstIndex: number;
    indices: number;
    users: number;
};
import { BufferGeometry } from 'three';
import type { GeometryWatcher } from '../drawing/geometry-watcher.js';
