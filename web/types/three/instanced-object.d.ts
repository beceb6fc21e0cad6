/** @extends {DrawnObject<InstanceDrawing>} */
export class InstancedObject extends DrawnObject<InstanceDrawing> {
    /**
     * @param {BufferGeometry | undefined} geometry
     * @param {Material | Material[] | undefined} material
     * @param {Description} description
     */
    constructor(geometry: BufferGeometry | undefined, material: Material | Material[] | undefined, description: Description);
    // @ts-ignore
    set instances(instances: import("../index.js").InstanceBuffer);
    /** The buffer that it draws. */
    // @ts-ignore
    get instances(): import("../index.js").InstanceBuffer;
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
    set sort(value: "none" | "any" | "front-to-back" | "back-to-front");
    // @ts-ignore
    get sort(): "none" | "any" | "front-to-back" | "back-to-front";
    // @ts-ignore
    set layerMask(value: number);
    // @ts-ignore
    get layerMask(): number;
    /**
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
     * Keeps the instance's alpha.
     * @param {number} index
     * @param {Color} color
     */
    setColorAt(index: number, color: Color): this;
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
    // @ts-ignore
    set instanceColor(attribute: InstancedBufferAttribute);
    /** @returns {InstancedBufferAttribute} */
    // @ts-ignore
    get instanceColor(): InstancedBufferAttribute;
    /** @param {Object3D} source */
    copy(source: Object3D, recursive?: boolean): this;
    #private;
}
import { InstanceDrawing } from './instance-drawing.js';
import { DrawnObject } from './drawn-object.js';
import type { Matrix4 } from 'three';
import type { Color } from 'three';
import type { InstancedBufferAttribute } from 'three';
import type { Object3D } from 'three';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { Description } from './instance-drawing.js';
