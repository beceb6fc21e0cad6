/**
 * Argument checks. Each takes the method's name, the argument's name and the value, and returns
 * the value or throws: a TypeError for a wrong type, a RangeError for a wrong value.
 */

import { ALL_LAYERS, LAST_KIND } from '../generated/boundary.js';

/** @typedef {ArrayLike<number> | {x: number, y: number, z: number}} Vector */
/** @typedef {ArrayLike<number> | {elements: ArrayLike<number>}} Matrix column-major */
/** @typedef {{min: Vector, max: Vector}} Box */
/** @typedef {(method: string, name: string, value: unknown) => number} NumberCheck */

/** The least magnitude that rounds to infinity as a 32-bit float. */
const FLOAT_OVERFLOW = 2 ** 128 - 2 ** 103;

/** @param {unknown} value */
function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (!isObject(value)) return String(value);
  const type = value.constructor?.name ?? 'Object';
  if (!isArrayLike(value)) return type;
  const short = value.length <= 4 && Array.from(value).every((item) => typeof item === 'number');
  return short ? `[${Array.from(value).join(', ')}]` : `${type} of length ${value.length}`;
}

/** @param {ErrorConstructor} Type */
function complaint(Type) {
  /** @type {(method: string, name: string, expected: string, value: unknown) => Error} */
  return (method, name, expected, value) =>
    new Type(`${method}: ${name} must be ${expected}, got ${describe(value)}`);
}

export const wrongType = /* @__PURE__ */ complaint(TypeError);
export const wrongValue = /* @__PURE__ */ complaint(RangeError);

/** @type {typeof wrongType} */
function wrongNumber(method, name, expected, value) {
  return (typeof value === 'number' ? wrongValue : wrongType)(method, name, expected, value);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === 'object' && value !== null;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>}
 */
function isArrayLike(value) {
  return isObject(value) && Number.isSafeInteger(value.length) && value.length >= 0;
}

/**
 * By tag, so that arrays from other frames count.
 * @param {any} value
 * @param {string} type
 */
export function isTypedArray(value, type) {
  return ArrayBuffer.isView(value) && /** @type {any} */ (value)[Symbol.toStringTag] === type;
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isFloat(value) {
  return typeof value === 'number' && Math.abs(value) < FLOAT_OVERFLOW;
}

/**
 * @param {unknown} value
 * @param {number} count below 2^31
 * @returns {value is number}
 */
export function isIndex(value, count) {
  return typeof value === 'number' && value >>> 0 === value && value < count;
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isUint32(value) {
  return typeof value === 'number' && value >>> 0 === value;
}

/** @type {NumberCheck} */
export function checkUint32(method, name, value) {
  return checkInteger(method, name, value, 0, 2 ** 32 - 1);
}

/** @type {NumberCheck} */
export function checkFloat(method, name, value) {
  if (isFloat(value)) return value;
  throw wrongNumber(method, name, 'a number that is finite as a 32-bit float', value);
}

/** @type {NumberCheck} */
export function checkFinite(method, name, value) {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw wrongNumber(method, name, 'a finite number', value);
}

/** @type {NumberCheck} */
export function checkNumber(method, name, value) {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw wrongNumber(method, name, 'a number', value);
}

/** @type {NumberCheck} */
export function checkDistance(method, name, value) {
  if (typeof value === 'number' && value >= 0) return value;
  throw wrongNumber(method, name, 'a number that is not negative', value);
}

/** @type {NumberCheck} */
export const checkFiniteDistance = (method, name, value) =>
  checkFinite(method, name, checkDistance(method, name, value));

/** @type {(method: string, name: string, value: unknown, min: number, max: number) => number} */
export function checkInteger(method, name, value, min, max) {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
    return value + 0;
  }
  throw wrongNumber(method, name, `an integer from ${min} to ${max}`, value);
}

/** @type {(method: string, name: string, value: unknown, count: number) => number} */
export function checkIndex(method, name, value, count) {
  if (isIndex(value, count)) return value;
  throw wrongNumber(method, name, `an integer from 0 to below the count of ${count}`, value);
}

/** @type {NumberCheck} */
export function checkLayers(method, name, value) {
  return checkInteger(method, name, value, 0, ALL_LAYERS);
}

/** @type {NumberCheck} */
export function checkKind(method, name, value) {
  return checkInteger(method, name, value, 0, LAST_KIND);
}

/** @type {(method: string, name: string, value: unknown) => boolean} */
export function checkBoolean(method, name, value) {
  if (typeof value === 'boolean') return value;
  throw wrongType(method, name, 'true or false', value);
}

/**
 * Returns the place of `value` among the choices.
 * @type {(method: string, name: string, value: unknown, choices: string[]) => number}
 */
export function checkChoice(method, name, value, choices) {
  if (typeof value !== 'string') throw wrongType(method, name, 'a string', value);
  const place = choices.indexOf(value);
  if (place < 0) throw wrongValue(method, name, `one of [${choices.join(', ')}]`, value);
  return place;
}

/** A default that makes no garbage. It is not frozen, since V8 lists a frozen object's keys slowly. */
export const NO_OPTIONS = {};

/**
 * For an object that is read by its keys. An array or a Map would seem empty.
 * @template T
 * @param {string} method
 * @param {string} name
 * @param {T} value
 * @param {string[]} [keys] all that it may have
 */
export function checkRecord(method, name, value, keys) {
  if (!isObject(value) || Symbol.iterator in value)
    throw wrongType(method, name, 'an object', value);
  if (!keys) return value;
  for (const key in value) {
    if (!keys.includes(key)) checkChoice(method, `each key of ${name}`, key, keys);
  }
  // A promise or one of the library's own objects has no keys, and so would pass for empty options.
  const isPlain =
    value.constructor === Object ||
    !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype);
  if (!isPlain && !keys.some((key) => key in value))
    throw wrongType(method, name, `an object with any of [${keys.join(', ')}]`, value);
  return value;
}

