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

/** Frees a resource once: when `end` is called, after its owner is collected, or with a parent. */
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
   * `release` and `resource` are given apart, because a closure might keep the owner alive.
   * @param {string} name of the class, for errors
   * @param {(resource: any) => unknown} [release]
   * @param {unknown} [resource]
   */
  constructor(name, release, resource) {
    this.#name = name;
    this.#release = release;
    this.#resource = resource;
  }

  /**
   * Ends this lifetime after `owner` has been garbage collected, if not before.
   * @param {object} owner
   */
  ownedBy(owner) {
    lifetimes.set(owner, this);
    forgotten.register(owner, this, this);
    return this;
  }

  /** @param {string} method */
  check(method) {
    if (!this.alive) throw new Error(`${method}: the ${this.#name} has been disposed`);
  }

  /**
   * Ends this lifetime no later than `parent`.
   * @param {Lifetime | undefined} parent
   */
  endWith(parent) {
    if (!parent) return this;
    (parent.#dependents ??= new Set()).add(this);
    this.#parents.push(parent);
    return this;
  }

  end() {
    if (!this.alive) return;
    this.alive = false;
    forgotten.unregister(this);
    for (const parent of this.#parents) parent.#dependents?.delete(this);
    this.#dependents?.forEach((dependent) => dependent.end());
    this.#release?.(this.#resource);
    this.#resource = undefined;
  }
}

/** @param {WeakRef<{dispose(): void}>} reference */
const disposeIfAlive = (reference) => reference.deref()?.dispose();

/**
 * Disposes of a GPU object's wrapper when any of some lifetimes ends. That does not keep it alive, and
 * if it is garbage collected first, the browser frees the GPU's memory.
 * @template {{dispose(): void}} T
 * @param {T} object
 * @param {...(Lifetime | undefined)} parents
 */
export function disposeWith(object, ...parents) {
  const lifetime = new Lifetime('GPU object', disposeIfAlive, new WeakRef(object)).ownedBy(object);
  for (const parent of parents) lifetime.endWith(parent);
  return object;
}
