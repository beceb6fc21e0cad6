import { Lifetime } from '../base/lifetime.js';
import { checkStatus, construct, core, exchange, heap, loadPart, wordAt } from '../core/core.js';
import { IB_PART } from '../generated/boundary.js';
import { modelWasm } from '../generated/wasm.js';

/** The core's `ib_parts`: which batch draws each part of each kind. Range tables are made from it. */
export class PartList {
  /** @type {number[]} by a part's number: its first vertex or index, and their count */
  vertexRanges = [];
  #byKind;
  #address = 0;
  /** @type {Lifetime | undefined} */
  #lifetime;

  /** @param {boolean} byKind if not, the parts of kind 0 serve all */
  constructor(byKind) {
    loadPart(modelWasm);
    this.#byKind = byKind;
  }

  /**
   * Its address. It takes no memory until then, so a model whose constructor throws leaks none.
   * @param {string} method
   */
  open(method) {
    this.#address ||= construct(method, (out) => core.ib_parts_new(this.#byKind, out));
    this.#lifetime ??= new Lifetime('model', core.ib_parts_free, this.#address).ownedBy(this);
    this.#lifetime.check(method);
    return this.#address;
  }

  /**
   * Adds a part after the others of its kind.
   * @param {string} method
   * @param {{kind: number, level: number, batch: number, tag: number, start: number, count: number,
   *   center: {x: number, y: number, z: number}}} part
   */
  add(method, { kind, level, batch, tag, start, count, center }) {
    const parts = this.open(method);
    heap.u32[(exchange + IB_PART.kind) / 4] = kind;
    heap.u32[(exchange + IB_PART.level) / 4] = level;
    heap.u32[(exchange + IB_PART.batch) / 4] = batch;
    heap.u32[(exchange + IB_PART.tag) / 4] = tag;
    checkStatus(method, core.ib_parts_add(parts, exchange, exchange + IB_PART.bytes));
    const number = wordAt(exchange + IB_PART.bytes);
    // It refuses a middle that is not finite, and keeps the origin.
    core.ib_parts_set_center(parts, number, center.x, center.y, center.z);
    this.vertexRanges[2 * number] = start;
    this.vertexRanges[2 * number + 1] = count;
  }

  /** @type {(method: string, kind: number) => void} */
  removeKind(method, kind) {
    core.ib_parts_remove(this.open(method), kind);
  }

  dispose() {
    this.#lifetime?.end();
  }
}
