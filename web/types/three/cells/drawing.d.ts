/** @import { Intersection, Mesh, Raycaster } from 'three' */
/** @import { CellGrid, Occluders } from '../../index.js' */
/** @import { Grouper } from '../../instances/for-adapters.js' */
/** @import { DrawClass } from '../drawing.js' */
/** @import { View } from '../view.js' */
/** @typedef {{name: string, grid: CellGrid, grouper: Grouper, occluders: Occluders | null}} Description */
export class GridDrawing extends AnyDrawing {
    /**
     * @param {Mesh} owner
     * @param {DrawClass} DrawClass
     * @param {Description} description
     */
    constructor(owner: Mesh, DrawClass: DrawClass, { name, grid, grouper, occluders }: Description);
    /** How far a cell's meshes may go past it: the margin, and what the geometries stick out. */
    overhang: number;
    dependsOnEye: boolean;
    grid: CellGrid;
    cells: import("../../grid/cell-grid.js").Grid;
    grouper: Grouper;
    // @ts-ignore
    get subjectAlive(): boolean;
    /** @param {string} method */
    checkSubject(method: string): void;
    followShapes(): this;
    /**
     * Around the meshes of a block of cells.
     * @param {{min: number[], size: number[]} | null} block
     */
    boxAround(block: {
        min: number[];
        size: number[];
    } | null): Box3;
    measure(): Box3;
    updateSphere(): void;
    /** @returns {View} */
    newView(): View;
    /**
     * @param {Raycaster} raycaster
     * @param {Intersection[]} hits
     */
    intersect(raycaster: Raycaster, hits: Intersection[]): void;
    #private;
}
export type Description = {
    name: string;
    grid: CellGrid;
    grouper: Grouper;
    occluders: Occluders | null;
};
import { AnyDrawing } from '../drawing.js';
import type { CellGrid } from '../../index.js';
import type { Grouper } from '../../instances/for-adapters.js';
import { Box3 } from 'three';
import type { View } from '../view.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
import type { Mesh } from 'three';
import type { DrawClass } from '../drawing.js';
import type { Occluders } from '../../index.js';
