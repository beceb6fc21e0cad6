import { checkArray, checkChoice, wrongValue } from '../base/check.js';
import { Lifetime } from '../base/lifetime.js';
import { IB_RECORDS, MAX_STRIDE } from '../generated/boundary.js';
import { checkStatus, construct, core, exchange, passIntegers, wordAt } from './core.js';
import { columnNamed, Layout } from './layout.js';

/** @import { Field } from './layout.js' */
/** @import { Store } from './store.js' */

/** The core's `ib_packer`: some of a store's fields, side by side. It lives as long as the store. */
class Packer {
  /** Whether it has been read since the last `integrate`, which is then worth keeping it up to date. */
  isInUse = false;
  /** It takes no memory until it first packs. */
  address = 0;
  #store;
  #places;

  /**
   * @param {Store} store
   * @param {Field[]} fields
   */
  constructor(store, fields) {
    this.#store = store;
    this.#places = fields.flatMap(({ offset, size }) => [offset, size]);
    this.layout = new Layout(
      fields.map(({ name, size, type }) => [name, size, type]),
      store.layout.hasOffsets,
    );
  }

  /**
   * Brings the copy up to date, and returns where it starts in `heap.f32`.
   * @param {string} method
   */
  pack(method) {
    const owner = this.#store.open(method);
    if (!this.address) {
      passIntegers([owner], IB_RECORDS.owner);
      const [fields, count] = [
        passIntegers(this.#places, IB_RECORDS.bytes),
        this.#places.length / 2,
      ];
      this.address = construct(method, (out) => core.ib_packer_new(exchange, fields, count, out));
      new Lifetime('packer', core.ib_packer_free, this.address).endWith(this.#store.lifetime);
    }
    checkStatus(method, core.ib_pack_fields(this.address, exchange));
    this.isInUse = true;
    return wordAt(exchange) >>> 2;
  }
}

/** @type {WeakMap<Store, Packer[]>} */
export const packers = new WeakMap();

/**
 * The store's packer of the fields with these names.
 * @param {string} method
 * @param {Store} store
 * @param {ArrayLike<string>} fields
 */
export function packerOf(method, store, fields) {
  const names = Array.from(checkArray(method, 'fields', fields));
  const known = packers.get(store) ?? [];
  const found = known.find(
    ({ layout }) =>
      layout.names.length === names.length && layout.names.every((name, k) => name === names[k]),
  );
  if (found) return found;

  const { layout } = store;
  const chosen = names.map((name, k) => {
    checkChoice(method, `fields[${k}]`, name, layout.packable);
    return /** @type {Field} */ (columnNamed(layout, name));
  });
  if (!names.length || new Set(names).size < names.length)
    throw wrongValue(method, 'fields', 'one or more different names', names.join());
  const packer = new Packer(store, chosen);
  if (packer.layout.stride > MAX_STRIDE)
    throw wrongValue(method, 'the stride of fields', 'at most 252 bytes', 4 * packer.layout.stride);
  packers.set(store, [...known, packer]);
  return packer;
}
