import { checkBoolean, checkInteger, isObject, wrongType } from '../base/check.js';
import { allocated, core, loadCore } from '../core/core.js';
import { DISPOSE, Lifetime } from '../base/lifetime.js';
import { Layout } from '../core/layout.js';
import { Store, ViewCache } from '../core/store.js';

/** @typedef {{readonly offset: number}} FloatArrayElement */

/** A record of this many floats is half the heap. */
const MAX_STRIDE = 2 ** 28;

/** @type {(method: string, element: unknown, store: Store) => number} */
let takeSlot;

class Element {
  #holder;
  /** 0 once it is freed. Slots are used again, but elements never are. */
  #slot;

  /**
   * @param {{store: Store}} holder
   * @param {number} slot
   */
  constructor(holder, slot) {
    this.#holder = holder;
    this.#slot = slot;
  }

  /** In floats, into the array's `buffer`. Always current. */
  get offset() {
    const address = this.#holder.store.open('element.offset');
    if (!this.#slot) throw new RangeError('element.offset: the element has been freed');
    return core.ib_array_offset(address, this.#slot);
  }

  static {
    takeSlot = (method, element, store) => {
      if (!isObject(element) || !(#slot in element)) {
        throw wrongType(method, 'element', 'one from allocElement()', element);
      }
      const slot = element.#slot;
      if (element.#holder.store !== store) {
        throw new RangeError(`${method}: element belongs to another array`);
      }
      if (!slot) throw new RangeError(`${method}: element has been freed already`);
      element.#slot = 0;
      return slot;
    };
  }
}

/** A packed array of fixed-size elements, which keep their identity as it is packed and sorted. */
export class DynamicFloatArray {
  /**
   * Which float of an element `sort()` compares.
   * @type {number | null}
   */
  compareValueOffset = null;
  sortingAscending = true;

  #store;
  /** What elements refer to. Through it they keep the array from being collected. */
  #holder;
  #packed = new ViewCache();
  #whole = new ViewCache();

  /** @param {number} stride in floats */
  constructor(stride, initialElementCount = 0) {
    const method = 'new DynamicFloatArray';
    checkInteger(method, 'stride', stride, 1, MAX_STRIDE);
    checkInteger(
      method,
      'initialElementCount',
      initialElementCount,
      0,
      Math.floor(2 ** 29 / stride),
    );
    loadCore();
    const address = allocated(method, core.ib_array_new(stride, initialElementCount));
    const lifetime = new Lifetime('DynamicFloatArray', core.ib_array_free, address).ownedBy(this);
    this.#store = new Store(address, lifetime, new Layout([['element', stride]]));
    this.#holder = { store: this.#store, array: this };
  }

  /** A view of the whole capacity. Read it afresh after allocating or sorting. */
  get buffer() {
    const { start, capacity, stride } = this.#store.checked('DynamicFloatArray.buffer');
    return this.#whole.get(this, start, capacity * stride);
  }

  get stride() {
    return this.#store.checked('DynamicFloatArray.stride').stride;
  }

  get totalElementCount() {
    return this.#store.checked('DynamicFloatArray.totalElementCount').capacity;
  }

  get usedElementCount() {
    return core.ib_array_used(this.#store.open('DynamicFloatArray.usedElementCount'));
  }

  get freeElementCount() {
    return (
      this.#store.checked('DynamicFloatArray.freeElementCount').capacity - this.usedElementCount
    );
  }

  /**
   * An element whose floats are zero.
   * @returns {FloatArrayElement}
   */
  allocElement() {
    const method = 'DynamicFloatArray.allocElement';
    const slot = core.ib_array_alloc_element(this.#store.open(method));
    return new Element(this.#holder, allocated(method, slot));
  }

  /**
   * Leaves a hole, and moves nothing.
   * @param {FloatArrayElement} element
   */
  freeElement(element) {
    const method = 'DynamicFloatArray.freeElement';
    const store = this.#store;
    core.ib_array_free_element(store.open(method), takeSlot(method, element, store));
  }

  /** Fills the holes, moving at most one element for each, and returns a view of those in use. */
  pack() {
    const store = this.#store;
    core.ib_array_pack(store.open('DynamicFloatArray.pack'));
    return this.#packed.get(this, store.start, store.count * store.stride);
  }

  /** Packs, then sorts stably by the float at `compareValueOffset`, with NaN last. */
  sort() {
    const method = 'DynamicFloatArray.sort';
    const { stride } = this.#store.checked(method);
    const offset = checkInteger(
      method,
      'compareValueOffset',
      this.compareValueOffset,
      0,
      stride - 1,
    );
    const ascending = checkBoolean(method, 'sortingAscending', this.sortingAscending);
    allocated(method, core.ib_array_sort(this.#store.open(method), offset, ascending));
    return true;
  }

  /** Frees the memory at once. */
  dispose() {
    this.#store.lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
