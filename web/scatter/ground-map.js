/** A scatter's height or density: a number, a function, or samples that are copied to the heap. */
import {
  checkArray,
  checkFloat,
  checkInteger,
  checkRecord,
  checkVector,
  isFloat,
  isObject,
  isTypedArray,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { heap } from '../core/core.js';
import {
  IB_ASKED_MAP,
  IB_BYTE_MAP,
  IB_CONSTANT_MAP,
  IB_FLOAT_MAP,
  IB_MAP,
} from '../generated/boundary.js';

/**
 * Rows of `width` samples along x, by rising z. The first sample lies on `min` and the last on `max`.
 * @typedef {{data: ArrayLike<number>, width: number, min: ArrayLike<number>, max: ArrayLike<number>}} SampleMap
 */
/** @typedef {number | ((x: number, z: number) => number) | SampleMap} Ground */

export class GroundMap {
  /**
   * Only for a function.
   * @type {((x: number, z: number) => number) | undefined}
   */
  ask;
  /** How many its samples take on the heap. */
  bytes = 0;
  /** Where they are. */
  address = 0;
  #type = IB_CONSTANT_MAP;
  #constant = 0;
  /** @type {ArrayLike<number>} */
  #data = [];
  /** Samples along x, and along z. */
  #sides = [0, 0];
  #min = [0, 0];
  #max = [0, 0];

  /**
   * @param {string} method
   * @param {'height' | 'density'} name
   * @param {Ground} ground
   */
  constructor(method, name, ground) {
    this.name = name;
    if (typeof ground === 'function') [this.#type, this.ask] = [IB_ASKED_MAP, ground];
    else if (isObject(ground)) this.#takeSamples(method, ground);
    else if (typeof ground === 'number') this.#constant = checkFloat(method, name, ground);
    else throw wrongType(method, name, 'a number, a function of x and z, or a map', ground);
    if (name === 'density' && !(this.#constant >= 0 && this.#constant <= 1))
      throw wrongValue(method, name, 'from 0 to 1', ground);
  }

  /** @type {(method: string, map: SampleMap) => void} */
  #takeSamples(method, map) {
    const { name } = this;
    const { data, width, min, max } = checkRecord(method, name, map, [
      'data',
      'width',
      'min',
      'max',
    ]);
    const { length } = (this.#data = checkArray(method, `${name}.data`, data));
    const rows = length / checkInteger(method, `${name}.width`, width, 2, 2 ** 29);
    if (!Number.isInteger(rows) || rows < 2)
      throw wrongValue(method, `${name}.data.length`, `two or more whole rows of ${width}`, length);
    this.#sides = [width, rows];
    if (!isObject(min) || !isObject(max))
      throw wrongType(
        method,
        `${name}.min and max`,
        'corners, each [x, z]',
        isObject(min) ? max : min,
      );
    this.#min = checkVector(method, `${name}.min`, min, 2, checkFloat);
    this.#max = checkVector(method, `${name}.max`, max, 2, checkFloat);
    if (!this.#max.every((end, k) => end - this.#min[k] > 1e-30))
      throw wrongValue(method, `${name}.max`, `above ${name}.min in x and z`, this.#max);
    const isBytes =
      name === 'density' &&
      ['Uint8Array', 'Uint8ClampedArray'].some((type) => isTypedArray(data, type));
    this.#type = isBytes ? IB_BYTE_MAP : IB_FLOAT_MAP;
    this.bytes = isBytes ? length : 4 * length;
  }

  /** @param {number} address of an `ib_map` to fill in */
  describe(address) {
    heap.u32[(address + IB_MAP.type) / 4] = this.#type;
    heap.u32[(address + IB_MAP.samples) / 4] = this.address;
    heap.u32.set(this.#sides, (address + IB_MAP.width) / 4);
    heap.f64.set(this.#min, (address + IB_MAP.min) / 8);
    heap.f64.set(this.#max, (address + IB_MAP.max) / 8);
    heap.f64[(address + IB_MAP.constant) / 8] = this.#constant;
  }

  /**
   * Checks and copies the samples in and just around a rectangle. Returns a function that puts them
   * on the heap, and that cannot fail.
   * @param {string} method
   * @param {number[]} min x and z
   * @param {number[]} max
   */
  readSamples(method, min, max) {
    if (!this.bytes) return () => {};
    const [data, sides] = [checkArray(method, `${this.name}.data`, this.#data), this.#sides];
    /** @type {(corner: number[], round: (place: number) => number) => number[]} */
    const sampleAt = (corner, round) =>
      sides.map((side, k) => {
        const share = (corner[k] - this.#min[k]) / (this.#max[k] - this.#min[k]);
        return round(Math.min(Math.max(share, 0), 1) * (side - 1));
      });
    const [[left, top], [right, bottom]] = [sampleAt(min, Math.floor), sampleAt(max, Math.ceil)];
    const [width, isBytes] = [right - left + 1, this.#type === IB_BYTE_MAP];
    const copy = new (isBytes ? Uint8Array : Float32Array)(width * (bottom - top + 1));
    for (let row = top, to = 0; row <= bottom; row++) {
      for (let at = row * sides[0] + left, end = at + width; at < end; at++) {
        const sample = data[at];
        copy[to++] = isFloat(sample)
          ? sample
          : checkFloat(method, `${this.name}.data[${at}]`, sample);
      }
    }
    return () => {
      const [view, start] = isBytes ? [heap.u8, this.address] : [heap.f32, this.address / 4];
      for (let row = top, from = 0; row <= bottom; row++, from += width)
        view.set(copy.subarray(from, from + width), start + row * sides[0] + left);
    };
  }
}
