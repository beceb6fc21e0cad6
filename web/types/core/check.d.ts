/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value: unknown): value is Record<string, any>;
/**
 * By tag, so that arrays from other frames count.
 * @param {any} value
 * @param {string} type
 */
export function isTypedArray(value: any, type: string): boolean;
/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isFloat(value: unknown): value is number;
/**
 * @param {unknown} value
 * @param {number} count below 2^31
 * @returns {value is number}
 */
export function isIndex(value: unknown, count: number): value is number;
/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isUint32(value: unknown): value is number;
export function checkUint32(method: string, name: string, value: unknown): number;
export function checkFloat(method: string, name: string, value: unknown): number;
export function checkFinite(method: string, name: string, value: unknown): number;
export function checkNumber(method: string, name: string, value: unknown): number;
export function checkDistance(method: string, name: string, value: unknown): number;
export function checkInteger(method: string, name: string, value: unknown, min: number, max: number): number;
export function checkIndex(method: string, name: string, value: unknown, count: number): number;
export function checkLayers(method: string, name: string, value: unknown): number;
export function checkKind(method: string, name: string, value: unknown): number;
export function checkBoolean(method: string, name: string, value: unknown): boolean;
export function checkChoice(method: string, name: string, value: unknown, choices: string[]): number;
/**
 * For an object that is read by its keys. An array or a Map would seem empty.
 * @template T
 * @param {string} method
 * @param {string} name
 * @param {T} value
 * @param {string[]} [keys] all that it may have
 */
export function checkRecord<T>(method: string, name: string, value: T, keys?: string[]): T & Record<string, any>;
export function checkAttached(method: string, name: string, buffer: ArrayBufferLike): void;
export function checkArray(method: string, name: string, value: unknown): ArrayLike<any>;
/**
 * Fills `into` from `values`, checking each. The name of an item is put together only if it fails.
 * @template {{length: number, [index: number]: number}} T
 * @param {string} method
 * @param {string} name
 * @param {ArrayLike<unknown>} values
 * @param {T} into
 * @param {NumberCheck} check
 */
export function copyChecked<T extends {
    length: number;
    [index: number]: number;
}>(method: string, name: string, values: ArrayLike<unknown>, into: T, check: NumberCheck): T;
/**
 * Returns a copy, which no later call can end or change. Three numbers may also come as `{x, y, z}`,
 * and sixteen as `{elements}`, as three.js has them.
 * @param {string} method
 * @param {string} name
 * @param {unknown} value
 * @param {number} length
 * @param {NumberCheck} check
 * @returns {number[]}
 */
export function checkVector(method: string, name: string, value: unknown, length: number, check?: NumberCheck): number[];
/**
 * Returns min and then max, as six numbers.
 * @param {string} method
 * @param {string} name
 * @param {unknown} box
 * @param {NumberCheck} check
 */
export function checkBox(method: string, name: string, box: unknown, check?: NumberCheck): number[];
export function checkDirection(method: string, name: string, value: unknown): number[];
export function checkRay(method: string, origin: unknown, direction: unknown): number[];
/**
 * The bytes of an ArrayBuffer or of any view of one.
 * @param {string} method
 * @param {ArrayBufferLike | ArrayBufferView} bytes
 */
export function checkBytes(method: string, bytes: ArrayBufferLike | ArrayBufferView): ArrayBufferView<ArrayBufferLike>;
export function wrongType(method: string, name: string, expected: string, value: unknown): Error;
export function wrongValue(method: string, name: string, expected: string, value: unknown): Error;
/** @type {NumberCheck} */
export const checkFiniteDistance: NumberCheck;
export type Vector = ArrayLike<number> | {
    x: number;
    y: number;
    z: number;
};
/**
 * column-major
 */
export type Matrix = ArrayLike<number> | {
    elements: ArrayLike<number>;
};
export type Box = {
    min: Vector;
    max: Vector;
};
export type NumberCheck = (method: string, name: string, value: unknown) => number;
