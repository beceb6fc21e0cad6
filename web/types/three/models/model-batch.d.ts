/** @import { Material, Mesh } from 'three' */
/** @import { Part } from '../drawing/part.js' */
/** @import { GeometryPool, PoolEntry } from './geometry-pool.js' */
/**
 * One part with one material: all of its geometry, or one of its groups.
 * @typedef {object} Piece
 * @property {PlacedPart} placed
 * @property {number} slot in the part's array of materials, if it has one
 * @property {number} start in the geometry's own indices or vertices
 * @property {number} count
 * @property {ModelBatch} batch
 * @property {boolean} tinted
 * @property {number} poseTexel
 * @property {PoolEntry | undefined} entry
 */
/** A part as it was when it was sorted into batches. */
export class PlacedPart {
    /** @param {Part} part */
    constructor(part: Part);
    /** The round of polling that last looked at it. */
    polledAt: number;
    part: Part;
    appearance: import("../drawing/part.js").Appearance;
    revision: number;
    watcher: import("../drawing/geometry-watcher.js").GeometryWatcher;
    material: Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[];
    castShadow: boolean | undefined;
    receiveShadow: boolean | undefined;
    renderOrder: number | undefined;
    layerMask: number | undefined;
    customDepthMaterial: Material<import("three").MaterialEventMap> | undefined;
    customDistanceMaterial: Material<import("three").MaterialEventMap> | undefined;
    /** Whether the caller has changed nothing since. */
    holds(): boolean;
    // @ts-ignore
    get stateKey(): string;
    /** @param {PlacedPart} other */
    isDrawnLike(other: PlacedPart): boolean;
    #private;
}
export class ModelBatch extends Batch {
    /**
     * @param {Part} part
     * @param {Material} material
     * @param {{number: number, layout: string | undefined, onDrawn: () => void}} description
     */
    constructor(part: Part, material: Material, { number, layout, onDrawn }: {
        number: number;
        layout: string | undefined;
        onDrawn: () => void;
    });
    /** @type {Set<Piece>} */
    pieces: Set<Piece>;
    /** @type {GeometryPool | undefined} from when it first has two pieces, if its geometries can be in one */
    pool: GeometryPool | undefined;
    readPose: typeof readPose;
    layout: string | undefined;
    noteDrawn: (device: object) => void;
    // @ts-ignore
    get material(): Material<import("three").MaterialEventMap>;
    followVertices(): import("../drawing/batch.js").Vertices | GeometryPool;
    /**
     * @param {Piece} piece
     * @param {1 | -1} change whether it comes or goes
     */
    count(piece: Piece, change: 1 | -1): void;
    /** Works out what its draws need to know, once its pieces have changed. */
    summarise(): void;
    #private;
}
/**
 * One part with one material: all of its geometry, or one of its groups.
 */
export type Piece = {
    placed: PlacedPart;
    /**
     * in the part's array of materials, if it has one
     */
    slot: number;
    /**
     * in the geometry's own indices or vertices
     */
    start: number;
    count: number;
    batch: ModelBatch;
    tinted: boolean;
    poseTexel: number;
    entry: PoolEntry | undefined;
};
import type { Part } from '../drawing/part.js';
import type { Material } from 'three';
import { Batch } from '../drawing/batch.js';
import type { GeometryPool } from './geometry-pool.js';
import { readPose } from '../shading/pose.js';
import type { PoolEntry } from './geometry-pool.js';
