/** @import { ListCamera } from '../../for-adapters.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { GridContent } from './grid-content.js' */
/** What a cull keeps of a grid: a group of records for each key, which follows the camera and the edits. */
export class GridSelection {
    /** @param {GridContent} content */
    constructor(content: GridContent);
    /** @param {ListCamera} camera */
    select(camera: ListCamera): void;
    /** @param {Draw} draw */
    spanOf({ batch }: Draw): {
        records: import("../../core/source.js").StoreSource<string>;
        first: number;
        count: number;
    } | undefined;
    dispose(): void;
    #private;
}
import type { ListCamera } from '../../for-adapters.js';
import type { Draw } from '../drawing/draw.js';
import type { GridContent } from './grid-content.js';
