/** The ranges of a model's multi-draws, for one list. src/view/range_table.h describes them. */
import { allocated, core, exchange, heap } from '../core/core.js';
import { Layout } from '../core/layout.js';
import { Lifetime } from '../core/lifetime.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { Store } from '../core/store.js';
import { MODEL_PART, PART_LIST, RANGE_WORDS } from '../generated/boundary.js';
import { addressOf } from './draw-list.js';

/** @import { DrawList } from './draw-list.js' */

const PART_WORDS = MODEL_PART.bytes / 4;

/** @type {(words: Uint32Array, length: number) => Uint32Array<ArrayBuffer>} */
function withRoom(words, length) {
  if (length <= words.length) return /** @type {any} */ (words);
  const longer = new Uint32Array(Math.ceil(1.5 * length));
  longer.set(words);
  return longer;
}

/** The parts of every kind. It lives in JavaScript, and the core gets a copy after each change. */
export class PartList {
  /** For each part, its first vertex or index and their count. The core has no use for these. */
  vertexSpans = new Uint32Array(0);
  batchCount = 0;

  #byKind;
  #kindCount = 1;
  #firstParts = new Uint32Array(1);
  #parts = new Uint32Array(0);
  #partCount = 0;
  /** @type {number[]} */
  #unused = [];
  /** The copy, or 0 if it is out of date. */
  #block = { address: 0 };
  #lifetime = new Lifetime(this, 'model', PartList.#free, this.#block);

  /** @param {boolean} byKind if not, the parts of kind 0 serve all */
  constructor(byKind) {
    this.#byKind = byKind;
  }

  /** @param {{address: number}} block */
  static #free(block) {
    if (block.address) core.ib_heap_free(block.address);
    block.address = 0;
  }

  /**
   * Adds a part ahead of its kind's others, and returns its number.
   * @param {number} kind
   * @param {{level: number, batch: number, tag: number, start: number, count: number}} part
   */
  add(kind, { level, batch, tag, start, count }) {
    const number = this.#unused.pop() ?? this.#partCount++;
    this.#kindCount = Math.max(this.#kindCount, kind + 1);
    const firstParts = (this.#firstParts = withRoom(this.#firstParts, this.#kindCount));
    const parts = (this.#parts = withRoom(this.#parts, this.#partCount * PART_WORDS));
    const at = number * PART_WORDS;
    parts[at + MODEL_PART.next / 4] = firstParts[kind];
    parts[at + MODEL_PART.level / 4] = level;
    parts[at + MODEL_PART.batch / 4] = batch;
    parts[at + MODEL_PART.tag / 4] = tag;
    firstParts[kind] = number + 1;
    this.vertexSpans = withRoom(this.vertexSpans, 2 * this.#partCount);
    this.vertexSpans[2 * number] = start;
    this.vertexSpans[2 * number + 1] = count;
    PartList.#free(this.#block);
    return number;
  }

  /**
   * Returns the numbers of the parts that it had.
   * @param {number} kind
   */
  removeKind(kind) {
    const numbers = [];
    for (let next = this.#firstParts[kind]; next;) {
      numbers.push(next - 1);
      this.#unused.push(next - 1);
      next = this.#parts[(next - 1) * PART_WORDS + MODEL_PART.next / 4];
    }
    this.#firstParts[kind] = 0;
    PartList.#free(this.#block);
    return numbers;
  }

  /**
   * Puts a `part_list` in the exchange.
   * @param {string} method
   */
  pass(method) {
    const block = this.#block;
    const kinds = this.#kindCount;
    if (!block.address) {
      const parts = this.#parts.subarray(0, this.#partCount * PART_WORDS);
      block.address = allocated(method, core.ib_exchange_block(4 * kinds + parts.byteLength));
      heap.u32.set(this.#firstParts.subarray(0, kinds), block.address / 4);
      heap.u32.set(parts, block.address / 4 + kinds);
    }
    heap.u32[(exchange + PART_LIST.first_parts) / 4] = block.address;
    heap.u32[(exchange + PART_LIST.parts) / 4] = block.address + 4 * kinds;
    heap.u32[(exchange + PART_LIST.kind_count) / 4] = this.#byKind ? kinds : 0;
    heap.u32[(exchange + PART_LIST.batch_count) / 4] = this.batchCount;
    return exchange;
  }

  dispose() {
    this.#lifetime.end();
  }
}

/** A source whose records are ranges: the first index, the count, the part and its tag. */
export class RangeTable extends StoreSource {
  #address;
  #store = internalsOf(this).store;

  /**
   * @param {string} method
   * @param {PartList} parts
   */
  constructor(method, parts) {
    const address = allocated(method, core.ib_range_table_new());
    super('RangeTable', new Layout([['range', RANGE_WORDS, 'uint32']]), (self) => {
      const lifetime = new Lifetime(self, 'RangeTable', core.ib_range_table_free, address);
      return new Store(address, lifetime);
    });
    this.#address = address;
    this.parts = parts;
  }

  /**
   * @param {string} method
   * @param {DrawList} list just updated
   */
  build(method, list) {
    const buffer = internalsOf(list.instances).store.open(method);
    const parts = this.parts.pass(method);
    allocated(method, core.ib_range_table_build(this.#address, addressOf(list), buffer, parts));
  }

  /**
   * @param {number} batch
   * @param {boolean} fading whether these are the ranges of its fading instances
   */
  spanOf(batch, fading) {
    const span = 2 * batch + Number(fading);
    const first = span && core.ib_range_table_end(this.#address, span - 1);
    return { first, count: core.ib_range_table_end(this.#address, span) - first };
  }

  /** A view of the ranges, which the heap's growth ends. */
  words() {
    const { start, count } = this.#store.lifetime.alive ? this.#store : { start: 0, count: 0 };
    return heap.u32.subarray(start, start + count * RANGE_WORDS);
  }

  dispose() {
    this.#store.lifetime.end();
  }
}
