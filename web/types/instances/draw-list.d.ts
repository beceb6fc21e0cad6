/**
 * @param {DrawList} list
 * @param {number[]} units
 */
export function setDistanceUnits(list: DrawList, units: number[]): void;
/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {ListOptions} options
 */
export function checkListArguments(method: string, instances: InstanceBuffer, options: ListOptions): {
    levelEnds: number[];
    order: number;
    layerMask: number;
};
/** What one view sees of one InstanceBuffer: culled, split by level of detail, sorted and packed. */
export class DrawList extends StoreSource {
    /**
     * @param {InstanceBuffer} instances
     * @param {Box} meshBounds
     * @param {ListOptions} [options]
     */
    constructor(instances: InstanceBuffer, meshBounds: Box, options?: ListOptions);
    /**
     * Does no work if neither the arguments nor the buffer have changed.
     * @param {ArrayLike<number>} viewProjection
     * @param {ArrayLike<number>} [eye] needed with `lod` or `maxDistance`
     */
    update(viewProjection: ArrayLike<number>, eye?: ArrayLike<number>): void;
    /** A view of the buffer index of each kept record. */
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
export type ListOptions = {
    /**
     * ascending distances; level k starts at `lod[k - 1]`
     */
    lod?: ArrayLike<number> | undefined;
    maxDistance?: number | undefined;
    sort?: "none" | "front-to-back" | "back-to-front" | undefined;
    layerMask?: number | undefined;
};
import { InstanceBuffer } from './instance-buffer.js';
import { StoreSource } from '../core/source.js';
import { Level } from './level.js';
import type { Box } from '../core/check.js';
