/**
 * Whether an attribute may have this name. Every row would seem to have a key such as `constructor`.
 * @param {string} name
 */
export function isFreeName(name: string): boolean;
/**
 * @param {string} method
 * @param {boolean} rotation
 * @param {Record<string, AttributeOptions>} attributes
 */
export function checkLayout(method: string, rotation: boolean, attributes: Record<string, AttributeOptions>): Layout;
/** @typedef {number | {size: number, type?: FieldType}} AttributeOptions a size is 1 to 4 */
/** @typedef {'float32' | 'uint32'} FieldType */
/**
 * @typedef {object} AttributeInfo
 * @property {string} name
 * @property {number} size in 32-bit numbers
 * @property {number} offset in bytes
 * @property {FieldType} type
 * @property {false} normalized
 */
/**
 * Matrices and indices have none of the three named offsets, and give -1 for each.
 * @typedef {object} DrawInfo
 * @property {number} stride in bytes
 * @property {number} count
 * @property {number} totalBytes
 * @property {number} positionOffset
 * @property {number} scaleOffset
 * @property {number} colorOffset
 * @property {AttributeInfo[]} attributes
 */
/** @typedef {{name: string, size: number, offset: number, type: FieldType}} Field in words */
/** @typedef {'position' | 'scale' | 'color' | 'rotation' | 'matrix' | 'layers' | 'kind'} BuiltInColumn */
/**
 * The type of a parameter that must be one of `TKnown`, where the compiler can tell. A name whose value
 * it cannot see, such as a `string`, is left to the check at run time. The first line infers `TGiven`.
 * The second is a look-up because a conditional type would refuse every name in a generic function.
 * @template {string} TKnown
 * @template {string} TGiven
 * @typedef {TKnown | (TGiven & TKnown) |
 *   {possible: string, misspelt: never}[NameVerdict<TKnown, TGiven>]} NameAmong
 */
/**
 * Only a literal makes a key that `{}` lacks, which tells it from `string` and from a template.
 * @template {string} TKnown
 * @template {string} TGiven
 * @typedef {TGiven extends TKnown ? 'possible' : {} extends Record<TGiven, true> ? 'possible' : 'misspelt'} NameVerdict
 */
export const BASE_KEYS: string[];
export const ROTATION_KEYS: string[];
/** In the order of a record's floats. */
export const ROW_KEYS: string[];
export const BUILT_IN_FIELDS: string[];
/** The fields of a record. */
export class Layout {
    /** @param {[name: string, size: number, type?: FieldType][]} sizes */
    constructor(sizes: [name: string, size: number, type?: FieldType][]);
    /** @type {Field[]} */
    fields: Field[];
    /** In floats. */
    stride: number;
    names: string[];
    rotated: boolean;
    custom: Field[];
    customNames: string[];
    fieldNamed: Map<string, Field>;
    /** What `getColumn` gives. A buffer also has layers and kinds. */
    columns: string[];
    bufferColumns: string[];
    /** What `setColumn` and `addColumns` take. */
    writableColumns: string[];
    /**
     * @param {number} count
     * @returns {DrawInfo}
     */
    drawInfo(count: number): DrawInfo;
}
export const MATRIX_LAYOUT: Layout;
export const INDEX_LAYOUT: Layout;
/**
 * a size is 1 to 4
 */
export type AttributeOptions = number | {
    size: number;
    type?: FieldType;
};
export type FieldType = "float32" | "uint32";
export type AttributeInfo = {
    name: string;
    /**
     * in 32-bit numbers
     */
    size: number;
    /**
     * in bytes
     */
    offset: number;
    type: FieldType;
    normalized: false;
};
/**
 * Matrices and indices have none of the three named offsets, and give -1 for each.
 */
export type DrawInfo = {
    /**
     * in bytes
     */
    stride: number;
    count: number;
    totalBytes: number;
    positionOffset: number;
    scaleOffset: number;
    colorOffset: number;
    attributes: AttributeInfo[];
};
/**
 * in words
 */
export type Field = {
    name: string;
    size: number;
    offset: number;
    type: FieldType;
};
export type BuiltInColumn = "position" | "scale" | "color" | "rotation" | "matrix" | "layers" | "kind";
/**
 * The type of a parameter that must be one of `TKnown`, where the compiler can tell. A name whose value
 * it cannot see, such as a `string`, is left to the check at run time. The first line infers `TGiven`.
 * The second is a look-up because a conditional type would refuse every name in a generic function.
 */
export type NameAmong<TKnown extends string, TGiven extends string> = TKnown | (TGiven & TKnown) | {
    possible: string;
    misspelt: never;
}[NameVerdict<TKnown, TGiven>];
/**
 * Only a literal makes a key that `{}` lacks, which tells it from `string` and from a template.
 */
export type NameVerdict<TKnown extends string, TGiven extends string> = TGiven extends TKnown ? "possible" : {} extends Record<TGiven, true> ? "possible" : "misspelt";
