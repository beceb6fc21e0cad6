/** @import { DrawList } from '../index.js' */
/** Lets three.js upload a DrawList straight from wasm memory. There is one for each view. */
export class ListAttributes {
    /** @param {DrawList} list */
    constructor(list: DrawList);
    get mirrored(): boolean;
    /**
     * Returns whether there is a new buffer, so that the old one's GL memory should be freed.
     * @param {ArrayLike<number>} viewProjection
     * @param {{eye: number[], units: number[]}} measure where distances start, and in what units
     * @param {boolean} shared whether several renderers, each at its own version, upload it
     */
    update(viewProjection: ArrayLike<number>, { eye, units }: {
        eye: number[];
        units: number[];
    }, shared: boolean): boolean;
    /**
     * The named attributes of one level. They are new when it may have moved, because three.js binds
     * an attribute again only if it is another object.
     * @param {number} level
     */
    attributes(level: number): [string, InterleavedBufferAttribute][];
    /** @param {number} level */
    count(level: number): number;
    dispose(): void;
    #private;
}
import { InterleavedBufferAttribute } from 'three';
import type { DrawList } from '../index.js';
