/**
 * The camera that a renderer last began to draw for.
 * @param {object} renderer
 * @returns {Camera}
 */
export function mainCameraOf(renderer: object): Camera;
/**
 * To call while it is being drawn for.
 * @param {any} renderer
 * @param {Camera} camera
 */
export function noteMainCamera(renderer: any, camera: Camera): void;
export const cameraProbe: Group<import("three/webgpu").Object3DEventMap> & {
    renderOrder: number;
};
import { Camera } from 'three/webgpu';
import { Group } from 'three/webgpu';
