export class Catalog {
    /** @param {boolean} byKind if not, kind 0 serves all instances */
    constructor(byKind: boolean);
    /** @type {ModelBatch[]} replaced, never changed */
    batches: ModelBatch[];
    poses: PoseTable;
    hasLinesOrPoints: boolean;
    /** @type {(KindLevels | undefined)[]} up to the last kind that has had thresholds of its own */
    ownLevels: (KindLevels | undefined)[];
    /** Rises when a kind gets another model. */
    figuresVersion: number;
    byKind: boolean;
    /** Counts one more model that draws it. */
    acquire(): this;
    /**
     * The first of these kinds that was given neither a model nor `null`, if there is one.
     * @param {Uint16Array} kinds
     */
    firstUnknown(kinds: Uint16Array): number | undefined;
    /** @param {number} kind */
    partsOf(kind: number): Part[];
    /** @param {number} kind */
    figureOf(kind: number): Figure | undefined;
    allParts(): Part[];
    /**
     * It takes effect when it is next followed.
     * @param {number} kind
     * @param {{parts: Part[], ownLevels?: KindLevels, figure?: Figure}} model
     */
    setKind(kind: number, { parts, ownLevels, figure }: {
        parts: Part[];
        ownLevels?: KindLevels;
        figure?: Figure;
    }): void;
    /**
     * @param {Pass | undefined} pass
     * @param {object} asker
     */
    follow(pass: Pass | undefined, asker: object): number;
    /** @param {number} margin */
    meshesWith(margin: number): {
        numbers: number[];
        byKind: boolean;
    };
    /**
     * @param {string} method
     * @param {DrawList} list just updated
     * @param {RangeTable} [table] from the last time
     */
    listRanges(method: string, list: DrawList, table?: RangeTable): RangeTable;
    dispose(): void;
    #private;
}
export type Kind = {
    parts: Part[];
    placed: PlacedPart[];
    pieces: Piece[];
};
import { ModelBatch } from './model-batch.js';
import { PoseTable } from './pose-table.js';
import type { KindLevels } from '../../for-adapters.js';
import type { Part } from '../drawing/part.js';
import type { Figure } from '../animation/figure.js';
import type { Pass } from '../drawing/drawing.js';
import type { DrawList } from '../../index.js';
import { RangeTable } from '../../for-adapters.js';
import { PlacedPart } from './model-batch.js';
import type { Piece } from './model-batch.js';
