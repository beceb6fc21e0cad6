/** @import { Intersection, Raycaster } from 'three' */
/** @import { Grouper } from '../../for-adapters.js' */
/** @import { CellGrid } from '../../index.js' */
/** @import { Drawing } from '../drawing/drawing.js' */
export class GridContent {
    /**
     * @param {string} name of the class
     * @param {CellGrid} grid
     * @param {Grouper} grouper
     */
    constructor(name: string, grid: CellGrid, grouper: Grouper);
    indexed: boolean;
    interleaved: boolean;
    farFirst: boolean;
    dependsOnEye: boolean;
    cullsOnlyByFrustum: boolean;
    perInstance: {};
    levels: {
        count: number;
        fades: boolean;
        byError: boolean;
    };
    pixelError: number;
    /** How far a cell's meshes may go past it: the margin, and what the geometries stick out. */
    overhang: number;
    name: string;
    records: {
        stride: number;
        attributes: import("../../core/layout.js").AttributeInfo[];
    };
    margin: number;
    grid: CellGrid;
    cells: import("../../grid/cell-grid.js").Grid;
    grouper: Grouper;
    mirrored: boolean;
    // @ts-ignore
    get alive(): boolean;
    /** @param {string} method */
    check(method: string): void;
    // @ts-ignore
    get parts(): Part[];
    // @ts-ignore
    get batches(): import("../drawing/batch.js").Batch[];
    // @ts-ignore
    get version(): number;
    rulesFor(): number;
    follow(): this;
    /**
     * Around the meshes of a block of cells.
     * @param {{min: number[], size: number[]} | null} block
     */
    boxAround(block: {
        min: number[];
        size: number[];
    } | null): Box3;
    measure(): Box3;
    knownBox(): Box3 | undefined;
    newSelection(): GridSelection;
    /**
     * @param {Drawing} drawing
     * @param {Raycaster} raycaster
     * @param {Intersection[]} hits
     */
    intersect(drawing: Drawing, raycaster: Raycaster, hits: Intersection[]): void;
    dispose(): void;
    #private;
}
import type { CellGrid } from '../../index.js';
import type { Grouper } from '../../for-adapters.js';
import { Part } from '../drawing/part.js';
import { Box3 } from 'three';
import { GridSelection } from './grid-selection.js';
import type { Drawing } from '../drawing/drawing.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
