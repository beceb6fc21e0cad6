/** What a cull keeps of a buffer: one list of indices, in which each batch has one or more ranges. */
export class ListSelection {
    /** @param {BufferContent} content */
    constructor(content: BufferContent);
    list: DrawList;
    /**
     * @param {ListCamera} camera
     * @param {boolean} isShadow
     * @param {boolean} frozen
     */
    select(camera: ListCamera, isShadow: boolean, frozen: boolean): void;
    /**
     * @param {Batch} batch
     * @param {boolean} asRanges
     */
    spanOf({ part, number }: Batch, asRanges: boolean): {
        records: import("../../index.js").InstanceBuffer<string>;
        indices: DrawList;
        ranges: RangeTable | undefined;
        first: number;
        count: number;
    };
    dispose(): void;
    #private;
}
import { DrawList } from '../../index.js';
import type { ListCamera } from '../../for-adapters.js';
import type { Batch } from '../drawing/batch.js';
import type { RangeTable } from '../../for-adapters.js';
import type { BufferContent } from '../drawing/buffer-content.js';
