/** What a cull keeps of a buffer: one list of indices, in which each batch has one or more ranges. */
export class ListSelection {
    /** @param {BufferContent} content */
    constructor(content: BufferContent);
    /**
     * @param {ListCamera} camera
     * @param {boolean} isShadow
     * @param {boolean} frozen
     */
    select(camera: ListCamera, isShadow: boolean, frozen: boolean): void;
    /** @param {Draw} draw */
    spanOf({ batch: { part, number }, variant: { indexing, fading } }: Draw): {
        records: import("../../index.js").InstanceBuffer<string>;
        indices: DrawList;
        ranges: RangeTable | undefined;
        fades: ListFades | undefined;
        first: number;
        count: number;
    };
    /** @param {(index: number, level: number) => void} visit is told of each level that an instance shows */
    forEachShown(visit: (index: number, level: number) => void): void;
    dispose(): void;
    #private;
}
import type { ListCamera } from '../../for-adapters.js';
import type { Draw } from '../drawing/draw.js';
import { DrawList } from '../../index.js';
import type { RangeTable } from '../../for-adapters.js';
import { ListFades } from '../../for-adapters.js';
import type { BufferContent } from '../drawing/buffer-content.js';
