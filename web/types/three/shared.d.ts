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
 * One user's hold on a few shared values, each in a numbered place.
 * @template {object} K
 * @template {{dispose(): void}} V
 */
export class HeldSources<K extends object, V extends {
    dispose(): void;
}> {
    /** @param {Shared<K, V>} shared */
    constructor(shared: Shared<K, V>);
    /**
     * Lets go of whatever else was in that place.
     * @param {number} place
     * @param {K} key
     */
    get(place: number, key: K): V;
    dispose(): void;
    #private;
}
