/**
 * Copies an attribute's values for each of `count` instances.
 * @template {Float32Array | Uint32Array} T
 * @param {any} attribute
 * @param {number} count
 * @param {T} into
 */
export function readInstanced<T extends Float32Array | Uint32Array>(attribute: any, count: number, into: T, offset?: number, stride?: any): T;
export function isInstanced(attribute: any): boolean;
export function holdsIntegers({ array, gpuType }: any): boolean;
/** A source of records that are replaced as a whole, or never. */
export class WholeSource {
    /** @param {Pick<AttributeInfo, 'name' | 'size' | 'type'>[]} fields */
    constructor(fields: Pick<AttributeInfo, "name" | "size" | "type">[], floats?: Float32Array<ArrayBuffer>);
    floats: Float32Array<ArrayBuffer>;
    // @ts-ignore
    get version(): number;
    // @ts-ignore
    get count(): number;
    pack(): Float32Array<ArrayBuffer>;
    drawInfo(): {
        attributes: {
            offset: number;
            normalized: false;
            name: string;
            /**
             * in 32-bit numbers
             */
            size: number;
            type: import("../core/layout.js").FieldType;
        }[];
        positionOffset: number;
        scaleOffset: number;
        colorOffset: number;
        stride: number;
        count: number;
        totalBytes: number;
    };
    /** @param {number} version */
    changesSince(version: number): Uint32Array<ArrayBuffer>;
    #private;
}
export class AttributeTable extends WholeSource {
    /** @param {[string, any][]} named */
    constructor(named: [string, any][]);
    #private;
}
import type { AttributeInfo } from '../instances/for-adapters.js';
