export class AnyView {
    /** @param {Drawing} drawing */
    constructor(drawing: Drawing);
    /** @type {Camera | undefined} */
    camera: Camera | undefined;
    usedAt: number;
    /** False while its matrices are not finite, as under a canvas of no size. */
    usable: boolean;
    /** Rises whenever its batches may have changed. */
    revision: number;
    /**
     * What a renderer keeps for each of its sources.
     * @type {Map<Source, {dispose(): void}>}
     */
    uploads: Map<Source, {
        dispose(): void;
    }>;
    /**
     * Whether it was culled for just this, though perhaps before the buffer or grid changed.
     * @param {Camera} camera
     * @param {Camera} lodCamera
     */
    shows(camera: Camera, lodCamera: Camera): boolean;
    /**
     * @param {Camera} camera
     * @param {Camera} lodCamera another camera, if this is a shadow's view or encloses several
     * @param {Matrix4} [viewProjection] if it is not the camera's own
     */
    cull(camera: Camera, lodCamera: Camera, viewProjection?: Matrix4): void;
    /** Stale indices would draw the wrong instances, so any edit culls again with the same view. */
    catchUp(): View;
    dispose(): void;
    #private;
}
/**
 * The instances of one draw: so many of `indices` from `first`, or without those, of the records.
 */
export type Batch = {
    records: Source;
    indices?: Source;
    first: number;
    count: number;
};
/**
 * What each subclass has.
 */
export type Selector = {
    /**
     * of the buffer or grid
     */
    version: number;
    /**
     * whether `select` would now go by the same
     */
    hasRules: (isShadow: boolean) => boolean;
    select: (camera: ListCamera, isShadow: boolean) => void;
    /**
     * with the same camera and rules
     */
    selectAgain: () => void;
    batchOf: (part: Part) => Batch | undefined;
    dispose: () => void;
};
export type View = AnyView & Selector;
import type { Camera } from 'three';
import type { Source } from '../instances/for-adapters.js';
import type { Matrix4 } from 'three';
import type { Drawing } from './drawing.js';
import type { ListCamera } from '../instances/for-adapters.js';
import type { Part } from './part.js';
