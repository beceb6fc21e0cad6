export class View {
    /** @param {Subject} subject */
    constructor(subject: Subject);
    /** @type {Camera | undefined} */
    camera: Camera | undefined;
    usedAt: number;
    /** False while its matrices are not finite, as under a canvas of no size. */
    usable: boolean;
    /** Rises whenever its list may have changed. */
    revision: number;
    /**
     * What a renderer keeps for it.
     * @type {{dispose(): void} | undefined}
     */
    uploads: {
        dispose(): void;
    } | undefined;
    list: DrawList;
    /**
     * Whether it was culled for just this, though perhaps before the buffer changed.
     * @param {Camera} camera
     * @param {Camera} lodCamera
     */
    shows(camera: Camera, lodCamera: Camera): boolean;
    /**
     * @param {Camera} camera
     * @param {Camera} lodCamera another camera, if this is a shadow's view
     * @param {Matrix4} [viewProjection] if it is not the camera's own
     */
    cull(camera: Camera, lodCamera: Camera, viewProjection?: Matrix4): void;
    /** Stale indices would draw the wrong instances, so any edit culls again with the same view. */
    catchUp(): this;
    dispose(): void;
    #private;
}
export class Views {
    /** @param {Subject} subject */
    constructor(subject: Subject);
    /**
     * An up-to-date view for whichever camera is drawing.
     * @param {number} frame anything that differs from one render to the next
     * @param {Camera} camera
     * @param {Camera} lodCamera
     */
    follow(frame: number, camera: Camera, lodCamera: Camera): View;
    /**
     * Culls now for the views that `chosenFor` will give.
     * @param {Camera} camera
     * @param {[Camera, Matrix4 | undefined, Camera][]} others each with its matrix and its `lodCamera`
     */
    choose(camera: Camera, others: [Camera, Matrix4 | undefined, Camera][]): void;
    /** @param {Camera} camera */
    chosenFor(camera: Camera): View | undefined;
    dispose(): void;
    #private;
}
/**
 * What is culled, and by what rules. Settings and meshes are replaced, never changed.
 */
export type Subject = {
    /**
     * of the owner's class
     */
    name: string;
    owner: Object3D;
    instances: InstanceBuffer;
    settings: CheckedSettings;
    shadowSettings: CheckedSettings;
    meshes: Meshes;
    occluders: Occluders | null;
};
import type { Camera } from 'three';
import { DrawList } from '../index.js';
import type { Matrix4 } from 'three';
import type { Object3D } from 'three';
import type { InstanceBuffer } from '../index.js';
import type { CheckedSettings } from '../instances/for-adapters.js';
import type { Meshes } from '../instances/for-adapters.js';
import type { Occluders } from '../index.js';
