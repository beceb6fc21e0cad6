/**
 * The camera that a renderer last began to draw for.
 * @param {object} renderer
 * @returns {Camera}
 */
export function mainCameraOf(renderer: object): Camera;
/** @type {(renderer: object, camera: Camera) => unknown} */
export const noteMainCamera: (renderer: object, camera: Camera) => unknown;
export const cameraProbe: Group<import("three/webgpu").Object3DEventMap> & {
    renderOrder: number;
};
import { Camera } from 'three/webgpu';
import { Group } from 'three/webgpu';
