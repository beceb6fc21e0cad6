/**
 * Where an engine has no such symbol, compilers of `using` look for this one.
 * @type {typeof Symbol.dispose}
 */
export const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** @type {FinalizationRegistry<Lifetime>} */
const forgotten = new FinalizationRegistry((lifetime) => lifetime.end());

/**
 * The lifetime of each object that holds memory, or that lives in another's.
 * @type {WeakMap<object, Lifetime>}
 */
export const lifetimes = new WeakMap();

/** Frees a resource once: when its owner is disposed, or after the owner is collected. */
export class Lifetime {
  alive = true;
  #name;
  #release;
  #resource;
  /** @type {Set<Lifetime> | undefined} */
  #dependents;
  /** @type {Lifetime[]} */
  #parents = [];

  /**
   * `release` and `resource` are given apart because a closure might hold the owner for ever.
   * @param {object} owner
   * @param {string} name
   * @param {(resource: any) => unknown} release
   * @param {unknown} resource
   */
  constructor(owner, name, release, resource) {
    this.#name = name;
    this.#release = release;
    this.#resource = resource;
    lifetimes.set(owner, this);
    forgotten.register(owner, this, this);
  }

  /** @param {string} method */
  check(method) {
    if (!this.alive) throw new Error(`${method}: the ${this.#name} has been disposed`);
  }

  /**
   * Ends this one no later than `parent`.
   * @param {Lifetime | undefined} parent
   */
  endWith(parent) {
    if (!parent) return;
    (parent.#dependents ??= new Set()).add(this);
    this.#parents.push(parent);
  }

  end() {
    if (!this.alive) return;
    this.alive = false;
    forgotten.unregister(this);
    for (const parent of this.#parents) parent.#dependents?.delete(this);
    this.#dependents?.forEach((dependent) => dependent.end());
    this.#release(this.#resource);
    this.#resource = undefined;
  }
}
