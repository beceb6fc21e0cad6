/**
 * Where an engine has no such symbol, compilers of `using` look for this one.
 * @type {typeof Symbol.dispose}
 */
export const DISPOSE: typeof Symbol.dispose;
/**
 * The lifetime of each object that holds memory, or that lives in another's.
 * @type {WeakMap<object, Lifetime>}
 */
export const lifetimes: WeakMap<object, Lifetime>;
/** Frees a resource once: when its owner is disposed, or after the owner is collected. */
export class Lifetime {
    /**
     * `release` and `resource` are given apart because a closure might hold the owner for ever.
     * @param {object} owner
     * @param {string} name
     * @param {(resource: any) => unknown} release
     * @param {unknown} resource
     */
    constructor(owner: object, name: string, release: (resource: any) => unknown, resource: unknown);
    alive: boolean;
    /** @param {string} method */
    check(method: string): void;
    /**
     * Ends this one no later than `parent`.
     * @param {Lifetime | undefined} parent
     */
    endWith(parent: Lifetime | undefined): void;
    end(): void;
    #private;
}
