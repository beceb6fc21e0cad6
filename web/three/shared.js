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

/**
 * One user's hold on a few shared values, each in a numbered place.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class HeldSources {
  /** @type {{key: K, value: V}[]} */
  #held = [];
  #shared;

  /** @param {Shared<K, V>} shared */
  constructor(shared) {
    this.#shared = shared;
  }

  /**
   * Lets go of whatever else was in that place.
   * @param {number} place
   * @param {K} key
   */
  get(place, key) {
    const old = this.#held[place];
    if (old?.key === key) return old.value;
    this.#held[place] = { key, value: this.#shared.acquire(key) };
    if (old) this.#shared.release(old.key);
    return this.#held[place].value;
  }

  dispose() {
    this.#held.splice(0).forEach(({ key }) => this.#shared.release(key));
  }
}
