export class ChangePoller {
    /**
     * @param {(kind: number) => PlacedPart[]} partsOf
     * @param {(kind: number) => void} onChange
     */
    constructor(partsOf: (kind: number) => PlacedPart[], onChange: (kind: number) => void);
    /** @type {(PlacedPart | undefined)[]} by their numbers in the range tables */
    parts: (PlacedPart | undefined)[];
    /** Counts the polls. */
    round: number;
    partsOf: (kind: number) => PlacedPart[];
    /** @param {RangeTable} table just built */
    noteTable(table: RangeTable): void;
    /** @param {boolean} forRender and not for a ray, say */
    poll(forRender: boolean): void;
    #private;
}
import type { PlacedPart } from './model-batch.js';
import type { RangeTable } from '../../for-adapters.js';
