/**
 * @param {string} method
 * @param {boolean} rotation
 * @param {Record<string, number>} attributes
 */
export function checkLayout(method: string, rotation: boolean, attributes: Record<string, number>): Layout;
/**
 * @typedef {object} AttributeInfo
 * @property {string} name
 * @property {number} size in floats
 * @property {number} offset in bytes
 * @property {'float32'} type
 * @property {false} normalized
 */
/**
 * Matrix records have none of the three named offsets, and give -1 for each.
 * @typedef {object} DrawInfo
 * @property {number} stride in bytes
 * @property {number} count
 * @property {number} totalBytes
 * @property {number} positionOffset
 * @property {number} scaleOffset
 * @property {number} colorOffset
 * @property {AttributeInfo[]} attributes
 */
/** @typedef {{name: string, size: number, offset: number}} Field in floats */
export const BASE_KEYS: string[];
export const ROTATION_KEYS: string[];
export const BUILT_IN_FIELDS: string[];
/** The fields of a record. */
export class Layout {
    /** @param {[string, number][]} sizes */
    constructor(sizes: [string, number][]);
    /** @type {Field[]} */
    fields: Field[];
    /** In floats. */
    stride: number;
    names: string[];
    rotated: boolean;
    custom: Field[];
    customNames: string[];
    /**
     * @param {number} count
     * @returns {DrawInfo}
     */
    drawInfo(count: number): DrawInfo;
}
export const DEFAULT_LAYOUT: Layout;
export const MATRIX_LAYOUT: Layout;
export type AttributeInfo = {
    name: string;
    /**
     * in floats
     */
    size: number;
    /**
     * in bytes
     */
    offset: number;
    type: "float32";
    normalized: false;
};
/**
 * Matrix records have none of the three named offsets, and give -1 for each.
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
 * in floats
 */
export type Field = {
    name: string;
    size: number;
    offset: number;
};
