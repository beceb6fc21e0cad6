import { core, heap } from './core.js';

/** @import { Lifetime } from './lifetime.js' */

/** Where the fields of the core's `record_store` are, in 32-bit words. src/store.h asserts them. */
const [STAMPS, RECORDS, COUNT, CAPACITY, STRIDE] = [2, 4, 5, 6, 7];

/** A change stamp stands for 2^5 records, as in src/changes.h. */
const BLOCK_SHIFT = 5;

/**
 * What each view handed out is a window on. It also keeps that from being collected.
 * @type {WeakMap<object, object>}
 */
export const viewOwners = new WeakMap();

/**
 * @template {object} T
 * @param {T} view
 * @param {object} owner
 */
export function lend(view, owner) {
  viewOwners.set(view, owner);
  return view;
}

/** Hands out one view again and again, for as long as it is right. */
export class ViewCache {
  /** @type {Float32Array<ArrayBuffer> | undefined} */
  #view;

  /**
   * @param {object} owner
   * @param {number} start in floats from the start of the heap
   * @param {number} length
   */
  get(owner, start, length) {
    const view = this.#view;
    if (
      view?.buffer === heap.f32.buffer &&
      view.byteOffset === start * 4 &&
      view.length === length
    ) {
      return view;
    }
    return (this.#view = lend(heap.f32.subarray(start, start + length), owner));
  }
}

/** Reads a `record_store` in place. */
export class Store {
  #word;
  /** The block last stamped from here. It needs no new stamp until someone reads the version. */
  #stamped = -1;

  /**
   * @param {number} address
   * @param {Lifetime} lifetime
   */
  constructor(address, lifetime) {
    this.address = address;
    this.lifetime = lifetime;
    this.#word = address / 4;
    /** In floats. */
    this.stride = heap.u32[this.#word + STRIDE];
  }

  /**
   * Returns itself, unless its owner has been disposed.
   * @param {string} method
   */
  open(method) {
    this.lifetime.check(method);
    // The core may read the version next.
    this.#stamped = -1;
    return this;
  }

  get version() {
    this.#stamped = -1;
    return heap.f64[this.#word >> 1];
  }

  get count() {
    return heap.u32[this.#word + COUNT];
  }

  get capacity() {
    return heap.u32[this.#word + CAPACITY];
  }

  /** Where the records start in `heap.f32`. */
  get start() {
    return heap.u32[this.#word + RECORDS] >>> 2;
  }

  /** Where the count is in `heap.u32`. */
  get countAt() {
    return this.#word + COUNT;
  }

  /**
   * Marks a record as changed, as `changes_mark_one` does in the core.
   * @param {number} index
   */
  touch(index) {
    if (index >> BLOCK_SHIFT !== this.#stamped) this.#stamp(index >> BLOCK_SHIFT);
  }

  /** @param {number} block */
  #stamp(block) {
    const { f64, u32 } = heap;
    f64[(u32[this.#word + STAMPS] >>> 3) + block] = ++f64[this.#word >> 1];
    this.#stamped = block;
  }

  /**
   * The changed ranges among `count` records from `first`, counted from `first`.
   * @param {number} version
   * @param {number} first
   * @param {number} count
   */
  changes(version, first, count) {
    const ranges = [];
    const end = version === this.version ? first : first + count;
    for (let from = first; from < end;) {
      const start = core.ib_changes_seek(this.address, version, from, end, 1);
      from = core.ib_changes_seek(this.address, version, start, end, 0);
      if (start < from) ranges.push(start - first, from - start);
    }
    return new Uint32Array(ranges);
  }
}
