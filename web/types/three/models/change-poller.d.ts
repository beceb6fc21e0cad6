export class ChangePoller {
    /**
     * @param {(kind: number) => PlacedPart[]} partsOf
     * @param {(kind: number) => void} onChange
     */
    constructor(partsOf: (kind: number) => PlacedPart[], onChange: (kind: number) => void);
    /** Counts the polls. */
    round: number;
    /**
     * @param {number} number
     * @param {PlacedPart | undefined} placed nothing if the part has gone
     */
    setPart(number: number, placed: PlacedPart | undefined): void;
    /** @param {RangeTable} table just built */
    noteTable(table: RangeTable): void;
    /** @param {boolean} forRender and not for a ray, say */
    poll(forRender: boolean): void;
    #private;
}
import type { PlacedPart } from './model-batch.js';
import type { RangeTable } from '../../for-adapters.js';
