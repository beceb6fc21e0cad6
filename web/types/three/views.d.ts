/** @import { Camera, Light } from 'three' */
/** @param {Camera} camera */
export function viewProjectionOf(camera: Camera): Matrix4;
/**
 * The eye in an object's own space, and how long that space's units are in the world.
 * @param {Camera} camera
 * @param {Matrix4} matrixWorld
 */
export function measureFrom(camera: Camera, matrixWorld: Matrix4): {
    eye: import("three").Vector3Tuple;
    units: import("three").Vector3Tuple;
};
/**
 * The cameras that three.js will draw a light's shadow with, and what each takes in.
 * @param {Light & {shadow?: any, target?: any, isPointLight?: boolean, distance?: number}} light
 * @param {Camera} camera
 * @returns {[Camera, Matrix4][]}
 */
export function shadowViewsOf(light: Light & {
    shadow?: any;
    target?: any;
    isPointLight?: boolean;
    distance?: number;
}, camera: Camera): [Camera, Matrix4][];
import type { Camera } from 'three';
import { Matrix4 } from 'three';
import type { Light } from 'three';
