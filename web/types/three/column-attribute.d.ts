export function setRgb(instances: InstanceBuffer, index: number, r: number, g: number, b: number): void;
/** @type {ColumnAccess} */
export const MATRICES: ColumnAccess;
/** @type {ColumnAccess} */
export const COLORS: ColumnAccess;
/**
 * It costs nothing until its `array` is read. That is then a copy, and `needsUpdate` writes back
 * whatever the caller has changed in it.
 */
export class ColumnAttribute extends InstancedBufferAttribute {
    /**
     * @param {InstanceBuffer} instances
     * @param {ColumnAccess} access
     */
    constructor(instances: InstanceBuffer, access: ColumnAccess);
    // @ts-ignore
    set count(_: number);
    // @ts-ignore
    get count(): number;
    // @ts-ignore
    set array(values: Float32Array<ArrayBuffer>);
    // @ts-ignore
    get array(): Float32Array<ArrayBuffer>;
    /**
     * Takes one instance from the buffer, over whatever the caller has written there.
     * @param {number} index
     */
    reread(index: number): void;
    /** @returns {any} */
    clone(): any;
    #private;
}
export type ColumnAccess = {
    size: number;
    read: (instances: InstanceBuffer, first: number, count: number) => ArrayLike<number>;
    write: (instances: InstanceBuffer, index: number, values: Float32Array) => void;
};
import type { InstanceBuffer } from '../index.js';
import { InstancedBufferAttribute } from 'three';
