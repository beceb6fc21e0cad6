/** One frustum around all the cameras of an ArrayCamera, for a renderer that draws them together. */
export class EnclosingCamera extends Camera {
    /**
     * The same object for each ArrayCamera, brought up to date.
     * @param {ArrayCamera} array
     */
    static around(array: ArrayCamera): EnclosingCamera;
    enclosesEyes: boolean;
    #private;
}
import { Camera } from 'three';
import type { ArrayCamera } from 'three';
