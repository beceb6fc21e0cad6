/** The parts of every kind. It lives in JavaScript, and the core gets a copy after each change. */
export class PartList {
    /** @param {{address: number}} block */
    static "__#private@#free"(block: {
        address: number;
    }): void;
    /** @param {boolean} byKind if not, the parts of kind 0 serve all */
    constructor(byKind: boolean);
    /** For each part, its first vertex or index and their count. The core has no use for these. */
    vertexSpans: Uint32Array<ArrayBuffer>;
    batchCount: number;
    /**
     * Adds a part ahead of its kind's others, and returns its number.
     * @param {number} kind
     * @param {{level: number, batch: number, tag: number, start: number, count: number}} part
     */
    add(kind: number, { level, batch, tag, start, count }: {
        level: number;
        batch: number;
        tag: number;
        start: number;
        count: number;
    }): number;
    /**
     * Returns the numbers of the parts that it had.
     * @param {number} kind
     */
    removeKind(kind: number): number[];
    /**
     * Puts a `part_list` in the exchange.
     * @param {string} method
     */
    pass(method: string): number;
    dispose(): void;
    #private;
}
/** A source whose records are ranges: the first index, the count, the part and its tag. */
export class RangeTable extends StoreSource<string> {
    /**
     * @param {string} method
     * @param {PartList} parts
     */
    constructor(method: string, parts: PartList);
    parts: PartList;
    /**
     * @param {string} method
     * @param {DrawList} list just updated
     */
    build(method: string, list: DrawList): void;
    /**
     * @param {number} batch
     * @param {boolean} fading whether these are the ranges of its fading instances
     */
    spanOf(batch: number, fading: boolean): {
        first: number;
        count: number;
    };
    /** A view of the ranges, which the heap's growth ends. */
    words(): Uint32Array<ArrayBuffer>;
    dispose(): void;
    #private;
}
import { StoreSource } from '../core/source.js';
import type { DrawList } from './draw-list.js';
