/** A view of a buffer: one list of indices, in which each part has a range. */
export class ListView extends AnyView {
    /** @param {InstanceDrawing} drawing */
    constructor(drawing: InstanceDrawing);
    // @ts-ignore
    get version(): number;
    /** @param {boolean} isShadow */
    hasRules(isShadow: boolean): boolean;
    /**
     * @param {ListCamera} camera
     * @param {boolean} isShadow
     */
    select(camera: ListCamera, isShadow: boolean): void;
    selectAgain(): void;
    /** @param {Part} part */
    batchOf({ level, kind }: Part): {
        records: import("../index.js").InstanceBuffer;
        indices: DrawList;
        first: number;
        count: number;
    };
    #private;
}
import { AnyView } from './view.js';
import type { ListCamera } from '../instances/for-adapters.js';
import type { Part } from './part.js';
import { DrawList } from '../index.js';
import type { InstanceDrawing } from './instance-drawing.js';
