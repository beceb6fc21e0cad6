/** @import { BufferGeometry, Material } from 'three' */
/** @import { PoseTraits, Variant } from '../shading/language.js' */
/** @import { Source } from '../../for-adapters.js' */
/** @import { Part } from './part.js' */
/**
 * The vertices that a draw binds: a proxy of one geometry, or a pool of many.
 * @typedef {{geometry: BufferGeometry, layoutRevision: number, instancedAttributes?: Source}} Vertices
 */
/** What one draw draws: here one material of one part. A model's batches can hold many parts. */
export class Batch {
    /**
     * @param {Part} part
     * @param {number} slot in the part's array of materials, if it has one
     */
    constructor(part: Part, slot: number);
    /** Whether it has several parts or groups, and so needs a range table. */
    hasMany: boolean;
    /** Its number in its model's range table. */
    number: number;
    /** Where its part is in its model's table of poses. */
    poseTexel: number;
    /** @type {PoseTraits | undefined} */
    poseTraits: PoseTraits | undefined;
    /** @type {Variant['readPose']} a model's batches bring it, so that a program without one does not download it */
    readPose: Variant["readPose"];
    /** @type {Variant['tinted']} */
    tinted: Variant["tinted"];
    /** Whether a part of it is ever mirrored within its model. */
    mirrored: boolean;
    /** Rises when any of the above changes. */
    revision: number;
    /** @type {((device: object) => void) | undefined} called whenever it is about to be drawn */
    noteDrawn: ((device: object) => void) | undefined;
    part: Part;
    slot: number;
    /** @returns {Material | undefined} */
    // @ts-ignore
    get material(): Material | undefined;
    /** @returns {Vertices} */
    followVertices(): Vertices;
    dispose(): void;
    #private;
}
/** The batches of a few parts, each drawn by itself: a mesh's levels, or a grid's meshes. */
export class PartBatches {
    /**
     * It is replaced, never changed.
     * @type {Batch[]}
     */
    batches: Batch[];
    /** @type {Part[]} */
    parts: Part[];
    /**
     * Replaces the parts. The batches of parts that remain are kept; the others are disposed of.
     * @param {Part[]} parts
     */
    setParts(parts: Part[]): void;
    /** Catches up with the caller's geometries and materials, and returns whether a box has changed. */
    follow(): boolean;
    dispose(): void;
    #private;
}
/**
 * The vertices that a draw binds: a proxy of one geometry, or a pool of many.
 */
export type Vertices = {
    geometry: BufferGeometry;
    layoutRevision: number;
    instancedAttributes?: Source;
};
import type { PoseTraits } from '../shading/language.js';
import type { Variant } from '../shading/language.js';
import type { Part } from './part.js';
import type { Material } from 'three';
import type { BufferGeometry } from 'three';
import type { Source } from '../../for-adapters.js';
