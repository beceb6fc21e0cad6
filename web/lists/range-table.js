import { Lifetime } from '../base/lifetime.js';
import { checkStatus, construct, core, exchange, heap, withCopy, wordAt } from '../core/core.js';
import { Layout } from '../core/layout.js';
import { storeOf, StoreSource } from '../core/source.js';
import { storeFrom } from '../core/store.js';
import { IB_TURN, RANGE_WORDS } from '../generated/boundary.js';

/** @import { PartList } from './part-list.js' */

/**
 * The core's `ib_ranges`: the sub-draws of a model's multi-draws, for one cull. Each record is a range:
 * its first instance in the list, their count, the part's number and the part's tag.
 */
export class RangeTable extends StoreSource {
  #address;
  #store = storeOf(this);
  /** @type {Uint32Array | undefined} what the core has */
  #blended;

  /**
   * @param {string} method
   * @param {PartList} parts
   * @param {Lifetime} parent
   */
  constructor(method, parts, parent) {
    const all = parts.open(method);
    const address = construct(method, (out) => core.ib_ranges_new_over(all, out));
    const lifetime = new Lifetime('DrawList', core.ib_ranges_free, address).endWith(parent);
    const layout = new Layout([['range', RANGE_WORDS, 'uint32']]);
    super('RangeTable', storeFrom(core.ib_ranges_records, address, lifetime, layout));
    this.#address = address;
    this.parts = parts;
  }

  /**
   * @param {string} method
   * @param {number} list the address of one that has just been updated
   * @param {Uint32Array} [blended] the batches whose parts go from far to near
   */
  update(method, list, blended) {
    this.parts.open(method);
    if (blended !== this.#blended) {
      const batches = blended ?? new Uint32Array(0);
      const pass = (/** @type {number} */ at) =>
        core.ib_ranges_set_blended(this.#address, at, batches.length);
      checkStatus(method, withCopy(method, batches, pass));
      this.#blended = blended;
    }
    checkStatus(method, core.ib_ranges_update(this.#address, list));
  }

  /**
   * Where a batch's ranges are in the table.
   * @param {number} batch
   * @param {boolean} fading whether these are the ranges of its fading instances
   */
  rangeOf(batch, fading) {
    const first = core.ib_ranges_of_batch(this.#address, batch, fading, exchange);
    return {
      first: first && (first / 4 - this.#store.start) / RANGE_WORDS,
      count: wordAt(exchange),
    };
  }

  /** A copy of the blended batches' turns: the words of an `ib_turn` for each. */
  turns() {
    const start = core.ib_ranges_turns(this.#address, exchange) / 4;
    return heap.u32.slice(start, start + (wordAt(exchange) * IB_TURN.bytes) / 4);
  }

  /** A view of the ranges, which the heap's growth ends. */
  words() {
    const { start, count } = this.#store.lifetime.alive ? this.#store : { start: 0, count: 0 };
    return heap.u32.subarray(start, start + count * RANGE_WORDS);
  }
}
