/** @import { Camera, Light, Object3D } from 'three' */
/** @import { ListCamera } from '../../for-adapters.js' */
/** @param {Camera} camera */
export function viewProjectionOf(camera: Camera): Matrix4;
export function holdsMatrix(kept: number[], at: number, matrix: Matrix4): boolean;
/**
 * Whether a camera sees all of a box.
 * @param {Camera} camera
 * @param {Box3} box
 * @param {Matrix4} matrixWorld from the box's space
 */
export function seesAllOf(camera: Camera, { min, max }: Box3, { elements: m }: Matrix4): boolean;
/**
 * Whether a camera sees so nearly all of a buffer that a cull would cost more than it saves.
 * @param {Camera} camera
 * @param {import('../../index.js').InstanceBuffer} instances
 * @param {number} limit
 * @param {Matrix4} matrixWorld
 */
export function seesNearlyAllOf(camera: Camera, instances: import("../../index.js").InstanceBuffer, limit: number, matrixWorld: Matrix4): boolean;
/**
 * A camera in an object's own space.
 * @param {Matrix4} viewProjection which it takes over
 * @param {Camera} lodCamera that distances and sizes are measured from
 * @param {Object3D} object
 * @param {import('../../index.js').Occluders | null} occluders in world space
 * @returns {ListCamera}
 */
export function listCameraOf(viewProjection: Matrix4, lodCamera: Camera, { matrixWorld, frustumCulled }: Object3D, occluders: import("../../index.js").Occluders | null): ListCamera;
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
import { Box3 } from 'three';
import type { Object3D } from 'three';
import type { ListCamera } from '../../for-adapters.js';
import type { Light } from 'three';
