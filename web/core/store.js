import { BLOCK_SHIFT, IB_RECORDS, RECORD_STORE } from '../generated/boundary.js';
import { core, exchange, heap, wordAt } from './core.js';

/** @import { Lifetime } from '../base/lifetime.js' */
/** @import { Layout } from './layout.js' */

// In 32-bit words. V8 folds this module's own constants into the setters, but not imported ones.
const VERSION = RECORD_STORE.version / 4;
const PLACEMENT_VERSION = RECORD_STORE.placement_version / 4;
const STAMPS = RECORD_STORE.stamps / 4;
const MOVED = RECORD_STORE.moved / 4;
const RECORDS = RECORD_STORE.records / 4;
const COUNT = RECORD_STORE.count / 4;
const CAPACITY = RECORD_STORE.capacity / 4;
const STRIDE = RECORD_STORE.stride / 4;
const TO_BLOCK = BLOCK_SHIFT;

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

/** Reads one of the core's `record_store`s in place, and stamps the records that JavaScript writes. */
export class Store {
  #word;
  /** The block last stamped from here. It needs no new stamp until someone reads the version. */
  #stamped = -1;
  /** A block that is stamped, and all of whose records are marked as moved. */
  #allMoved = -1;
  /** The same for plain moves. It is kept apart, so that a later edit that mirrors still raises `membershipVersion`. */
  #allMovedPlainly = -1;
  #plainSteps = 0;
  /** To call after the core may have changed the count or moved the records, of which the owner keeps a note. */
  onResize = () => {};
  /** How many times saved bytes have been loaded into it. */
  loads = 0;
  /** @type {Set<(method: string, isLoaded: boolean) => void> | undefined} to call before each load, and after it */
  loadWatchers;

  /**
   * @param {number} address
   * @param {Lifetime} lifetime
   * @param {Layout} layout
   */
  constructor(address, lifetime, layout) {
    this.layout = layout;
    this.lifetime = lifetime;
    this.#word = address / 4;
    /** In floats. */
    this.stride = heap.u32[this.#word + STRIDE];
  }

  /**
   * Returns itself, unless its owner has been disposed.
   * @param {string} method
   */
  checked(method) {
    this.lifetime.check(method);
    return this;
  }

  /**
   * The address, for one call into the core. There is no other way to it, because the core may
   * read the version, after which every block needs a new stamp.
   * @param {string} method
   */
  open(method) {
    this.lifetime.check(method);
    this.#stamped = this.#allMoved = this.#allMovedPlainly = -1;
    return this.#word * 4;
  }

  get version() {
    this.#stamped = this.#allMoved = this.#allMovedPlainly = -1;
    return heap.f64[(this.#word + VERSION) >> 1];
  }

  /** Rises with the version, but not for colours and attributes, which no cull or query reads. */
  get placementVersion() {
    this.#allMoved = this.#allMovedPlainly = -1;
    return heap.f64[(this.#word + PLACEMENT_VERSION) >> 1];
  }

  /**
   * Rises with `placementVersion`, but not for plain moves. While it stays, no instance has come, gone,
   * changed its layers or kind, or become invalid or mirrored.
   */
  get membershipVersion() {
    return this.placementVersion - this.#plainSteps;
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
    if (index >> TO_BLOCK !== this.#stamped) this.#stamp(index >> TO_BLOCK);
  }

  /**
   * The same for a change that the spatial index must follow, as `changes_mark_moved` does.
   * @param {number} index
   */
  touchMoved(index) {
    if (index >> TO_BLOCK !== this.#allMoved) this.#markMoved(index);
  }

  /**
   * The same for a plain move: one that makes the record neither invalid nor mirrored.
   * @param {number} index
   */
  touchMovedPlainly(index) {
    if (index >> TO_BLOCK !== this.#allMovedPlainly) this.#markMovedPlainly(index);
  }

  /** @param {number} index */
  #markMovedPlainly(index) {
    const allMoved = this.#allMoved;
    this.#allMoved = this.#allMovedPlainly;
    this.#markMoved(index);
    this.#allMovedPlainly = this.#allMoved;
    this.#allMoved = allMoved;
    this.#plainSteps++;
  }

  /**
   * The same for a change that culls and queries see, but that the index need not follow.
   * @param {number} index
   */
  touchPlaced(index) {
    heap.f64[(this.#word + PLACEMENT_VERSION) >> 1]++;
    this.touch(index);
  }

  /**
   * Whether a record surely needs no further mark, being in a block that is all marked as moved.
   * @param {number} index
   */
  isAllMoved(index) {
    return index >> TO_BLOCK === this.#allMoved;
  }

  /**
   * Setting a bit for every call would slow a loop over all records by a fifth. So after eight
   * consecutive moves the whole block is marked, and so is the next block if the loop goes on into it.
   * @param {number} index
   */
  #markMoved(index) {
    const { u32 } = heap;
    const block = index >> TO_BLOCK;
    const at = (u32[this.#word + MOVED] >>> 2) + block;
    const bits = u32[at] | (1 << index);
    const carriesOn = index > 0 && index === (this.#allMoved + 1) << TO_BLOCK;
    const pairs = bits & (bits >>> 1);
    const fours = pairs & (pairs >>> 2);
    const sweeping = carriesOn || (fours & (fours >>> 4)) !== 0;
    u32[at] = sweeping ? -1 : bits;
    if (sweeping) this.#allMoved = block;
    heap.f64[(this.#word + PLACEMENT_VERSION) >> 1]++;
    this.touch(index);
  }

  /** @param {number} block */
  #stamp(block) {
    const { f64, u32 } = heap;
    f64[(u32[this.#word + STAMPS] >>> 3) + block] = ++f64[(this.#word + VERSION) >> 1];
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
    const address = this.#word * 4;
    const end = version === this.version ? first : first + count;
    for (let from = first; from < end;) {
      const start = core.ib_changes_seek(address, version, from, end, true);
      from = core.ib_changes_seek(address, version, start, end, false);
      if (start < from) ranges.push(start - first, from - start);
    }
    return new Uint32Array(ranges);
  }
}

/**
 * The store behind the `ib_records` that a call gives.
 * @param {(object: number, out: number) => number} getRecords
 * @param {number} address of the object that has the records
 * @param {Lifetime} lifetime
 * @param {Layout} layout
 */
export function storeFrom(getRecords, address, lifetime, layout) {
  getRecords(address, exchange);
  return new Store(wordAt(exchange + IB_RECORDS.owner), lifetime, layout);
}