/**
 * A view that growth has detached looks empty, and would silently do nothing.
 * @type {(method: string, name: string, buffer: ArrayBufferLike) => void}
 */
export function checkAttached(method, name, buffer) {
  if (buffer.byteLength) return;
  try {
    new Uint8Array(buffer);
  } catch {
    throw new TypeError(`${method}: ${name} is a view that has ended; ask for it again`);
  }
}

/** @type {(method: string, name: string, value: unknown) => ArrayLike<any>} */
export function checkArray(method, name, value) {
  if (!isArrayLike(value)) throw wrongType(method, name, 'an array', value);
  if (ArrayBuffer.isView(value)) checkAttached(method, name, value.buffer);
  // Nothing longer fits in the heap, and a copy of it might not fit outside.
  if (value.length > 2 ** 30) throw wrongValue(method, name, 'at most 2^30 long', value);
  return value;
}

/**
 * Fills `into` from `values`, checking each. The name of an item is put together only if it fails.
 * @template {{length: number, [index: number]: number}} T
 * @param {string} method
 * @param {string} name
 * @param {ArrayLike<unknown>} values
 * @param {T} into
 * @param {NumberCheck} check
 */
export function copyChecked(method, name, values, into, check) {
  for (let i = 0; i < into.length; i++) {
    const value = values[i];
    try {
      into[i] = check(method, name, value);
    } catch {
      check(method, `${name}[${i}]`, value);
    }
  }
  return into;
}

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
export function checkVector(method, name, value, length, check = checkFinite) {
  if (isObject(value) && typeof value.length !== 'number') {
    if (length === 3 && 'x' in value) value = [value.x, value.y, value.z];
    else if (length === 16 && 'elements' in value) value = value.elements;
  }
  const values = checkArray(method, name, value);
  if (values.length !== length) throw wrongValue(method, name, `${length} numbers`, value);
  return copyChecked(method, name, values, new Array(length), check);
}

/**
 * Returns min and then max, as six numbers.
 * @param {string} method
 * @param {string} name
 * @param {unknown} box
 * @param {NumberCheck} check
 */
export function checkBox(method, name, box, check = checkFloat) {
  if (!isObject(box)) throw wrongType(method, name, 'a box {min, max}', box);
  const min = checkVector(method, `${name}.min`, box.min, 3, check);
  const max = checkVector(method, `${name}.max`, box.max, 3, check);
  if (min[0] > max[0] || min[1] > max[1] || min[2] > max[2]) {
    throw wrongValue(method, `${name}.max`, `at least ${name}.min, ${describe(min)}`, max);
  }
  return [min[0], min[1], min[2], max[0], max[1], max[2]];
}

/** @type {(method: string, name: string, value: unknown) => number[]} */
export function checkDirection(method, name, value) {
  const vector = checkVector(method, name, value, 3);
  if (vector[0] || vector[1] || vector[2]) return vector;
  throw wrongValue(method, name, 'a vector that is not zero', vector);
}

/**
 * Returns the origin and then the direction, as six numbers.
 * @type {(method: string, origin: unknown, direction: unknown) => number[]}
 */
export function checkRay(method, origin, direction) {
  return checkVector(method, 'origin', origin, 3).concat(
    checkDirection(method, 'direction', direction),
  );
}

/**
 * A share of a threshold, from 0 to below 1.
 * @type {NumberCheck}
 */
export function checkShare(method, name, share) {
  if (checkDistance(method, name, share) < 1) return /** @type {number} */ (share);
  throw wrongValue(method, name, 'below 1', share);
}

/**
 * The bytes of an ArrayBuffer or of any view of one.
 * @param {string} method
 * @param {ArrayBufferLike | ArrayBufferView} bytes
 */
export function checkBytes(method, bytes) {
  const isView = ArrayBuffer.isView(bytes);
  if (!isView && !Object.prototype.toString.call(bytes).endsWith('ArrayBuffer]')) {
    throw wrongType(method, 'bytes', 'an ArrayBuffer or a view of one', bytes);
  }
  checkAttached(method, 'bytes', isView ? bytes.buffer : bytes);
  return isView ? bytes : new Uint8Array(bytes);
}
