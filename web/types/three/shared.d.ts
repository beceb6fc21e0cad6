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
