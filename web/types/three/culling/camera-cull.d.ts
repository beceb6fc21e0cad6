export class CameraCull {
    /** @param {Drawing} drawing */
    static ofEverything(drawing: Drawing): CameraCull;
    /** @param {Drawing} drawing */
    constructor(drawing: Drawing);
    /** @type {Camera | undefined} */
    camera: Camera | undefined;
    usedAt: number;
    /** Rises whenever its spans may have changed. */
    revision: number;
    selection: Selection;
    /**
     * Whether it was culled for just these matrices, though perhaps before the content changed.
     * @param {Camera} camera
     * @param {Camera} eye the camera that levels go by
     * @param {boolean} isShadow
     */
    isFor(camera: Camera, eye: Camera, isShadow: boolean): boolean;
    /**
     * Points it at a camera. It culls when it is next brought up to date.
     * @param {Camera} camera
     * @param {Camera} eye
     * @param {boolean} isShadow
     * @param {Matrix4} [viewProjection] if it is not the camera's own
     */
    aim(camera: Camera, eye: Camera, isShadow: boolean, viewProjection?: Matrix4): this;
    /**
     * Stale indices would draw the wrong instances, so after an edit it culls again with the same
     * camera. Returns itself, unless that camera shows nothing.
     * @param {boolean} [frozen] whether it keeps the settings that it was last culled with
     */
    upToDate(frozen?: boolean): this | undefined;
    /**
     * The GPU's copies of one of its selection's sources, which last as long as it does.
     * @param {Source} source
     * @param {(source: Source) => GpuCopies} make
     * @param {object} [key] if the source also has copies of another sort
     */
    copiesOf(source: Source, make: (source: Source) => GpuCopies, key?: object): GpuCopies;
    /** @param {object} key as `copiesOf` was given it */
    disposeCopiesOf(key: object): void;
    dispose(): void;
    #private;
}
/**
 * The instances of one draw: `count` from `first` of the ranges; without ranges, of the indices; and
 * without those, of the records.
 */
export type Span = {
    records: Source;
    indices?: Source;
    ranges?: RangeTable;
    fades?: Source;
    first: number;
    count: number;
};
/**
 * The instances or cells that a cull has kept.
 */
export type Selection = {
    select: (camera: ListCamera, isShadow: boolean, frozen: boolean) => void;
    spanOf: (draw: Draw) => Span | undefined;
    dispose: () => void;
};
export type GpuCopies = {
    on(target: any): any;
    dispose(): void;
};
import type { Camera } from 'three';
import { Matrix4 } from 'three';
import type { Source } from '../../for-adapters.js';
import type { Drawing } from '../drawing/drawing.js';
import type { RangeTable } from '../../for-adapters.js';
import type { ListCamera } from '../../for-adapters.js';
import type { Draw } from '../drawing/draw.js';
