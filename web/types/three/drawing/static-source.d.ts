/** @import { AttributeInfo } from '../../for-adapters.js' */
/** For a source whose records are plain texels. */
export const TEXEL_FIELDS: {
    readonly name: "texel";
    readonly size: 4;
    readonly type: "float32";
}[];
/** A source of records that are replaced as a whole, or never. */
export class StaticSource {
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
            type: import("../../core/layout.js").FieldType;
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
import type { AttributeInfo } from '../../for-adapters.js';
