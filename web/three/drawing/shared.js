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

  /**
   * The value, if it has any user.
   * @param {K} key
   */
  peek(key) {
    return this.#entries.get(key)?.value;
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
 * One user's hold on the shared values that it has asked for most recently. Geometries and materials
 * that take turns, as they do under post-processing, are thus uploaded and compiled once.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class RecentlyUsed {
  /** @type {Map<K, V>} oldest first */
  #held = new Map();
  #shared;
  #most;
  /** @type {K | undefined} */
  #lastKey;
  /** @type {any} */
  #lastValue;

  /**
   * @param {Shared<K, V>} shared
   * @param {number} most how many it holds
   */
  constructor(shared, most) {
    this.#shared = shared;
    this.#most = most;
  }

  /**
   * @param {K} key
   * @returns {V}
   */
  get(key) {
    if (key === this.#lastKey) return this.#lastValue;
    const held = this.#held;
    const value = held.get(key) ?? this.#shared.acquire(key);
    held.delete(key);
    held.set(key, value);
    if (held.size > this.#most) {
      const [oldest] = held.keys();
      held.delete(oldest);
      this.#shared.release(oldest);
    }
    this.#lastKey = key;
    return (this.#lastValue = value);
  }

  dispose() {
    for (const key of this.#held.keys()) this.#shared.release(key);
    this.#held.clear();
    this.#lastKey = undefined;
  }
}
