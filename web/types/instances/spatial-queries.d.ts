/**
 * Every instance whose box a ray meets, nearest first.
 * @param {string} method
 * @param {Store} store
 * @param {PickQuery} query checked already
 */
export function pickAll(method: string, store: Store, query: PickQuery): Hit[];
/**
 * The part of InstanceBuffer that asks where its instances are.
 * @template {string} [TColumn=string]
 * @extends {StoreSource<TColumn>}
 */
export class SpatialQueries<TColumn extends string = string> extends StoreSource<TColumn> {
    /**
     * The smallest box around the mesh box of every instance, or with `layerMask` of those that it
     * sees. Null if there is none.
     * @param {MeshBounds} meshBounds
     * @param {{layerMask?: number}} [options]
     * @returns {{min: number[], max: number[]} | null}
     */
    bounds(meshBounds: MeshBounds, options?: {
        layerMask?: number;
    }): {
        min: number[];
        max: number[];
    } | null;
    /**
     * The nearest oriented mesh box that the ray meets. The distance is in world units.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {MeshBounds} meshBounds
     * @param {RayOptions} [options]
     * @returns {Hit | null}
     */
    raycast(origin: Vector, direction: Vector, meshBounds: MeshBounds, options?: RayOptions): Hit | null;
    /**
     * Every such hit: nearest first, and ties by index.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {MeshBounds} meshBounds
     * @param {RayOptions} [options]
     */
    raycastAll(origin: Vector, direction: Vector, meshBounds: MeshBounds, options?: RayOptions): Hit[];
    /**
     * The ascending indices of what touches a closed box, whose sides may be infinite.
     * @param {Box} box
     * @param {QueryOptions} [options]
     */
    queryBox(box: Box, options?: QueryOptions): Uint32Array<ArrayBufferLike>;
    /**
     * The ascending indices of what touches a closed sphere.
     * @param {Vector} center
     * @param {number} radius
     * @param {QueryOptions} [options]
     */
    querySphere(center: Vector, radius: number, options?: QueryOptions): Uint32Array<ArrayBufferLike>;
    /**
     * The ascending indices of what a view sees. With `polygon`, which is x and y for each corner in
     * normalised device coordinates, only the spheres whose centres appear inside it, or the boxes
     * that touch it.
     * @param {Matrix} viewProjection
     * @param {QueryOptions & {polygon?: ArrayLike<number>}} [options]
     */
    queryFrustum(viewProjection: Matrix, options?: QueryOptions & {
        polygon?: ArrayLike<number>;
    }): Uint32Array<ArrayBufferLike>;
    /**
     * The indices of the instances whose positions are nearest: nearest first, and ties by index.
     * @param {Vector} point
     * @param {RayOptions & {count?: number}} [options]
     */
    nearest(point: Vector, options?: RayOptions & {
        count?: number;
    }): Uint32Array<ArrayBufferLike>;
    #private;
}
export type RayOptions = {
    maxDistance?: number;
    layerMask?: number;
};
export type Hit = {
    index: number;
    distance: number;
};
export type PickQuery = {
    ray: number[];
    meshes: Meshes;
    maxDistance: number;
    layerMask: number;
};
export type QueryOptions = {
    /**
     * makes an instance its sphere, and not just its position
     */
    meshBounds?: MeshBounds | undefined;
    /**
     * with `'box'`, an instance is its oriented mesh box instead
     */
    shape?: "box" | "sphere" | undefined;
    layerMask?: number | undefined;
};
import type { Store } from '../core/store.js';
import { StoreSource } from '../core/source.js';
import type { MeshBounds } from './mesh-bounds.js';
import type { Vector } from '../core/check.js';
import type { Box } from '../core/check.js';
import type { Matrix } from '../core/check.js';
import type { Meshes } from './mesh-bounds.js';
