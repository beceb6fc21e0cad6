/**
 * @param {InstancedObject} object
 * @param {keyof ListSettings} name
 * @param {unknown} value
 */
export function changeSetting(object: InstancedObject, name: keyof ListSettings, value: unknown): void;
/** @type {(object: InstancedObject) => BufferContent} */
export let contentOf: (object: InstancedObject) => BufferContent;
/** @type {(object: InstancedObject) => InstanceArrays} */
export let arraysOf: (object: InstancedObject) => InstanceArrays;
export class InstancedObject extends SceneObject {
    /**
     * @param {BufferGeometry | undefined} geometry
     * @param {Material | Material[] | undefined} material
     * @param {ReturnType<typeof checkObjectOptions> & {name: string, makeParts: (owner: any) => PartSet}} description
     */
    constructor(geometry: BufferGeometry | undefined, material: Material | Material[] | undefined, { name, occluders, makeParts, ...options }: ReturnType<typeof checkObjectOptions> & {
        name: string;
        makeParts: (owner: any) => PartSet;
    });
    // @ts-ignore
    set instances(instances: import("../../index.js").InstanceBuffer<string>);
    /** The buffer that it draws. */
    // @ts-ignore
    get instances(): import("../../index.js").InstanceBuffer<string>;
    // @ts-ignore
    set maxDistance(value: number);
    // @ts-ignore
    get maxDistance(): number;
    // @ts-ignore
    set minSize(value: number);
    // @ts-ignore
    get minSize(): number;
    // @ts-ignore
    set hysteresis(value: number);
    // @ts-ignore
    get hysteresis(): number;
    // @ts-ignore
    set fade(share: number);
    /**
     * The width, as a share of a threshold, over which two levels cross-fade, and over which an instance
     * fades out before `maxDistance` and `minSize`. Until it is set, built levels have 0.15 and others 0.
     * @returns {number}
     */
    // @ts-ignore
    get fade(): number;
    // @ts-ignore
    set sort(value: "none" | "any" | "front-to-back" | "back-to-front");
    // @ts-ignore
    get sort(): "none" | "any" | "front-to-back" | "back-to-front";
    // @ts-ignore
    set layerMask(value: number);
    // @ts-ignore
    get layerMask(): number;
    /**
     * A matrix of zeros hides the instance.
     * @param {number} index
     * @param {Matrix4} matrix
     */
    setMatrixAt(index: number, matrix: Matrix4): this;
    /**
     * @param {number} index
     * @param {Matrix4} matrix
     */
    getMatrixAt(index: number, matrix: Matrix4): Matrix4;
    /**
     * @param {number} index
     * @param {Color | Vector4} color a Color keeps the instance's alpha, and a Vector4 sets it
     */
    setColorAt(index: number, color: Color | Vector4): this;
    /**
     * @param {number} index
     * @param {Color} color
     */
    getColorAt(index: number, color: Color): Color;
    // @ts-ignore
    set instanceMatrix(attribute: InstancedBufferAttribute);
    /** @returns {InstancedBufferAttribute} */
    // @ts-ignore
    get instanceMatrix(): InstancedBufferAttribute;
    /** @param {InstancedBufferAttribute | null} attribute null makes every instance white */
    // @ts-ignore
    set instanceColor(attribute: InstancedBufferAttribute | null);
    /** @returns {InstancedBufferAttribute} */
    // @ts-ignore
    get instanceColor(): InstancedBufferAttribute;
    /**
     * The ascending indices of the instances whose boxes touch a rectangle, among those that a camera
     * would draw. A rectangle of no size is a click.
     * @param {Camera} camera
     * @param {ArrayLike<number>} rectangle x and y of two opposite corners, in normalised device coordinates
     */
    select(camera: Camera, rectangle: ArrayLike<number>): Uint32Array<ArrayBufferLike>;
    /**
     * Fills a box, in world space, around some instances; by default around all that `layerMask` sees.
     * @param {Box3} target
     * @param {ArrayLike<number>} [indices]
     */
    getBounds(target: Box3, indices?: ArrayLike<number>): Box3;
    /** @param {Object3D} source */
    copy(source: Object3D, recursive?: boolean): this;
    #private;
}
import type { ListSettings } from '../../for-adapters.js';
import { BufferContent } from '../drawing/buffer-content.js';
import { InstanceArrays } from '../compat/instance-arrays.js';
import { SceneObject } from './scene-object.js';
import type { Matrix4 } from 'three';
import type { Color } from 'three';
import type { Vector4 } from 'three';
import type { InstancedBufferAttribute } from 'three';
import type { Camera } from 'three';
import type { Box3 } from 'three';
import type { Object3D } from 'three';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { checkObjectOptions } from './arguments.js';
import type { PartSet } from '../drawing/buffer-content.js';
