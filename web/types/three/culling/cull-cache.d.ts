export class CullCache {
    /** @param {Drawing} drawing */
    constructor(drawing: Drawing);
    /**
     * An up-to-date cull for whichever camera is drawing, or nothing if it shows nothing.
     * @param {number} frame anything that differs from one render to the next
     * @param {Camera} camera
     * @param {Camera} eye the camera that levels go by
     * @param {boolean} isShadow
     */
    for(frame: number, camera: Camera, eye: Camera, isShadow: boolean): CameraCull | undefined;
    /**
     * Culls now, for use while `autoUpdate` is off.
     * @param {Camera} camera
     * @param {Viewpoint[]} others
     */
    choose(camera: Camera, others: Viewpoint[]): void;
    /** @param {object} key as `CameraCull.copiesOf` was given it */
    disposeCopiesOf(key: object): void;
    dispose(): void;
    #private;
}
export type Viewpoint = [camera: Camera, eye: Camera, isShadow: boolean, viewProjection?: Matrix4];
import type { Camera } from 'three';
import { CameraCull } from './camera-cull.js';
import type { Drawing } from '../drawing/drawing.js';
import type { Matrix4 } from 'three';
