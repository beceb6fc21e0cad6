/**
 * An update with all its inputs given, and checked already.
 * @type {(method: string, list: DrawList, selecting: Selecting) => void}
 */
export let select: (method: string, list: DrawList, selecting: Selecting) => void;
/**
 * If the buffer has changed since the list's last update, repeats that update.
 * @type {(method: string, list: DrawList) => void}
 */
export let catchUpWithBuffer: (method: string, list: DrawList) => void;
/** @type {(list: DrawList) => number} */
export let addressOf: (list: DrawList) => number;
/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
export class DrawList extends StoreSource<string> {
    /**
     * @param {InstanceBuffer} instances
     * @param {MeshBounds} meshBounds
     * @param {ListOptions} [options]
     */
    constructor(instances: InstanceBuffer, meshBounds: MeshBounds, options?: ListOptions);
    /** The buffer that it selects from. */
    get instances(): InstanceBuffer<string>;
    /** Whether its records are copies of the buffer's, or their indices. */
    get output(): Output;
    /** @param {LevelStarts} value */
    set lod(value: LevelStarts);
    /**
     * Where each level but the first starts, or an array of those for each kind. A new one must make as
     * many levels.
     * @returns {readonly number[]}
     */
    get lod(): readonly number[];
    /** @param {LevelStarts} value */
    set lodSizes(value: LevelStarts);
    /**
     * The same by size on screen. Setting either empties the other.
     * @returns {readonly number[]}
     */
    get lodSizes(): readonly number[];
    set maxDistance(value: number);
    get maxDistance(): number;
    set minSize(value: number);
    get minSize(): number;
    set hysteresis(value: number);
    get hysteresis(): number;
    set sort(value: Sort);
    /** @returns {Sort} */
    get sort(): Sort;
    set layerMask(value: number);
    get layerMask(): number;
    /**
     * Culls again only if the arguments, the settings, the occluders or the instances' places, layers or
     * kinds have changed.
     * @param {Matrix} viewProjection
     * @param {Vector} [eye] needed for distances, and for sizes under perspective
     * @param {UpdateOptions | Occluders} [options] `lodView` is the view whose sizes count, if it is another
     */
    update(viewProjection: Matrix, eye?: Vector, options?: UpdateOptions | Occluders): void;
    /** A view of each kept instance's index in the buffer. */
    indices(): Uint32Array<ArrayBuffer>;
    /**
     * One level of detail, or one kind within it, as a source. It is the same object every time.
     * @param {number} level
     * @param {number} [kind]
     */
    level(level: number, kind?: number): Level;
    /** Frees the memory at once. The buffer is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type Output = "records" | "indices";
export type ListOptions = ListSettings & {
    output?: Output;
};
export type UpdateOptions = {
    lodView?: Matrix;
    occluders?: Occluders | null;
};
/**
 * All that an update depends on, but for the buffer. None of it is changed afterwards.
 */
export type Selecting = {
    settings: CheckedSettings;
    meshes: Meshes;
    camera: ListCamera;
    /**
     * in place of the settings' thresholds
     */
    kindLevels?: KindLevels[] | undefined;
    /**
     * instances from this index on are passed over
     */
    limit?: number | undefined;
    /**
     * whether kinds stay mixed within a level, and so have no ranges
     */
    interleaved?: boolean | undefined;
};
import { StoreSource } from '../core/source.js';
import type { InstanceBuffer } from './instance-buffer.js';
import type { LevelStarts } from './list-settings.js';
import type { Sort } from './list-settings.js';
import type { Matrix } from '../core/check.js';
import type { Vector } from '../core/check.js';
import { Occluders } from './occluders.js';
import { Level } from './level.js';
import type { MeshBounds } from './mesh-bounds.js';
import type { ListSettings } from './list-settings.js';
import type { CheckedSettings } from './list-settings.js';
import type { Meshes } from './mesh-bounds.js';
import type { ListCamera } from './list-camera.js';
import type { KindLevels } from './kind-levels.js';
