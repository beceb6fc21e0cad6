/** @import { ListCamera } from '../../instances/for-adapters.js' */
/** @import { Part } from '../part.js' */
/** @import { GridDrawing } from './drawing.js' */
/** A view of a grid: a group of records for each key, which follows the camera and the edits. */
export class GridView extends AnyView {
    /** @param {GridDrawing} drawing */
    constructor(drawing: GridDrawing);
    // @ts-ignore
    get version(): number;
    hasRules(): boolean;
    /** @param {ListCamera} camera */
    select({ matrix, unbounded, occluders, occluderMatrix }: ListCamera): void;
    selectAgain(): void;
    /** @param {Part} part */
    batchOf({ kind }: Part): {
        records: import("../../core/source.js").StoreSource;
        first: number;
        count: number;
    } | undefined;
    #private;
}
import { AnyView } from '../view.js';
import type { ListCamera } from '../../instances/for-adapters.js';
import type { Part } from '../part.js';
import type { GridDrawing } from './drawing.js';
