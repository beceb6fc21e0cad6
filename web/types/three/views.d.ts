export class Views {
    /** @param {() => View} newView */
    constructor(newView: () => View);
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
import type { Camera } from 'three';
import type { View } from './view.js';
import type { Matrix4 } from 'three';
