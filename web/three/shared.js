/**
 * One value for each key, made for its first user and disposed of after its last.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class Shared {
  /** @type {WeakMap<K, {value: V, users: number}>} */
  #entries = new WeakMap();
  #make;

  /** @param {(key: K) => V} make */
  constructor(make) {
    this.#make = make;
  }

  /** @param {K} key */
  acquire(key) {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { value: this.#make(key), users: 0 }));
    entry.users++;
    return entry.value;
  }

  /** @param {K} key */
  release(key) {
    const entry = this.#entries.get(key);
    if (!entry || --entry.users) return;
    this.#entries.delete(key);
    entry.value.dispose();
  }
}
