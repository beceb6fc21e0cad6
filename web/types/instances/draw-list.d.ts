/**
 * For a list whose buffer lies under a scaled parent: what a unit along each axis counts for.
 * @type {(list: DrawList, units: number[]) => void}
 */
export let setDistanceUnits: (list: DrawList, units: number[]) => void;
/**
 * If the buffer has changed since the list's last update, repeats that update.
 * @type {(method: string, list: DrawList) => void}
 */
export let catchUpWithBuffer: (method: string, list: DrawList) => void;
/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
export class DrawList extends StoreSource {
    /**
     * @param {InstanceBuffer} instances
     * @param {Box} meshBounds
     * @param {ListOptions} [options]
     */
    constructor(instances: InstanceBuffer, meshBounds: Box, options?: ListOptions);
    /** The buffer that it selects from. */
    get instances(): InstanceBuffer;
    /** Whether its records are copies of the buffer's, or their indices. */
    get output(): Output;
    /** @param {ArrayLike<number>} distances */
    set lod(distances: ArrayLike<number>);
    /**
     * Where each level but the first starts. A new one must be as long.
     * @returns {readonly number[]}
     */
    get lod(): readonly number[];
    set maxDistance(maxDistance: number);
    get maxDistance(): number;
    set sort(sort: Sort);
    /** @returns {Sort} */
    get sort(): Sort;
    set layerMask(mask: number);
    get layerMask(): number;
    /**
     * Does no work if the arguments, the settings and the buffer are as they were.
     * @param {Matrix} viewProjection
     * @param {Vector} [eye] needed with `lod` or `maxDistance`
     */
    update(viewProjection: Matrix, eye?: Vector): void;
    /** A view of each kept instance's index in the buffer. */
    indices(): Uint32Array<ArrayBuffer>;
    /**
     * One level of detail, as a source. It is the same object every time.
     * @param {number} level
     */
    level(level: number): Level;
    /** Frees the memory at once. The buffer is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type Output = "records" | "indices";
export type ListOptions = ListSettings & {
    output?: Output;
};
/**
 * All that an update depends on, but for the buffer.
 */
export type View = {
    settings: CheckedSettings;
    matrix: number[];
    eye: number[];
    units: number[];
};
import { StoreSource } from '../core/source.js';
import type { InstanceBuffer } from './instance-buffer.js';
import type { Sort } from './list-settings.js';
import type { Matrix } from '../core/check.js';
import type { Vector } from '../core/check.js';
import { Level } from './level.js';
import type { Box } from '../core/check.js';
import type { ListSettings } from './list-settings.js';
import type { CheckedSettings } from './list-settings.js';
