import { checkInteger } from '../base/check.js';
import { core } from '../core/core.js';
import { packerOf } from '../core/packer.js';
import { storeOf, StoreSource } from '../core/source.js';
import { lend, ViewCache } from '../core/store.js';
import { IB_ALL_KINDS } from '../generated/boundary.js';

/** @import { ListCull } from './list-cull.js' */

/** One level of detail of a DrawList, or one kind in it: a source that is a range of the list's records. */
export class Level extends StoreSource {
  #store = storeOf(this);
  #packed = new ViewCache();
  #cull;
  #level;
  #kind;

  /**
   * @internal
   * @param {ListCull} cull
   * @param {number} level
   * @param {number} [kind]
   */
  constructor(cull, level, kind) {
    super('level', storeOf(cull.output));
    this.#cull = cull;
    this.#level = level;
    this.#kind = kind;
  }

  /** @param {string} method */
  #range(method) {
    this.#store.checked(method);
    return this.#cull.rangeOf(this.#level, this.#kind);
  }

  /** The place of its first record in the list. */
  get first() {
    return this.#range('level.first').first;
  }

  get count() {
    return this.#range('level.count').count;
  }

  /** @param {ArrayLike<string>} [fields] only these, side by side */
  pack(fields = undefined) {
    const [method, store] = ['level.pack', this.#store];
    const packer = fields === undefined ? fields : packerOf(method, store, fields);
    const { first, count } = this.#range(method);
    const start = packer ? packer.pack(method) : store.start;
    const { stride } = (packer ?? store).layout;
    return this.#packed.get(this, start + first * stride, count * stride);
  }

  /** A view of each of its instances' index in the buffer. */
  indices() {
    const { first, count } = this.#range('level.indices');
    return lend(this.#cull.indices().subarray(first, first + count), this);
  }

  /** @param {number} version */
  changesSince(version) {
    const method = 'level.changesSince';
    const { first, count } = this.#range(method);
    checkInteger(method, 'version', version, 0, this.#store.version);
    // Once the range has moved, even unchanged records are in new places.
    const movedAt = core.ib_list_moved_at(
      this.#cull.address,
      this.#level,
      this.#kind ?? IB_ALL_KINDS,
    );
    return this.#store.changes(movedAt > version ? 0 : version, first, count);
  }
}
