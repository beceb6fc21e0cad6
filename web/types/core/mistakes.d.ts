/**
 * Warns if a call was given more arguments than it takes. On a hot path, compare
 * `arguments.length` first, so that the engine need not make the object.
 * @param {string} method
 * @param {ArrayLike<unknown>} args the call's `arguments`
 * @param {number} count how many it takes
 */
export function warnOfSurplus(method: string, args: ArrayLike<unknown>, count: number): void;
/**
 * Warns if an object has been given a property that only looks like a setting.
 * @param {string} className
 * @param {object} object
 * @param {string[]} names
 * @param {string} taker the call that does take them
 */
export function warnOfAssigned(className: string, object: object, names: string[], taker: string): void;
/**
 * Runs the check of an argument that an earlier release ignored, and so may not throw for. If the
 * check fails, its error becomes a warning and the result is undefined.
 * @template T
 * @param {ArrayLike<unknown>} args the call's `arguments`
 * @param {() => T} check
 */
export function checkLeniently<T>(args: ArrayLike<unknown>, check: () => T): T | undefined;
/**
 * The checked value of the only option of a call that an earlier release gave no options.
 * @template T
 * @param {string} method
 * @param {ArrayLike<any>} args the call's `arguments`
 * @param {any} options
 * @param {string} key
 * @param {(method: string, key: string, value: unknown) => T} check
 */
export function lenientOption<T>(method: string, args: ArrayLike<any>, options: any, key: string, check: (method: string, key: string, value: unknown) => T): any;
