/**
 * One value for each key, made for its first user and disposed of after its last.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class Shared<K extends object, V extends {
    dispose(): void;
}> {
    /** @param {(key: K) => V} make */
    constructor(make: (key: K) => V);
    /** @param {K} key */
    acquire(key: K): V;
    /** @param {K} key */
    release(key: K): void;
    #private;
}
/**
 * One user's hold on the shared values that it has asked for most recently. Geometries and materials
 * that take turns, as they do under post-processing, are thus uploaded and compiled once.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class RecentlyUsed<K extends object, V extends {
    dispose(): void;
}> {
    /**
     * @param {Shared<K, V>} shared
     * @param {number} most how many it holds
     */
    constructor(shared: Shared<K, V>, most: number);
    /**
     * @param {K} key
     * @returns {V}
     */
    get(key: K): V;
    dispose(): void;
    #private;
}
