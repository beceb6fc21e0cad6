/**
 * Returns `occluders` if they are alive, or null if there are none.
 * @param {string} method
 * @param {Occluders | null | undefined} occluders
 */
export function checkOccluders(method: string, occluders: Occluders | null | undefined): Occluders | null;
/**
 * The address of an up-to-date image for a view.
 * @type {(method: string, occluders: Occluders, matrix: number[]) => number}
 */
export let imageOf: (method: string, occluders: Occluders, matrix: number[]) => number;
/**
 * A number that differs whenever anything that they hide may.
 * @type {(occluders: Occluders) => number}
 */
export let versionOf: (occluders: Occluders) => number;
/** Solid things that hide others, such as terrain and buildings. */
export class Occluders {
    /** @param {{width?: number, height?: number}} [options] of the depth image, in pixels */
    constructor(options?: {
        width?: number;
        height?: number;
    });
    /**
     * Returns a handle. The triangles are copied, and hide from both sides.
     * @param {Mesh | {positions: ArrayLike<number>, indices?: ArrayLike<number>}} mesh
     * @param {Matrix | InstanceBuffer} [placement] a buffer places a copy at each instance, as they change
     * @param {Matrix} [bufferToWorld] where that buffer stands, such as its mesh's `matrixWorld`
     */
    add(mesh: Mesh | {
        positions: ArrayLike<number>;
        indices?: ArrayLike<number>;
    }, placement?: Matrix | InstanceBuffer, bufferToWorld?: Matrix): number;
    /** @param {number} handle from `add` */
    remove(handle: number): void;
    /**
     * A copy of a view's depth image, for debugging: from 0 (near) to 1 (nothing), bottom row first.
     * @param {Matrix} viewProjection
     */
    image(viewProjection: Matrix): Float32Array<ArrayBuffer>;
    /** Frees the memory at once. The buffers that place them are not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
import type { Mesh } from '../gl/mesh.js';
import type { Matrix } from '../core/check.js';
import { InstanceBuffer } from './instance-buffer.js';
